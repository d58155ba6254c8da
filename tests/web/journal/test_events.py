"""History is data: what is made of an entry follows from its events, and never from its words."""

import pytest

from tests.web.journal.test_report import downloaded
from tests.web.journal.test_story import story
from tests.web.visitors import forget_heroes
from traitsheet.characters import history
from traitsheet.characters.models import Entry
from traitsheet.journal import recaps
from traitsheet.journal.passages import passages
from traitsheet.sharing.public import public_lines
from traitsheet.sheet import fight_log

FOES = ("Troll: HD 6, AC 4, +6, d6", "2 Ghouls: HD 3, AC 7, +3, d6", "Rat: HD 1, AC 9, +1, d6")


@pytest.fixture
def evening(sheet):
    sheet.do("add_item", line="arrows x20")
    sheet.do("add_pool", line="luck 3")
    sheet.do("start_session")
    hero = sheet.hero
    for _ in range(2):
        sheet.do("lose_hp", amount=1)
        sheet.do("step_item", item=hero.items[0].id, by=-2)
        sheet.do("spend_pool", pool=hero.pools[0].id)
        sheet.do("gain_coin", amount=600)
        sheet.do("change_xp", amount=1)
    sheet.do("roll_check", faces="1 1")
    sheet.do("roll_check", about="climb: the wall", faces="8 8")
    sheet.do("add_foes", line="2 ghouls HD 3, AC 7\nrat HD 1, AC 9")
    sheet.do("wound_foe", foe=3)
    sheet.do("send_off_foe", foe=1)
    sheet.do("end_fight")
    sheet.do("enter_foes", name="Troll", hd=6, ac=4)
    sheet.do("attack_foe", about="hold the door", faces="1")
    sheet.do("cast", spell="marsh light", trait=hero.archetype.id, cost=6)
    sheet.do("roll_last_saves", faces="8 8 1 1")
    sheet.do("give_success", to="caster")
    sheet.do("story_change", change="gain", line="limps -1", reason="a secret fall")
    return sheet


def reword():
    for entry in Entry.objects.all():
        entry.summary, entry.detail = entry.summary[::-1].upper(), f"{entry.detail[::-1]} so"
        entry.save()
    forget_heroes()


def made_of_the_history(sheet):
    character = sheet.character
    lines = history.as_lines(history.lines(character).order_by("number"))
    told = passages(lines)
    return {
        "folding": [(one.entry.number, [change.step for change in one.changes]) for one in told],
        "sums": next([c[:2] for c in one.changes] for one in told if len(one.changes) == 5),
        "recap": recaps.recap(character, sheet.hero).figures,
        "story only": downloaded(sheet, mechanics=0).strip().split("\n\n")[1:],
        "foes": fight_log.used_before(character),
    }


def test_rewording_every_entry_changes_nothing_that_is_made_of_them(evening):
    made = made_of_the_history(evening)
    assert made["sums"] == [
        ("Lost 2 HP", "8 → 6 HP"),
        ("Used arrows ×4", "20 → 16"),
        ("Used 2 of luck", "3 → 1"),
        ("Gained 1,200 coin", "0 → 1,200 coin"),
        ("Gained 2 XP", "0 → 2 XP"),
    ]
    assert made["story only"] == [
        "> *Climb: the wall*  \n> **Success**",
        "> *Fought 2 Ghouls, Rat*",
        "> *Faced Troll*",
        "> *Hold the door*  \n> **Miss**",
        "> *Cast marsh light*",
        "> *The spell goes wild, and the caster wakes later*",
        "> *Gained the trait “limps”*  \n> A secret fall",
    ]
    assert "HP fell as low as 0." in made["recap"] and made["foes"] == FOES
    reword()
    assert made_of_the_history(evening) == made


def test_events_hold_purposes_fates_and_reasons(evening):
    stored = dict(evening.character.entries.values_list("verb", "events"))
    assert stored["attack_foe"] == [{"kind": "attempted", "about": "hold the door"}]
    (ended,), (changed,) = stored["end_fight"], stored["story_change"]
    assert (ended["result"], ended["slain"], ended["fled"]) == ("undecided", "Rat", "Ghoul")
    assert (changed["trait"], changed["reason"]) == ("limps", "a secret fall")


def test_a_rolled_person_is_kept_whatever_the_entry_says(sheet):
    sheet.do("roll_table", table="person")
    entry = sheet.character.entries.latest("number")
    reword()
    assert "Keep this person" in sheet.visitor.read(sheet.url)
    sheet.do("keep_person", entry=entry.number)
    person = sheet.character.roster.get()
    assert (person.name, person.note) == (entry.rolls[0]["outcome"], entry.detail)


def test_entries_without_events_are_shown_as_their_words(evening):
    Entry.objects.update(events=[])
    forget_heroes()
    assert "Lost 1 HP (8 → 7 HP) · Used arrows ×2 (20 → 18)" in " ".join(story(evening))
    assert "Lost 1 HP (7 → 6 HP)" in downloaded(evening)
    alone = downloaded(evening, mechanics=0)
    assert alone.count("Average check") == 1 and "Average check: climb: the wall" in alone
    assert "Cast marsh light at level 1 for 6" in alone and "wakes later with 1 HP" in alone
    assert fight_log.used_before(evening.character) == FOES


@pytest.mark.parametrize("stored_as", ["reworded", "words alone"])
def test_a_link_never_shows_what_coin_was_for(sheet, viewer, stored_as):
    for extra in ("log", "journal"):
        sheet.do("show_on_link", extra=extra)
    sheet.do("gain_coin", amount=5, reason="ABBA")
    sheet.do("undo")
    sheet.do("redo")
    if stored_as == "reworded":
        reword()
    else:
        Entry.objects.update(events=[])
        forget_heroes()
    assert "ABBA" in sheet.visitor.read(sheet.url)
    pages = "".join(viewer.read(viewer.link, tab=tab) for tab in ("", "log", "journal"))
    assert "Undid: Gained 5 coin" in pages and "ABBA" not in pages


def test_a_link_is_not_handed_the_reason_for_a_story_change(evening):
    shown = public_lines(history.latest(evening.character))
    assert "a secret fall" in repr(history.latest(evening.character))
    assert "a secret fall" not in repr(shown)
