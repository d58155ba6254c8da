import io
import re

import pytest
from django.contrib.auth import get_user_model
from PIL import Image

from rules.catalogue import ACTIONS
from tests.web.api.programs import Program, make_token
from tests.web.filled import filled_in
from tests.web.visitors import MARA, everything_stored, pages_of, routes, words
from traitsheet.accounts.keys import digest
from traitsheet.accounts.merging import merge
from traitsheet.accounts.models import Player
from traitsheet.api.models import Token
from traitsheet.api.openapi import document
from traitsheet.api.tokens import TOKENS_PER_PLAYER
from traitsheet.sheet.registry import CHANGES


@pytest.fixture
def bot(owner, sheet):
    return Program(make_token(owner))


@pytest.fixture
def mara(sheet):
    return f"/heroes/{sheet.id}"


def operations(sheet):
    """Every method and address that the API documents."""
    values = {"hero_id": sheet.id, "party_id": "p", "member_id": 1, "invite": "i", "token": "t"}
    return [
        (method.upper(), path.removeprefix("/api/v1").format(table_id=1, **values))
        for path, methods in document()["paths"].items()
        for method in methods
    ]


def test_a_token_is_shown_once_stored_hashed_and_revocable(owner, sheet, stranger):
    secret = make_token(owner, "<b>bot</b>")
    assert secret not in str(everything_stored()) + owner.read("/tokens/")
    assert "<b>bot</b> Made" in words(owner.read("/tokens/"))
    stranger.send("/tokens/revoke/", token=Token.objects.get().pk)
    assert [card["id"] for card in Program(secret).get("/heroes")["heroes"]] == [sheet.id]
    assert "Last used" in owner.read("/tokens/")
    owner.send("/tokens/revoke/", token=Token.objects.get().pk)
    assert Program(secret).error(401, "GET", "/heroes")["code"] == "no_token"


def test_a_newcomers_token_makes_heroes_that_their_browser_shows(newcomer):
    before = everything_stored()
    assert newcomer.send("/tokens/", name=" ").status_code == 422
    assert everything_stored() == before
    made = Program(make_token(newcomer)).post("/heroes/random")
    assert made["id"] in newcomer.read("/")


def test_a_repeated_form_makes_no_second_token_and_there_is_a_limit(owner, bot):
    assert "already have a token" in owner.send("/tokens/", name="Dice bot").text
    for number in range(TOKENS_PER_PLAYER):
        answer = owner.send("/tokens/", name=f"bot {number}")
    assert "at most 20" in answer.text and Token.objects.count() == TOKENS_PER_PLAYER


def test_tokens_follow_a_merge_and_end_with_the_key(owner, stranger, bot):
    owner.send("/key/open/", link=stranger.key, choice="merge")
    assert len(bot.get("/heroes")["heroes"]) == 2
    owner.send("/key/replace/")
    bot.error(401, "GET", "/heroes")


def test_every_route_and_every_change_of_the_pages_is_documented():
    paths = document()["paths"]
    for route in routes():
        if route.startswith("/api/v1/heroes"):
            assert route.replace("{verb}", "lose_hp") in paths
        elif own := re.fullmatch(r"/heroes/{hero_id}/do/(\w+)/", route):
            assert own[1] in CHANGES
        elif joint := re.fullmatch(r"/(?:parties/{party_id}/do|join/{invite})/(\w+)/", route):
            ending = {"rename_referee": "rename", "disband": "{party_id}"}.get(joint[1], joint[1])
            assert any(path.endswith(f"/{ending}") for path in paths if "/heroes" not in path)
    for verb, action in ACTIONS.items():
        operation = paths[f"/api/v1/heroes/{{hero_id}}/do/{verb}"]["post"]
        name = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"]
        shape = document()["components"]["schemas"][name.rpartition("/")[2]]
        assert shape["properties"].keys() == action.model_fields.keys()
        assert operation["description"]


def test_the_reference_shows_every_operation_and_its_links_lead_somewhere(newcomer):
    page, schema = newcomer.read("/api/v1/docs"), newcomer.get("/api/v1/openapi.json").json()
    assert "anything" not in re.findall(r"<dd>(\w+)", page)
    assert all(f"</b> {path}<" in page.replace("<wbr>", "") for path in schema["paths"])
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r'id="([^"]+)"', page))


def test_only_a_token_opens_the_api(owner, sheet):
    sheet.share()
    before = everything_stored()
    for bearer in ("", owner.key, sheet.character.share_token):
        headers = {"x-csrftoken": owner.token, "authorization": bearer and f"Bearer {bearer}"}
        for method, path in operations(sheet):
            answer = owner.generic(method, f"/api/v1{path}", headers=headers)
            assert (answer.status_code, answer.json()["error"]["code"]) == (401, "no_token"), path
    assert everything_stored() == before


def test_to_anothers_token_there_is_no_such_hero(sheet, stranger):
    other = Program(make_token(stranger))
    missing = other.error(404, "GET", "/heroes/nobody")
    before = everything_stored()
    for method, path in operations(sheet):
        if sheet.id in path:
            answer = other.send(method, path)
            assert (answer.status_code, answer.json()["error"]) == (404, missing), path
    assert everything_stored() == before


def test_a_sheet_has_its_numbers_and_their_workings(bot, mara):
    numbers = bot.get(mara)["numbers"]
    assert numbers["armour_class"] == {"total": 7, "working": "9 − wiry 2"}
    assert numbers["attack_bonus"] == {"total": 3, "working": "knife work"}
    assert numbers["max_hp"]["total"] == 8


def test_the_ways_to_make_a_hero(bot, sheet):
    empty = bot.post("/heroes", {"rules": {"cap": 4}})
    assert empty["hero"]["rules"]["cap"] == 4 and empty["problems"][0]["code"] == "no_archetype"
    drawn = bot.post("/heroes/random", key="once")
    assert bot.post("/heroes/random", key="once") == drawn
    assert bot.post(f"/heroes/{drawn['id']}/do/begin_play")["sheet"]["in_play"]
    typed = bot.post("/heroes/from-text", {"text": MARA})
    assert typed["budget"]["left"] == 7 and len(typed["reading"]["lines"]) == 8
    assert len(bot.get("/heroes")["heroes"]) == 4


def test_export_import_and_duplicate_keep_the_hero(bot, mara):
    picture = io.BytesIO()
    Image.new("RGB", (40, 40), "red").save(picture, "PNG")
    assert bot.send("PUT", f"{mara}/portrait", picture.getvalue()).json()["has_portrait"]
    file = bot.send("GET", f"{mara}/export.json").content
    (card,) = bot.post("/heroes/import", file)["heroes"]
    assert bot.send("GET", f"/heroes/{card['id']}/export.json").content == file
    assert "cut off" in bot.error(422, "POST", "/heroes/import", file[:300])["message"]
    copy = bot.post(f"{mara}/duplicate")
    assert copy["name"] == "Mara Voss (copy)"
    assert bot.send("GET", f"/heroes/{copy['id']}/portrait")["Content-Type"] == "image/jpeg"
    assert all("wiry" in bot.send("GET", f"{mara}/export.{end}").text for end in ("md", "txt"))


def test_a_key_makes_a_change_happen_once(bot, mara, sheet):
    first = bot.post(f"{mara}/do/lose_hp", {"amount": 3}, key="a")
    assert bot.post(f"{mara}/do/lose_hp", {"amount": 3}, key="a") == first
    assert "already used" in bot.error(422, "POST", f"{mara}/do/undo", key="a")["message"]
    assert sheet.hero.hp == 5
    assert bot.post(f"{mara}/do/undo")["sheet"]["hero"]["hp"] == 8
    assert bot.post(f"{mara}/do/redo")["sheet"]["hero"]["hp"] == 5


def test_odds_and_the_players_own_dice(bot, mara, sheet):
    check = {"picks": [{"part": sheet.trait("wiry").id}], "dc": 11}
    odds = bot.post(f"{mara}/odds/check", check)["odds"]
    assert (odds["ways"], odds["out_of"], odds["percent"]) == (36, 64, "56%")
    assert bot.post(f"{mara}/odds/save", check)["odds"]["ways"] == 43
    (strike,) = bot.post(f"{mara}/odds/attack", {"foe_ac": 7})["strikes"]
    assert (strike["net"]["total"], strike["odds"]["percent"]) == (3, "55%")
    needed = bot.error(428, "POST", f"{mara}/do/roll_check?faces=", check)
    assert (needed["count"], needed["sides"]) == (2, 8)
    entry = bot.post(f"{mara}/do/roll_check?faces=4,5", check)["entry"]
    assert entry["own_dice"] and entry["rolls"][0]["working"] == "+ 2 = 11 against 11"


def test_the_history_comes_in_pages(bot, mara, sheet):
    for _ in range(4):
        sheet.do("lose_hp", amount=1)
    pages = [bot.get(f"{mara}/history?limit=2")]
    while before := pages[-1]["next_before"]:
        pages.append(bot.get(f"{mara}/history?limit=2&before={before}"))
    assert len(pages) == 3
    assert [line["summary"] for page in pages for line in page["entries"]] == sheet.history[::-1]


def test_notes_the_share_link_and_the_shelf(bot, mara, newcomer):
    assert bot.post(f"{mara}/do/edit_notes", {"text": "owes Tam"})["sheet"]["notes"] == "owes Tam"
    assert bot.error(409, "POST", f"{mara}/do/edit_notes", {"text": "x"})["saved"] == "owes Tam"
    link = bot.post(f"{mara}/do/share")["sheet"]["share_url"]
    assert "Mara Voss" in newcomer.read(link)
    assert bot.post(f"{mara}/do/show_on_link", {"extra": "log"})["sheet"]["share_extras"] == ["log"]
    bot.post(f"{mara}/do/revoke_share")
    assert newcomer.get(link).status_code == 404
    bot.error(422, "DELETE", mara)
    bot.post(f"{mara}/do/shelve", {"shelf": "deleted"})
    assert not bot.get("/heroes")["heroes"] and bot.get("/heroes?shelf=deleted")["heroes"]
    assert bot.send("DELETE", mara).status_code == 204
    bot.error(404, "GET", mara)


def test_a_share_link_gives_a_copy_without_its_private_parts(sheet, stranger):
    sheet.do("edit_notes", text="owes Tam")
    other, address = Program(make_token(stranger)), f"/shared/{sheet.share().split('/')[2]}/copy"
    copy = other.post(address, key="once")
    assert (copy["name"], copy["notes"], copy["share_token"]) == ("Mara Voss", "", None)
    assert other.post(address, key="once") == copy and copy["id"] in stranger.read("/")
    sheet.do("revoke_share")
    other.error(404, "POST", address)


def test_the_journal(bot, mara, sheet):
    which = {"entry": bot.post(f"{mara}/do/write_entry", {"text": "Swam"})["entry"]["number"]}
    bot.post(f"{mara}/do/edit_entry", which | {"was": "Swam", "text": "Swam the weir"})
    bot.post(f"{mara}/do/link_deed", which | {"trait": sheet.trait("wiry").id})
    line = bot.get(f"{mara}/history")["entries"][0]
    assert (line["text"], line["deed_traits"]) == ("Swam the weir", [sheet.trait("wiry").id])
    bot.post(f"{mara}/do/mark_deed", which | {"on": False})
    assert line["deed"] and not bot.get(f"{mara}/history")["entries"][0]["deed"]
    bot.post(f"{mara}/do/remove_entry", which)
    assert "Swam" not in str(bot.get(f"{mara}/history"))


@pytest.mark.parametrize(
    ("status", "method", "path", "body", "saying"),
    [
        (422, "POST", "/do/begin_play", b"", "already in play"),
        (
            422,
            "POST",
            "/do/lose_hp",
            {"amount": "x"},
            "The amount must be a whole number, a sum or dice, such as 5+3 or 2d6.",
        ),
        (422, "POST", "/odds/check", {"dx": 1}, "The dx is not a known field."),
        (422, "GET", "/history?limit=0", b"", "The limit cannot be below 1."),
        (400, "POST", "/do/lose_hp", b"{", "not valid JSON"),
        (400, "POST", "/odds/check", b'{"about": "\\ud800"}', "not valid JSON"),
        pytest.param(400, "POST", "/do/rest", b" " * 3_000_000, "too large", id="huge"),
        (404, "POST", "/do/fly", b"", "no action called “fly”"),
        (404, "POST", "/nowhere/", b"", "no such address"),
        (405, "GET", "/do/rest", b"", "method"),
    ],
)
def test_every_error_has_one_shape_and_names_its_cause(
    bot, mara, status, method, path, body, saying
):
    assert saying in bot.error(status, method, mara + path, body)["message"]


def test_a_body_of_unknown_length_is_not_taken_for_an_empty_one(bot, mara):
    chunked = {"transfer-encoding": "chunked"}
    assert bot.client.generic("POST", f"/api/v1{mara}/do/rest", headers=chunked).status_code == 411


def test_a_guests_token_does_not_open_the_account_that_they_join(bot, sheet, stranger):
    account = Player.objects.get(keys=digest(stranger.key))
    account.user = get_user_model().objects.create(username="tam")
    account.save()
    assert merge(sheet.character.player, into=account)
    bot.error(401, "GET", "/heroes")


@pytest.mark.parametrize("odd", [None, True, 1.5, 10**30, "a\0b", [[]], {"\0": {}}], ids=repr)
def test_any_json_in_any_field_is_no_server_error(owner, bot, odd):
    sheet = filled_in(owner)
    for verb, change in CHANGES.items():
        address = f"/heroes/{sheet.id}/do/{verb}"
        for body in (odd, *({field: odd} for field in change.model_fields)):
            assert bot.send("POST", address, body).status_code in (200, 409, 422), (verb, body)
    assert pages_of(sheet)
