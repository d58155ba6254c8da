from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from rules.actions import perform
from rules.catalogue import parse_action
from rules.hero import Ability, Arrival, Condition, Hero, Level, Pool
from rules.notation import read_hero, write_hero
from rules.notation.left_out import LEFT_OUT
from rules.parts.fray import FRAY_DIE
from rules.parts.house_rules import HouseRules
from rules.parts.items import Effect, Item
from rules.parts.road import Clock, Food, Load
from rules.parts.tracks import Track
from rules.parts.traits import Trait

AWKWARD = [
    *" ,:;|\"“”'()[]*_#\\/+-−.\ufeff",
    *["2", "-1", " | ", "(2),", "(A)", "[hp]", "Name: ", "Gold", "none", ", level 3", "wiry"],
    *["quick death", "two weapon fighting", "no heavy armour", "[short: x]", "[b]", "~~", "•"],
    *["rations", "gp", "sword", "d6", " x2", "Skills", "tokens", "HP 9", " - ", "http://a.b"],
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
    note=st.just("") | words,
    own_short_name=st.just("") | words,
)
abilities = st.builds(
    Ability, id=st.just(0), name=names, source=words, restriction=words, no_heavy_armour=...
)
scores = st.integers(-99, 99)
counts = st.integers(0, 3) | st.integers(0, 999_999)
tracks = st.builds(
    Track,
    kind=st.sampled_from(["light", "hazard", "starving"]),
    due=...,
    first_dc=points,
    full=points,
    severity=st.integers(1, 10),
    collapsed=...,
    since=counts,
    rises=counts,
).map(lambda track: track.replace(collapsed=track.collapsed and track.kind != "light"))
conditions = st.builds(
    Condition,
    id=st.just(0),
    name=names,
    value=scores,
    ac=...,
    always=...,
    scene=...,
    track=st.none() | tracks,
).filter(lambda one: not one.track or one.track.kind == "light" or one.value <= 0)
items = st.builds(
    Item,
    id=st.just(0),
    name=names,
    kind=...,
    quantity=counts,
    in_use=...,
    effect=st.none() | st.builds(Effect, value=scores, ac=..., always=...),
    dice=st.sampled_from(["d8", "2d4+2"]),
    ac=scores,
    weight=...,
    accustomed=...,
).map(Item.checked)
food = st.builds(
    Food, rations=st.none() | points, price=counts, pack_animal=..., fed=..., rises=counts
)


@st.composite
def drafts(draw, with_archetype=False):
    hero = Hero(
        name=draw(words),
        description="\n".join(draw(st.lists(words, max_size=3))),
        rules=draw(st.just(HouseRules()) | house_rules),
        fray=draw(st.sampled_from([None, *FRAY_DIE])),
        two_weapon_rank=draw(st.integers(0, 4)),
        own_fray_die=draw(st.none() | st.integers(2, 1000)),
        own_fray_reach=draw(st.sampled_from([None, "level", "any"])),
        **{field: draw(counts) for field in ("xp", "coin", "adventure", "deaths_defied")},
        clock=Clock(day=draw(counts), turn=draw(counts)),
        load=draw(st.builds(Load, weight=..., size=..., always=...)),
        food=draw(food),
    )
    earmarked = draw(st.integers(0, 5))
    kinds = draw(st.permutations(["archetype", "second_archetype", "regular", "regular"]))
    fewest = kinds.index("archetype") + 1 if with_archetype else 0
    for place, kind in enumerate(kinds[: draw(st.integers(fewest, 4))]):
        trait = draw(traits).replace(kind=kind, attack=place == earmarked)
        if kind == "regular" and trait.negative and not trait.positive:
            trait = trait.replace(split_at_zero=draw(st.booleans()))
        hero = hero.add(trait.replace(hp=trait.marked_side("hp"), ac=trait.marked_side("ac")))
    for part in draw(st.lists(abilities, max_size=2)) + draw(st.lists(conditions, max_size=2)):
        hero = hero.add(part)
    for ability in (*hero.abilities[:1], None)[: draw(st.integers(0, 2))]:
        most = draw(counts) or 1
        name = ability.name if ability else draw(names)
        pool = Pool(id=0, name=name, maximum=most, current=draw(st.integers(0, most)))
        counted = ability.id if ability and draw(st.booleans()) else None
        hero = hero.add(pool.replace(rest_refills=draw(st.booleans()), ability=counted))
    for item in draw(st.lists(items, max_size=3)):
        taken = item.is_protection and getattr(hero, item.kind)
        hero = hero.add(item.replace(in_use=False) if taken else item)
    return hero


# The two properties below hold these to reading back. A new field belongs here, with a strategy
# above that varies it, or else in `LEFT_OUT`, which the dialog shows.
WRITTEN = {
    "": "name description fray own_fray_die own_fray_reach two_weapon_rank hp xp bank coin "
    "adventure deaths_defied",
    "rules.": "starting_points cap negative_allowance attribute_points abilities attack_bonus "
    "collapse_at dc_after_failure armour_encumbers",
    "traits.": "name kind positive negative hp ac attack quick_death note own_short_name "
    "split_at_zero",
    "abilities.": "name source restriction no_heavy_armour",
    "conditions.": "name value ac always scene",
    "conditions.track.": "kind due first_dc full severity collapsed since rises",
    "arrival.": "level max_hp hp points next_xp",
    "levels.": "number next_xp",
    "items.": "name kind quantity in_use dice ac weight accustomed",
    "items.effect.": "value ac always",
    "pools.": "name maximum current rest_refills ability",
    "clock.": "day turn",
    "load.": "weight size always",
    "food.": "rations price pack_animal fed rises",
}


def models_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for inner in get_args(annotation) for model in models_in(inner)]


def fields_of(model, listed, prefix=""):
    """Every path, but for ids, and no deeper than one that is listed whole."""
    for name, field in model.model_fields.items():
        inner = [] if prefix + name in listed else models_in(field.annotation)
        for part in inner:
            yield from fields_of(part, listed, f"{prefix}{name}.")
        if not inner and name not in {"id", "next_id"}:
            yield prefix + name


def test_every_field_of_a_hero_is_either_written_or_listed_as_left_out():
    written = [prefix + name for prefix, fields in WRITTEN.items() for name in fields.split()]
    left_out = [path for paths in LEFT_OUT.values() for path in paths]
    assert sorted(fields_of(Hero, left_out)) == sorted(written + left_out)


@given(drafts())
def test_a_draft_reads_back_exactly(hero):
    reading = read_hero(write_hero(hero))
    assert (reading.hero, reading.notes) == (hero, "")


@given(
    drafts(with_archetype=True),
    st.integers(1, 99),
    st.integers(1, 500),
    counts,
    points,
    st.none() | counts,
)
def test_a_hero_in_play_comes_back_the_same_but_for_their_past(draft, level, most, hp, bank, due):
    first = Level(id=0, number=level, hp=most, next_xp=due)
    playing = draft.add(first).with_hp(hp).replace(bank=bank, fray=draft.fray_class)
    reading = read_hero(write_hero(playing))
    back = perform(reading.hero, parse_action("begin_play", {})).hero
    assert back.replace(arrival=None, levels=()) == playing.replace(levels=())
    assert (back.level, back.max_hp, back.next_xp, reading.notes) == (level, most, due, "")


@pytest.mark.parametrize("arrival", [Arrival(), Arrival(level=4, max_hp=20, points=1, next_xp=9)])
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


def test_gear_pools_and_the_road_come_back_with_no_remark():
    draft = read_hero("Name: Odo\nArchetype: bell founder +3\nCondition: frozen -2").hero
    hero = draft
    for verb, values in (
        ("begin_play", {}),
        ("add_item", {"line": "chain"}),
        ("add_item", {"line": "shield"}),
        ("add_pool", {"line": "luck 1/3"}),
        ("add_hazard", {"name": "frozen"}),
        ("set_load", {"weight": -2, "size": 0}),
        ("add_light", {"source": "lantern"}),
        ("add_condition", {"line": "blessed +1 [every roll]"}),
        ("correct_max_hp", {"max_hp": 11}),
    ):
        hero = perform(hero, parse_action(verb, values)).hero
    text = write_hero(hero)
    assert {
        "AC: 4",
        "Condition: lantern +3 [light]",
        "Condition: blessed +1 [every roll]",
        "Pool: luck 1/3",
        "Load: weight -2, size 0",
    } <= set(text.splitlines())
    reading = read_hero(text)
    assert (reading.remarks, reading.notes) == ((), "")
    assert write_hero(perform(reading.hero, parse_action("begin_play", {})).hero) == text


def test_an_ac_that_counts_unlisted_gear_gets_no_remark():
    assert read_hero("Name: Odo\nAC: 4 (with gear)").remarks == ()


def test_stated_hp_above_the_worked_maximum_is_written_as_that_maximum():
    reading = read_hero(write_hero(Hero(arrival=Arrival(hp=9))))
    assert (reading.hero.arrival, reading.notes) == (Arrival(max_hp=6, hp=6), "")
