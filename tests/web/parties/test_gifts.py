"""The wider consent, gifts to everyone, calls for saves, the referee's dice, and the log."""

import html
import re

import pytest

from tests.web.api.programs import Program, make_token
from tests.web.parties.helpers import poll_of, recruit, refusal
from tests.web.visitors import words


@pytest.fixture
def trusting(company, owner, member):
    company.do(owner, "widen_consent", member=member, on="true")
    return member


def log_of(company, visitor):
    return words(visitor.read(company.url).partition('id="party-log"')[2])


@pytest.mark.parametrize("verb", ["gain_hp", "clear_condition", "add_item", "gain_coin"])
def test_a_wider_gift_needs_a_fresh_yes(company, referee, owner, sheet, willing, verb):
    sheet.do("lose_hp", amount=3)
    sheet.do("add_condition", line="lame -1")
    before = sheet.hero
    gift = {"member": willing} | {
        "clear_condition": {"condition": before.conditions[0].id},
        "add_item": {"line": "rope"},
    }.get(verb, {"amount": 2})
    company.do(owner, "consent", member=willing, on="true")
    assert "agreed only to XP" in refusal(company, referee, verb, **gift)
    company.do(owner, "widen_consent", member=willing, on="true")
    for _ in range(2):
        company.do(referee, verb, key="once", **gift)
    assert sheet.hero != before
    sheet.do("undo")
    assert sheet.hero.replace(next_id=0) == before.replace(next_id=0)
    for answer in ("false", "true"):
        company.do(owner, "consent", member=willing, on=answer)
    assert "agreed only to XP" in refusal(company, referee, verb, **gift)


def test_under_the_first_consent_a_condition_adds_up_and_stays(company, referee, sheet, willing):
    """Release 1.0 allowed this, so a player's first yes already covers it."""
    sheet.do("add_condition", line="poisoned -2")
    company.do(referee, "add_condition", member=willing, line="poisoned +2")
    assert [(held.name, held.value) for held in sheet.hero.conditions] == [("poisoned", 0)]


def test_only_a_referee_with_the_wider_consent_reads_traits(company, referee, owner, willing):
    odo = recruit(company, "Odo")
    readers = [(one, Program(make_token(one))) for one in (referee, odo.visitor)]

    def who_reads():
        shown = [(one.read(company.url), str(bot.get(company.url[:-1]))) for one, bot in readers]
        return ["dreads closed spaces" in text for texts in shown for text in texts]

    assert who_reads() == [False] * 4
    company.do(owner, "widen_consent", member=willing, on="true")
    assert who_reads() == [True, True, False, False]
    company.do(owner, "widen_consent", member=willing, on="false")
    assert who_reads() == [False] * 4


def test_everyone_gets_what_they_have_agreed_to_once(company, referee, sheet, trusting, newcomer):
    odo, tam = recruit(company, "Odo", "consent"), recruit(company, "Tam")
    company.build(newcomer)
    for _ in range(2):
        said = company.do(referee, "lose_hp", member="everyone", amount=3, key="once").text
    assert "Odo: Lost 3 HP" in said and "Tam has not agreed" in said and "Unnamed" not in said
    healed = Program(make_token(referee)).post(f"{company.url}everyone/do/gain_hp", {"amount": 9})
    assert "Odo has agreed only to" in healed["outcome"]
    assert [one.hero.hp for one in (sheet, odo, tam)] == [8, 5, 8]
    assert "Mara Voss: HP is at its" in refusal(
        company, referee, "gain_hp", member="everyone", amount=1
    )


def test_a_gift_and_its_undoing_are_logged_and_told(company, referee, sheet, trusting):
    odo = recruit(company, "Odo")
    sheet.do("gain_coin", amount=7001)
    sheet.do("lose_hp", amount=1)
    sheet.do("undo")
    company.do(referee, "gain_coin", member=trusting, amount=20)
    assert "From Ines (referee): Gained 20 coin" in words(sheet.visitor.read(sheet.url))
    sheet.do("undo")
    log = log_of(company, odo.visitor)
    assert re.search(r"Undid: Gained 20 coin .* Gained 20 coin by Ines \(referee\) undone", log)
    assert "7,0" not in log and "HP" not in log
    table = Program(make_token(referee)).get(company.url[:-1])
    assert [event["kind"] for event in table["events"]] == ["undo", "gift"]
    assert table["log"] == []


def test_a_called_save_is_one_tap_with_the_players_picks(company, referee, owner, sheet, trusting):
    odo, poll = recruit(company, "Odo", "consent"), poll_of(sheet)
    assert "agreed only to" in refusal(company, referee, "call_for_save", member=odo.member)
    company.do(referee, "call_for_save", member="everyone", dc=14, about="salt & <b>venom")
    assert owner.get(poll).status_code == 205 and "answer-call" not in odo.visitor.read(odo.url)
    sheet.do("roll_save", dc=9)
    button = re.search(r'id="answer-call"[^>]*value="([^"]*)"', owner.read(sheet.url))
    tray = {"mode": "check", "dc": 9, "picks.0.part": sheet.trait("wiry").id}
    sheet.do("roll", **tray, **{"*": html.unescape(button[1])}, faces="5 6")
    assert "save: salt & <b>venom own dice 5 6 + 2 + level 1 = 14" in log_of(company, referee)
    assert "answer-call" not in owner.read(sheet.url)
    sheet.do("undo")
    assert "Owes a save against 14" in referee.read(company.url)


@pytest.mark.parametrize("verb", ["withdraw_call", "decline_call", "widen_consent"])
def test_a_call_can_be_dropped(company, referee, owner, sheet, trusting, verb):
    company.do(referee, "call_for_save", member=trusting)
    assert "answer-call" in owner.read(sheet.url)
    company.do(referee if verb == "withdraw_call" else owner, verb, member=trusting, on="false")
    assert "answer-call" not in owner.read(sheet.url)


def test_a_secret_roll_leaves_no_trace_for_a_player(company, referee, owner, sheet, member):
    bot, poll = Program(make_token(owner)), poll_of(sheet)
    before = bot.get(company.url[:-1])
    for _ in range(2):
        company.do(referee, "roll_dice", dice="d97", about="trapdoor", secret="true", key="once")
    assert log_of(company, referee).count("trapdoor secret") == 1
    assert bot.get(company.url[:-1]) == before and owner.get(poll).status_code == 204
    assert "trapdoor" not in owner.read(company.url) + owner.read(sheet.url)
    company.do(referee, "roll_dice", dice="d6", about="weather")
    assert owner.get(poll).status_code == 205 and "weather" in owner.read(sheet.url)


def test_a_sheet_hears_of_the_others_rolls_in_one_query(
    company, owner, sheet, member, django_assert_num_queries
):
    odo = recruit(company, "Odo")
    poll = poll_of(sheet)
    with django_assert_num_queries(1):
        assert owner.get(poll).status_code == 204
    odo.do("roll_dice", dice="d11")
    odo.do("ask_oracle", question="Is Mara a spy?")
    assert owner.get(poll).status_code == 205
    page = words(owner.read(sheet.url))
    assert re.search(r"party Odo Rolled \d+ on d11", page) and "spy" not in page
    poll = poll_of(sheet)
    company.do(odo.visitor, "leave", member=odo.member)
    assert owner.get(poll).status_code == 205 and "d11" not in words(owner.read(sheet.url))


def test_what_coin_was_for_stays_out_of_the_log(company, referee, sheet, trusting):
    odo = recruit(company, "Odo")
    company.do(referee, "gain_coin", member=trusting, amount=20, reason="betraying Odo")
    sheet.do("undo")
    assert "Undid: Gained 20 coin" in log_of(company, odo.visitor)
    assert "betraying" not in odo.visitor.read(company.url) + odo.visitor.read(odo.url)
