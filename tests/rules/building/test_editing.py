import pytest

from rules.actions import perform
from rules.building.editing import ChangeHouseRules, EditText, MoveTrait
from rules.refusals import Clash
from tests.rules.heroes import do, draft, named, playing, refusal, scores


def test_a_name_is_kept_as_typed_on_one_line():
    hero = do(draft(), EditText(was="Mira", text=' Jinx "Chef"\r\nO\'Hare & <b>影</b>\x00'))
    assert hero.name == 'Jinx "Chef" O\'Hare & <b>影</b>'


def test_a_description_keeps_its_lines_whatever_their_ends():
    hero = do(draft(), EditText(field="description", text="One\r\n\r\nTwo"))
    assert hero.description == "One\n\nTwo"
    assert do(hero, EditText(field="description", was="One\r\n\r\nTwo")).description == ""


def test_rewording_a_trait_in_play_changes_only_its_name():
    hero = playing("wiry +2 [hp]")
    wiry = named(hero, "wiry")
    hero = do(hero, EditText(part=wiry.id, was="wiry", text="sinewy"))
    assert hero.trait(wiry.id) == wiry.replace(name="sinewy")


def test_an_edit_of_a_text_that_has_since_changed_is_refused_with_the_saved_text():
    with pytest.raises(Clash) as clash:
        perform(draft(), EditText(was="Myra", text="Moira"))
    assert clash.value.saved == "Mira"


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (EditText(part=1, was="wanderer", text=" "), "The name is needed."),
        (EditText(was="Mira", text="x" * 201), "The name can be at most 200 characters long."),
        (EditText(part=1, field="source", text="x"), "There is no source to edit there."),
        (EditText(part=9, text="x"), "That item is no longer on the sheet."),
    ],
)
def test_an_edit_that_cannot_be_saved_says_why(edit, message):
    assert refusal(draft(), edit) == message


def test_traits_move_below_the_archetypes():
    hero = draft("wiry +1", "sly +1")
    up = MoveTrait(trait=named(hero, "sly").id, direction="up")
    assert list(scores(do(hero, up, up))) == ["wanderer", "sly", "wiry"]
    assert "stay at the top" in refusal(hero, MoveTrait(trait=hero.archetype.id, direction="down"))


def test_a_change_of_house_rules_in_play_is_not_retroactive():
    before = playing("wiry +5 [hp]", preset="generous")
    after = do(before, ChangeHouseRules(preset="standard"))
    assert after.rules.cap == 3
    assert after.replace(rules=before.rules) == before


def test_a_preset_leaves_the_further_settings_alone():
    hero = do(draft(), ChangeHouseRules(abilities=3), ChangeHouseRules(preset="flat"))
    assert (hero.rules.abilities, hero.rules.preset) == (3, "flat")
    assert do(hero, ChangeHouseRules(cap=4)).rules.preset is None


def test_a_change_of_house_rules_must_name_something():
    assert "Give the house rule a value" in refusal(draft(), ChangeHouseRules())
