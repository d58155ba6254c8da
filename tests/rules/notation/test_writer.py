import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.actions import perform
from rules.catalogue import parse_action
from rules.hero import Ability, Arrival, Condition, Hero, Level
from rules.notation import read_hero, write_hero
from rules.parts.fray import FRAY_DIE
from rules.parts.house_rules import HouseRules
from rules.parts.traits import Trait

AWKWARD = [
    *" ,:;|\"“”'()[]*_#\\/+-−.\ufeff",
    *["2", "-1", " | ", "(2),", "(A)", "[hp]", "Name: ", "Gold", "none", ", level 3", "wiry"],
    *["quick death", "two weapon fighting", "no heavy armour"],
]
words = st.one_of(st.lists(st.sampled_from(AWKWARD), max_size=6).map("".join), st.text(max_size=20))
names = words.filter(lambda text: Hero(name=text).name)
points = st.integers(0, 99)
sides = st.sampled_from([None, "positive", "negative"])
house_rules = st.builds(
    HouseRules,
    **dict.fromkeys(["starting_points", "cap", "negative_allowance", "attribute_points"], points),
    abilities=points,
    attack_bonus=...,
    collapse_at=...,
    dc_after_failure=...,
    armour_encumbers=...,
)
traits = st.builds(
    Trait,
    id=st.just(0),
    name=names,
    positive=st.just(0) | points,
    negative=st.just(0) | st.integers(-99, 0),
    hp=sides,
    ac=sides,
    quick_death=...,
)
abilities = st.builds(
    Ability, id=st.just(0), name=names, source=words, restriction=words, no_heavy_armour=...
)
conditions = st.builds(Condition, id=st.just(0), name=names, value=st.integers(-99, 99), ac=...)


@st.composite
def drafts(draw):
    hero = Hero(
        name=draw(words),
        description="\n".join(draw(st.lists(words, max_size=3))),
        rules=draw(st.just(HouseRules()) | house_rules),
        fray=draw(st.sampled_from([None, *FRAY_DIE])),
        two_weapon_rank=draw(st.integers(0, 4)),
        xp=draw(st.integers(0, 999_999)),
    )
    earmarked = draw(st.integers(0, 5))
    kinds = draw(st.permutations(["archetype", "second_archetype", "regular", "regular"]))
    for place, kind in enumerate(kinds[: draw(st.integers(0, 4))]):
        trait = draw(traits).replace(kind=kind, attack=place == earmarked)
        hero = hero.add(trait.replace(hp=trait.marked_side("hp"), ac=trait.marked_side("ac")))
    for part in draw(st.lists(abilities, max_size=2)) + draw(st.lists(conditions, max_size=2)):
        hero = hero.add(part)
    return hero


@given(drafts())
def test_a_draft_reads_back_exactly(hero):
    reading = read_hero(write_hero(hero))
    assert (reading.hero, reading.notes) == (hero, "")


@given(drafts(), st.integers(1, 99), st.integers(1, 500), st.integers(0, 500), points)
def test_a_hero_in_play_comes_back_at_the_same_level_hp_and_kept_points(
    draft, level, most, hp, bank
):
    playing = draft.add(Level(id=0, number=level, hp=most)).with_hp(hp).replace(bank=bank)
    arrival = Arrival(level=level, max_hp=most, hp=playing.hp, points=bank)
    assert read_hero(write_hero(playing)).hero == draft.replace(arrival=arrival)


@pytest.mark.parametrize("arrival", [Arrival(), Arrival(level=4, max_hp=20, points=1)])
def test_a_draft_from_another_table_keeps_its_arrival(arrival):
    assert read_hero(write_hero(Hero(arrival=arrival))).hero.arrival == arrival


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("veteran of the 9th", "veteran of the 9th +2"),
        ('Jinx "Chef" O\'Hare & <b>影</b>', 'Jinx "Chef" O\'Hare & <b>影</b> +2'),
        ("this | that", '"this | that" +2'),
        ("Gold: hoards it", '"Gold: hoards it" +2'),
    ],
)
def test_only_a_name_that_would_be_misread_is_quoted(name, line):
    hero = Hero().add(Trait(id=0, name=name, positive=2))
    assert write_hero(hero).splitlines()[-1] == line


def test_gear_pools_and_the_road_are_left_out_with_no_false_remark():
    draft = read_hero("Name: Odo\nArchetype: bell founder +3\nCondition: frozen -2").hero
    hero = draft
    for verb, values in (
        ("begin_play", {}),
        ("add_item", {"line": "chain"}),
        ("add_item", {"line": "shield"}),
        ("add_pool", {"line": "luck 1/3"}),
        ("add_hazard", {"name": "frozen"}),
        ("set_load", {"weight": -2, "size": 0}),
    ):
        hero = perform(hero, parse_action(verb, values)).hero
    text = write_hero(hero)
    assert {"AC: 4 (with gear)", "Condition: frozen -2"} <= set(text.splitlines())
    reading = read_hero(text)
    assert (reading.remarks, reading.notes) == ((), "")
    assert reading.hero == draft.replace(arrival=Arrival(max_hp=6, hp=6, points=hero.bank))


def test_stated_hp_above_the_worked_maximum_is_written_as_that_maximum():
    reading = read_hero(write_hero(Hero(arrival=Arrival(hp=9))))
    assert (reading.hero.arrival, reading.notes) == (Arrival(max_hp=6, hp=6), "")
