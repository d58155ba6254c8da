import logging
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.discord_stand_in import ID, TOKEN, broken_limits
from tests.discord_stand_in import discord as discord
from tests.web.api.programs import Program, make_token
from tests.web.parties.helpers import Company
from tests.web.visitors import everything_stored, pages_of
from traitsheet.discord import embeds, transport
from traitsheet.discord.addresses import read_address
from traitsheet.discord.models import Webhook
from traitsheet.lib.logs import WithoutSecrets
from traitsheet.sharing.outline import Outline, Row, Section

PATH = f"webhooks/{ID}/{TOKEN}"


@pytest.fixture
def ask(sheet, discord):
    """Asks as the page of a hero with a webhook does."""

    def ask(act, status=200, **fields):
        response = sheet.visitor.send(f"{sheet.url}discord/{act}/", **fields)
        assert response.status_code == status, response.text
        assert TOKEN not in response.text
        return response.json()

    ask("connect", url=discord.address)
    return ask


@pytest.mark.parametrize(
    ("pasted", "thread"),
    [
        (f"  https://canary.discord.com/api/{PATH}\n", ""),
        (f"https://ptb.discordapp.com/api/v10/{PATH}/", ""),
        (f"<discord.com/api/{PATH}?wait=true&thread_id=77>", "77"),
    ],
)
def test_an_address_is_read_as_people_paste_it(pasted, thread):
    assert read_address(pasted) == (ID, TOKEN, thread)


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        f"https://discord.com.example.test/api/{PATH}",
        f"https://discord.com/api/{PATH}/../x",
        f"https://discord.com/api/{PATH}?thread_id=general",
    ],
)
def test_any_other_address_is_refused_and_changes_nothing(ask, pasted):
    before = everything_stored()
    assert "address" in ask("connect", 422, url=pasted)["said"]
    assert everything_stored() == before


def test_one_message_follows_what_is_public(sheet, ask, discord):
    ask("connect", url=f"{discord.address}?thread_id=77")
    ask("update")
    assert not discord.calls
    ask("post")
    sheet.do("edit_notes", text="A private note")
    ask("update")
    assert len(discord.calls) == 1
    sheet.do("lose_hp", amount=3)
    ask("update")
    ask("connect", url=f"{discord.address}?thread_id=77")
    ask("post")
    assert [call.method for call in discord.calls] == ["POST", "PATCH", "PATCH"]
    assert {call.query["thread_id"] for call in discord.calls} == {"77"}
    assert len(discord.messages) == 1 and "5/8" in discord.channel and "wiry" in discord.channel
    assert "private" not in discord.received


def test_a_deleted_message_is_posted_anew_and_a_deleted_webhook_is_said(sheet, ask, discord):
    ask("post")
    discord.messages.clear()
    ask("post")
    assert len(discord.messages) == 1
    discord.is_deleted = True
    assert ask("post", 422)["gone"]
    calls = len(discord.calls)
    assert ask("update", 422)["gone"] and len(discord.calls) == calls
    assert "no longer knows" in sheet.visitor.partial(f"{sheet.url}?dialog=discord")


def test_no_call_is_made_until_retry_after_is_over(ask, discord):
    discord.troubles = [(429, {"retry_after": 30.2})]
    assert ask("post", 429)["wait"] == 31
    assert ask("post", 429)["wait"] > 20 and len(discord.calls) == 1
    Webhook.objects.update(limited_until=timezone.now())
    ask("post")


@pytest.mark.parametrize(
    "trouble",
    ["hang", "drip", (500, "<html>"), (200, []), (307, {}, {"Location": "/"}), (403, {"code": []})],
)
def test_a_failure_is_said_and_leaves_the_hero_alone(sheet, ask, discord, monkeypatch, trouble):
    version = sheet.character.version
    discord.troubles = [trouble]
    with monkeypatch.context() as patch:
        patch.setattr(transport, "SECONDS", 0.5)
        assert "Discord" in ask("post", 424)["said"]
    assert len(discord.calls) == 1 and sheet.character.version == version
    ask("post")
    assert len(discord.messages) == 1


def test_a_second_request_waits_its_turn(ask, discord):
    Webhook.objects.update(busy_until=timezone.now() + timedelta(seconds=20))
    assert ask("post", 429)["wait"] == 1 and not discord.calls


def test_only_rolls_since_the_switch_go_and_each_goes_once(sheet, ask, discord):
    sheet.do("roll_dice", dice="1d4")
    ask("rolls")
    ask("switch_rolls", on="true")
    ask("rolls")
    assert not discord.calls
    sheet.do("roll_dice", dice="3d6")
    sheet.do("ask_oracle", question="Is the duke a traitor?")
    discord.troubles = [(503, {})]
    ask("rolls", 424)
    ask("rolls")
    ask("rolls")
    assert len(discord.messages) == 1 and "3d6" in discord.channel
    assert "d4" not in discord.received and "duke" not in discord.received


def test_a_recap_and_a_level_go_once_without_their_reasons(sheet, ask, discord):
    ask("recap", 422)
    ask("level", 422)
    sheet.do("start_session")
    sheet.do("lose_hp", amount=2)
    sheet.do("end_session", xp=5000)
    sheet.level_up("wiry")
    for act in ("recap", "level") * 2:
        ask(act)
    recap, level = (str(message) for message in discord.messages.values())
    assert "session 1" in recap and "XP" in recap and "wiry" in level
    assert "practice" not in discord.received
    dialog = sheet.visitor.partial(f"{sheet.url}?dialog=discord")
    assert "Session 1" in dialog and "Level 2" in dialog
    offer = sheet.visitor.partial(f"{sheet.url}?dialog=new_level&level=2")
    assert 'data-discord="level?level=2"' in offer


@pytest.mark.parametrize("rows", [1, 40, 200])
@pytest.mark.parametrize("word", ["@everyone </style> ", "🐉", "*", "שלום \u202e"])
def test_any_sheet_fits_and_stays_text(rows, word):
    row = Row((word * 200)[:200], "+1", detail=word * 100)
    sections = tuple(Section(heading, (row,) * rows) for heading in "ABCDE")
    message = embeds.of_outline(Outline(row.name, "Level 1", (), sections, word * 5000))
    assert not broken_limits(message) and "@everyone" not in str(message)
    assert {field["name"] for field in message["embeds"][0]["fields"]} >= set("ABCDE")


def test_the_token_is_in_one_row_and_goes_with_the_hero(owner, sheet, ask, discord):
    ask("post")
    program = Program(make_token(owner))
    program.post(f"/heroes/{sheet.id}/duplicate")
    shown = [*pages_of(sheet).values(), owner.partial(f"{sheet.url}?dialog=discord")]
    shown += [program.get(f"/heroes/{sheet.id}{end}") for end in ("", "/export.json", "/discord")]
    assert TOKEN not in str(shown) and str(everything_stored()).count(TOKEN) == 1
    assert TOKEN not in WithoutSecrets().format(logging.makeLogRecord({"msg": discord.address}))
    sheet.move("delete")
    ask("post", 422)
    sheet.move("erase")
    assert TOKEN not in str(everything_stored())


def test_the_api_connects_posts_and_forgets(owner, sheet, discord):
    program, path = Program(make_token(owner)), f"/heroes/{sheet.id}/discord"
    program.error(422, "POST", f"{path}/sheet")
    for body in ({"url": f"{discord.address}/x"}, {"url": [discord.address]}, discord.address):
        assert TOKEN not in str(program.error(422, "PUT", path, body))
    assert program.send("PUT", path, {"url": discord.address}).json()["connected"]
    assert [program.post(f"{path}/sheet")["new"] for _ in range(2)] == [True, False]
    assert "no such recap" in program.error(422, "POST", f"{path}/recap")["message"]
    assert program.send("PUT", f"{path}/rolls", {"on": True}).json()["rolls"]
    sheet.do("roll_dice", dice="3d6")
    assert program.post(f"{path}/rolls") == {"sent": 1, "waiting": 0}
    discord.troubles = [(500, {}), (429, {"retry_after": 9})]
    assert program.send("POST", f"{path}/sheet").json()["error"]["code"] == "discord_failed"
    limited = program.send("POST", f"{path}/sheet")
    assert (limited.status_code, limited["Retry-After"]) == (429, "9")
    assert program.send("DELETE", path).status_code == 204 and not Webhook.objects.exists()


def test_a_party_posts_its_log_without_secrets(owner, stranger, sheet, discord):
    company = Company(stranger)
    company.admit(sheet)
    for act, fields in ("connect", {"url": discord.address}), ("switch_rolls", {"on": "true"}):
        assert stranger.send(f"{company.url}discord/{act}/", **fields).status_code == 200
    sheet.do("roll_dice", dice="3d6")
    company.do(stranger, "roll_dice", dice="2d6", about="weather")
    company.do(stranger, "roll_dice", dice="2d6", about="ambush", secret="true")
    for act in ("post", "rolls", "update", "rolls"):
        assert stranger.send(f"{company.url}discord/{act}/").status_code == 200
    assert len(discord.calls) == 2 and "ambush" not in discord.received
    assert discord.channel.count("**Mara Voss**") == 2 and "weather" in discord.channel
    assert "discord" not in owner.read(company.url).lower()


def test_a_host_can_switch_it_off(owner, sheet, ask, discord, settings):
    company = Company(owner)
    pages = sheet.url, company.url
    assert all("discord" in owner.read(page) for page in pages)
    settings.DISCORD_OPEN = False
    assert not any("discord" in owner.read(page).lower() for page in pages)
    assert "dialog=discord" not in owner.partial(f"{sheet.url}?dialog=share")
    ask("post", 403)
    ask("connect", 403, url=discord.address)
    Program(make_token(owner)).error(422, "POST", f"/heroes/{sheet.id}/discord/sheet")
    assert not discord.calls
