import pytest

from rules.actions import perform
from rules.base import limits
from rules.building.creation import (
    AddTrait,
    BeginPlay,
    FillIn,
    RemoveTrait,
    ReshapeTrait,
    SetArrival,
    StepTrait,
    TakeIdea,
    TrainTwoWeapons,
)
from rules.building.editing import ChooseFray
from rules.dice import GivenDice
from rules.hero import Hero
from rules.ideas import ARCHETYPES, TRAITS
from rules.parts.fray import FRAY_DIE, suggest_class
from rules.parts.traits import Trait
from rules.play.health import LoseHp
from rules.refusals import Refusal
from rules.sheet.budget import problems
from tests.rules.heroes import do, draft, named, playing, refusal, scores


def test_beginning_play_fixes_hp_and_banks_the_points_left():
    hero = playing("wiry +3 [hp]", archetype="old soldier 3")
    assert (hero.level, hero.hp, hero.max_hp, hero.bank) == (1, 9, 9, 7)
    assert (hero.next_xp, hero.fray) == (2, "fighter")


def test_a_draft_and_a_hero_in_play_each_have_their_own_actions():
    assert "still a draft" in refusal(draft(), LoseHp(amount=1))
    assert "already in play" in refusal(playing(), AddTrait(line="wiry +1"))
    assert "already in play" in refusal(playing(), BeginPlay())


def test_a_negative_can_be_entered_without_a_minus_key():
    hero = do(draft(), AddTrait(line="frail 2 [hp]", negative=True))
    assert (named(hero, "frail").score, named(hero, "frail").hp) == ("−2", "negative")


def test_the_negative_switch_leaves_an_archetype_positive():
    hero = do(Hero(), AddTrait(line="Archetype: wanderer 3", negative=True))
    assert hero.archetype.score == "+3"


def test_there_is_one_archetype_of_each_kind():
    hero = draft(second="sailor 0")
    assert "an archetype already" in refusal(hero, AddTrait(line="cook", kind="archetype"))
    second = AddTrait(line="cook", kind="second_archetype")
    assert "a second archetype already" in refusal(hero, second)


def test_a_plain_trait_steps_through_zero_and_keeps_its_marks():
    hero = draft("wiry +1 [hp]")
    hero = do(hero, StepTrait(trait=named(hero, "wiry").id, by=-2))
    assert (named(hero, "wiry").score, named(hero, "wiry").marked_side("hp")) == ("−1", "negative")


def test_each_side_of_a_split_trait_steps_alone():
    hero = draft("blunt +2/-2")
    blunt = named(hero, "blunt").id
    assert do(hero, StepTrait(trait=blunt, by=1)).trait(blunt).score == "+3/−2"
    assert do(hero, StepTrait(trait=blunt, by=5, side="negative")).trait(blunt).score == "+2"


def test_an_archetype_stops_at_zero():
    hero = draft(second="sailor 0")
    assert "below 0" in refusal(hero, StepTrait(trait=hero.second_archetype.id, by=-1))


def test_a_trait_can_be_split_or_flipped_but_an_archetype_cannot():
    hero = draft("wiry +2")
    wiry = named(hero, "wiry").id
    assert scores(do(hero, ReshapeTrait(trait=wiry, how="split")))["wiry"] == "+2/−1"
    assert scores(do(hero, ReshapeTrait(trait=wiry, how="flip")))["wiry"] == "−2"
    assert "always positive" in refusal(hero, ReshapeTrait(trait=hero.archetype.id, how="flip"))


def test_a_removed_trait_is_gone_and_its_id_is_never_reused():
    hero = draft("wiry +2")
    remove = RemoveTrait(trait=named(hero, "wiry").id)
    hero = do(hero, remove, AddTrait(line="quick +1"))
    assert refusal(hero, remove) == "That trait is no longer on the sheet."


def test_two_weapon_training_runs_from_zero_to_four():
    assert do(draft(), AddTrait(line="two weapon fighting -1/-3")).two_weapon_rank == 1
    for by in (-1, 5):
        assert "rank 0 to rank 4" in refusal(draft(), TrainTwoWeapons(by=by))


def test_values_and_the_number_of_traits_have_limits():
    hero = draft("wiry +99")
    step = StepTrait(trait=named(hero, "wiry").id, by=1)
    assert refusal(hero, step) == "The value cannot be above 99."
    while len(hero.traits) < limits.TRAITS:
        hero = hero.add(Trait(id=0, name="filler"))
    assert "at most 200" in refusal(hero, AddTrait(line="quick +1"))


@pytest.mark.parametrize("cap", [1, 3])
def test_every_idea_is_taken_within_the_cap_and_with_its_marks(cap):
    hero = draft(cap=cap)
    for idea in TRAITS:
        offered, taken = idea.trait(), do(hero, TakeIdea(name=idea.name)).traits[-1]
        assert taken.positive == min(cap, offered.positive)
        assert taken.negative == max(-cap, offered.negative)
        assert (taken.hp, taken.ac) == (offered.hp, offered.ac)


def test_an_idea_must_exist_and_is_taken_once():
    take = TakeIdea(name=TRAITS[0].name)
    assert "already" in refusal(do(draft(), take), take)
    assert "not among the ideas" in refusal(draft(), TakeIdea(name="xyzzy"))


def test_swapping_one_archetype_idea_for_another_swaps_the_fray_class():
    first = ARCHETYPES[0]
    other = next(idea for idea in ARCHETYPES if idea.fray != first.fray)
    hero = do(Hero(), TakeIdea(name=first.name))
    assert hero.fray_class == first.fray
    hero = do(hero, RemoveTrait(trait=hero.archetype.id), TakeIdea(name=other.name))
    assert hero.fray_class == other.fray


def test_filling_in_keeps_what_is_there_and_then_has_nothing_to_add():
    hero = perform(draft("wiry +2"), FillIn(), GivenDice([7])).hero
    assert "wiry" in scores(hero)
    assert problems(hero) == ()
    with pytest.raises(Refusal, match="nothing left to fill in"):
        perform(hero, FillIn(), GivenDice([7]))


def test_a_hero_from_another_table_is_outside_the_budget():
    hero = do(draft("wiry +9"), SetArrival(level=4, max_hp=20, hp=12, points=1), BeginPlay())
    assert (hero.level, hero.hp, hero.max_hp, hero.bank, hero.next_xp) == (4, 12, 20, 1, 14)


def test_an_arrival_with_no_stated_hp_gets_what_the_level_gives():
    assert do(draft("wiry +2 [hp]"), SetArrival(level=3), BeginPlay()).max_hp == 8 + 5 + 5


def test_an_arrival_cannot_have_more_hp_than_the_maximum():
    hero = do(draft(), SetArrival(max_hp=5, hp=6))
    assert "above the maximum of 5" in refusal(hero, BeginPlay())


def test_giving_up_the_arrival_brings_the_budget_back():
    hero = do(draft("wiry +9"), SetArrival(level=4), SetArrival(elsewhere=False))
    assert "over the cap" in refusal(hero, BeginPlay())


@pytest.mark.parametrize(
    ("archetype", "fray"),
    [
        ("Skilled navigator", "thief"),
        ("well-rounded", "cleric"),
        ("a fighter with a little magic", "cleric"),
        ("Barbarian queen", "fighter"),
        ("Magic-User", "magic user"),
        ("image maker", None),
    ],
)
def test_the_archetypes_words_suggest_a_fray_class(archetype, fray):
    assert suggest_class(archetype) == fray


def test_a_chosen_fray_class_beats_the_suggestion():
    hero = do(draft(archetype="soldier 2"), ChooseFray(fray="magic user"))
    assert FRAY_DIE[hero.fray_class] == 4


def test_one_trait_cannot_be_added_twice_to_pass_the_cap():
    assert "has “Strong” already" in refusal(draft("strong +3"), AddTrait(line="Strong +3"))


def test_two_traits_run_together_are_not_taken_for_one():
    assert "more than one trait" in refusal(draft(), AddTrait(line="tall +2 slow -1"))


def test_a_trait_can_become_the_missing_archetype():
    promote = ReshapeTrait(trait=1, how="archetype")
    assert do(draft("fighter +4", archetype=None), promote).archetype.label == "fighter +4"
    assert "already" in refusal(draft("fighter +3"), promote.replace(trait=2))
