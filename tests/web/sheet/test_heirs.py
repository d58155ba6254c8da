import json
import re

import pytest

from rules.parts.house_rules import HouseRules
from tests.web.parties.helpers import Company
from tests.web.visitors import Sheet, words
from traitsheet.accounts.keys import player_with
from traitsheet.api import tokens
from traitsheet.characters import history
from traitsheet.files import exporting, importing
from traitsheet.journal import roster
from traitsheet.journal.passages import passages

HOW = "Held the <b>weir</b> alone"


@pytest.fixture
def fallen(sheet):
    sheet.do("change_house_rules", preset="flat", xp_track="3, 7", oracle_yes="even")
    sheet.do("add_item", line="sword")
    sheet.do("gain_coin", amount=40)
    sheet.do("add_companion", line="Bran HD 2 AC 7")
    for kind in ("person", "thread"):
        sheet.do("add_to_roster", kind=kind, name=f"Past {kind}")
        sheet.do("close_roster_item", item=sheet.character.roster.latest("pk").pk, on="true")
        sheet.do("add_to_roster", kind=kind, name=f"Present {kind}", note="Owes us")
    sheet.do("end_story", fate="died", how=HOW)
    return sheet


def succeed(sheet, **fields):
    return sheet.visitor.start(f"{sheet.url}successor/", **fields)


def journal(sheet):
    return sheet.visitor.read(f"{sheet.url}journal/")


def link_to(sheet):
    return f'href="{sheet.url}journal/"'


def test_the_ending_shows_as_text_until_it_is_taken_back(owner, fallen, stranger):
    link = fallen.share()
    pages = [(owner, "/"), (stranger, link), (stranger, f"{link}print/")]

    def shown():
        # The owner's story keeps the line, struck through.
        banner = re.search(r'id="story-ended".*?</span>', owner.read(fallen.url), re.S)
        read = [visitor.read(address) for visitor, address in pages]
        return [HOW in words(page) for page in (banner[0] if banner else "", *read)]

    assert all(shown())
    assert "successor" not in stranger.read(link)
    assert "<b>weir" not in owner.read(f"{fallen.url}export.md")
    fallen.do("undo")
    assert not any(shown())
    fallen.do("redo")
    fallen.do("resume_story")
    assert not any(shown())
    assert "has not ended" in fallen.refusal("resume_story")


def test_the_report_tells_the_ending(owner, fallen):
    report = owner.read(f"{fallen.url}report/").partition('id="panel-report"')[2]
    assert f"Died: {HOW}" in words(report)


def test_a_story_that_has_ended_raises_no_alarms(owner, sheet):
    sheet.do("change_xp", amount=5)
    sheet.do("lose_hp", amount=99)
    page = words(owner.read(sheet.url))
    assert "Levels 2 and 3 are due" in page and "at 0 HP" in page
    sheet.do("end_story")
    page = words(owner.read(sheet.url))
    assert "are due" not in page and "is down" not in page


def test_a_successor_has_the_rules_the_people_and_the_open_threads(fallen):
    heir = succeed(fallen)
    assert heir.hero == type(heir.hero)(rules=fallen.hero.rules)
    assert [(one.name, one.note, one.closed) for one in roster.noted(heir.character)] == [
        ("Past person", "", True),
        ("Present person", "Owes us", False),
        ("Present thread", "Owes us", False),
    ]


@pytest.mark.parametrize("chosen", ["gear", "coin", "companions"])
def test_only_what_is_chosen_passes_on_and_comes_into_play(fallen, chosen):
    before = fallen.hero
    heir = succeed(fallen, **{chosen: "on"})
    heir.do("fill_in")
    heir.do("begin_play")
    hero = heir.hero
    held = {"gear": hero.items, "coin": hero.coin, "companions": hero.companions}
    assert [name for name in held if held[name]] == [chosen]
    assert fallen.hero == before


def test_a_double_tap_makes_one(fallen):
    first, second = succeed(fallen, key="once"), succeed(fallen, key="once")
    assert first.id == second.id and first.character.roster.count() == 3


def test_the_journals_lead_to_each_other_while_both_are_there(fallen):
    heir = succeed(fallen)
    assert link_to(fallen) in journal(heir) and link_to(heir) in journal(fallen)
    for step in ("delete", "erase"):
        fallen.move(step)
        assert link_to(fallen) not in journal(heir)
        assert "that of Mara Voss, who is not among" in words(journal(heir))


def test_an_import_links_its_own_heroes_and_no_one_elses(fallen, stranger):
    heir = succeed(fallen)
    stranger.start()

    def imported(sheet):
        with importing.checked_upload(exporting.export(sheet.id)) as upload:
            (made,) = importing.save_upload(upload, None, lambda: player_with(stranger.key))
        return Sheet(stranger, f"/heroes/{made}/")

    new_heir = imported(heir)
    assert fallen.id not in journal(new_heir) and new_heir.id not in journal(fallen)
    new_fallen = imported(fallen)
    assert new_fallen.hero.ending.how == HOW
    assert link_to(new_fallen) in journal(new_heir) and link_to(new_heir) in journal(new_fallen)


def test_the_api_gives_the_new_draft(owner, fallen):
    headers = {"authorization": f"Bearer {tokens.issue(player_with(owner.key), 'bot')}"}
    address = f"/api/v1/heroes/{fallen.id}"
    body = json.dumps({"coin": True})
    answer = owner.post(f"{address}/successor", body, "application/json", headers=headers)
    heir = answer.json()
    assert (answer.status_code, heir["in_play"], heir["hero"]["coin"]) == (201, False, 40)
    before = owner.get(address, headers=headers).json()
    assert (heir["predecessor"], before["successors"]) == (fallen.id, [heir["id"]])
    assert before["ending"] == {"fate": "died", "how": HOW}


def test_a_partys_rules_carry_the_track_and_the_oracle(sheet, stranger):
    company = Company(stranger)
    member = company.admit(sheet)
    company.do(stranger, "change_house_rules", xp_track="4 8", oracle_yes="even")
    company.do(sheet.visitor, "adopt_rules", member=member)
    assert sheet.hero.rules == HouseRules(xp_track="4, 8", oracle_yes="even")
    assert sheet.hero.next_xp == 4


def test_a_successor_sees_the_open_threads_before_any_session(fallen):
    heir = succeed(fallen)
    heir.do("fill_in")
    heir.do("begin_play")
    assert "Still open: Present thread" in words(heir.visitor.read(heir.url))


def test_the_ending_is_not_folded_among_small_changes(fallen):
    last = passages(reversed(history.latest(fallen.character)))[-1]
    assert (last.entry.verb, last.changes) == ("end_story", ())
