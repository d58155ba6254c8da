import pytest

from rules.catalogue import parse_action
from rules.growth.story_changes import StoryChange, TakeSecondArchetype
from rules.refusals import Refusal
from tests.rules.heroes import do, playing, refusal, scores, story


@pytest.mark.parametrize(
    ("change", "name", "traits"),
    [
        ("gain", "famous +7", {"wiry": "+3", "famous": "+7"}),
        ("gain", "lame -1 [hp]", {"wiry": "+3", "lame": "−1"}),
        ("raise", "wiry", {"wiry": "+4"}),
        ("lower", "wiry", {"wiry": "+2"}),
        ("lose", "wiry", {}),
    ],
)
def test_the_story_ignores_the_cap_and_moves_neither_bank_nor_hp(change, name, traits):
    before = playing("wiry +3 [hp]")
    after = story(before, change, name)
    assert scores(after) == {"wanderer": "+2"} | traits
    assert (after.bank, after.hp, after.max_hp) == (before.bank, before.hp, before.max_hp)


def test_a_split_trait_lowered_to_zero_keeps_its_split_and_its_mark():
    before = playing("proud +1/-2 [ac]")
    lowered = story(before, "lower", "proud")
    assert scores(lowered)["proud"] == "0/−2"
    assert story(lowered, "raise", "proud").traits == before.traits


def test_an_archetype_can_fall_to_zero_but_never_goes():
    hero = story(playing(), "lower", "wanderer", by=9)
    assert hero.archetype.positive == 0
    lose = StoryChange(change="lose", trait=hero.archetype.id, reason="exile")
    assert "never removed" in refusal(hero, lose)


def test_a_story_change_needs_a_trait_and_a_reason():
    assert "Choose the trait" in refusal(playing(), StoryChange(change="raise", reason="fate"))
    with pytest.raises(Refusal, match="The reason is needed"):
        parse_action("story_change", {"change": "gain", "line": "lame -1", "reason": " "})


def test_the_second_archetype_is_taken_once_at_zero_with_more_slots():
    before = playing()
    hero = do(before, TakeSecondArchetype(name="sailor"))
    assert (hero.second_archetype.positive, hero.ability_slots, hero.bank) == (0, 4, before.bank)
    assert "already" in refusal(hero, TakeSecondArchetype(name="cook"))


def test_a_value_typed_after_the_second_archetype_stays_out_of_its_name():
    hero = do(playing(), TakeSecondArchetype(name="healer +2"))
    assert hero.second_archetype.label == "healer 0"
