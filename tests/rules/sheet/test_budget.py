import pytest
from hypothesis import event, given
from hypothesis import strategies as st

from rules.building.abilities import AddAbility
from rules.building.creation import BeginPlay, StepTrait, TrainTwoWeapons
from rules.hero import Ability, Hero
from rules.parts.house_rules import PRESETS
from rules.parts.traits import Trait
from rules.sheet.budget import budget, problems
from tests.rules.heroes import do, draft, named, refusal


def codes(hero):
    return [problem.code for problem in problems(hero)]


@pytest.mark.parametrize(
    ("preset", "points", "negatives", "cap"),
    [("standard", 11, 6, 3), ("generous", 16, 11, 5), ("flat", 10, 5, 5)],
)
def test_each_preset_has_its_points_negatives_and_cap(preset, points, negatives, cap):
    hero = draft(preset=preset)
    assert (budget(hero).left, budget(hero).negatives_allowed) == (points, negatives)
    assert (hero.rules.cap, hero.rules.preset) == (cap, preset)


def test_a_standard_hero_with_a_split_trait_has_four_points_left():
    lines = ("wiry +3", "quick +3", "sly +2", "blunt +2/-2", "vain -2")
    hero = draft(*lines, archetype="wanderer 3")
    points = budget(hero)
    assert (points.left, points.negatives, points.negatives_allowed) == (4, 4, 6)
    assert codes(hero) == []


def test_a_second_archetype_and_two_weapon_ranks_cost_a_point_each():
    hero = draft("wiry +5", "quick +5", "vain -3", second="sailor 6", preset="generous")
    hero = do(hero, TrainTwoWeapons(by=2))
    assert budget(hero).left == 1
    assert codes(hero) == []


@pytest.mark.parametrize("line", ["wiry +4", "wiry -4", "wiry +1/-4", "wiry +4/-1"])
def test_the_cap_limits_each_side(line):
    hero = draft(line)
    (problem,) = problems(hero)
    assert (problem.code, problem.traits) == ("over_cap", (named(hero, "wiry").id,))
    assert "1 over the cap of 3" in refusal(hero, BeginPlay())


def test_an_archetype_has_no_cap():
    assert codes(draft(archetype="wanderer 6")) == []


def test_seven_negative_points_are_one_too_many():
    hero = draft("vain -3", "slow -3", "rash -1")
    assert codes(hero) == ["too_many_negatives"]
    assert "Negatives come to 7, and 6 are allowed" in refusal(hero, BeginPlay())


def test_a_point_too_many_is_overspent_until_a_negative_pays_for_it():
    lines = ("wiry +3", "quick +3", "sly +3", "bold +3")
    assert "1 point too many" in refusal(draft(*lines), BeginPlay())
    assert codes(draft(*lines, "vain -1")) == []


def test_an_archetype_is_required():
    assert "needs an archetype" in refusal(draft("wiry +1", archetype=None), BeginPlay())


def test_the_free_archetype_points_cannot_be_spent_elsewhere():
    hero = draft()
    hero = do(hero, StepTrait(trait=hero.archetype.id, by=-1))
    assert budget(hero).left == 11
    assert "starts at 2 for free" in refusal(hero, BeginPlay())


def test_a_second_archetype_at_zero_doubles_the_ability_slots():
    three = [AddAbility(name=name) for name in ("Whistle", "Juggle", "Yodel")]
    assert "room for 2 special abilities" in refusal(do(draft(), *three), BeginPlay())
    assert codes(do(draft(second="sailor 0"), *three)) == []


_SIDES = st.tuples(st.integers(0, 4), st.integers(-4, 0))


@given(
    preset=st.sampled_from(list(PRESETS)),
    archetype=st.sampled_from([2, 3, 6, 9, 1, None]),
    second=st.none() | st.integers(0, 6),
    sides=st.lists(_SIDES, max_size=5),
    rank=st.integers(0, 4),
    abilities=st.integers(0, 3),
)
def test_a_draft_begins_play_exactly_when_it_is_legal(
    preset, archetype, second, sides, rank, abilities
):
    hero = Hero(rules=PRESETS[preset], two_weapon_rank=rank)
    for kind, value in (("archetype", archetype), ("second_archetype", second)):
        if value is not None:
            hero = hero.add(Trait(id=0, name=kind, kind=kind, positive=value))
    for positive, negative in sides:
        hero = hero.add(Trait(id=0, name="trait", positive=positive, negative=negative))
    for _ in range(abilities):
        hero = hero.add(Ability(id=0, name="knack"))

    points, allowed, cap = {"standard": (11, 6, 3), "generous": (16, 11, 5), "flat": (10, 5, 5)}[
        preset
    ]
    left = points + 2 - (archetype or 0) - (second or 0) - rank - sum(map(sum, sides))
    legal = (
        (archetype or 0) >= 2
        and left >= 0
        and all(positive <= cap and negative >= -cap for positive, negative in sides)
        and -sum(negative for _, negative in sides) <= allowed
        and abilities <= (2 if second is None else 4)
    )
    event(f"legal: {legal}")
    if legal:
        assert do(hero, BeginPlay()).bank == left
    else:
        assert refusal(hero, BeginPlay()).startswith("Not yet.")
