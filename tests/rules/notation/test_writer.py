from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from rules.actions import perform
from rules.catalogue import parse_action
from rules.hero import Ability, Arrival, Condition, Hero, Level, Pool
from rules.notation import read_hero, write_hero
from rules.notation.heroes.left_out import LEFT_OUT
from rules.parts.companions import Companion
from rules.parts.foes import FoeKind
from rules.parts.fray import FRAY_DIE
from rules.parts.house_rules import HouseRules
from rules.parts.items import Effect, Item
from rules.parts.magic import Power, Specialty
from rules.parts.road import Clock, Food, Load
from rules.parts.tracks import Track
from rules.parts.traits import Trait
from rules.sheet.pool_sizes import follow_hero

AWKWARD = [
    *" ,:;|\"“”'()[]*_#\\/+-−.\ufeff",
    *["2", "-1", " | ", "(2),", "(A)", "[hp]", "Name: ", "Gold", "none", ", level 3", "wiry"],
    *["quick death", "two weapon fighting", "no heavy armour", "[short: x]", "[b]", "~~", "•"],
    *["rations", "gp", "sword", "d6", " x2", "Skills", "tokens", "HP 9", " - ", "http://a.b"],
    *["Power: ", "Specialty: ", "pool: ", " again", "ac", "may owe", "[no rest]", "and "],
    *["Companion: ", " HD 2, AC 7", "[kept out]"],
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
specialties = st.builds(Specialty, id=st.just(0), name=names, rating=st.integers(1, 99))
kinds = st.builds(
    FoeKind,
    name=names,
    hd=st.integers(1, 99),
    ac=st.integers(-99, 99),
    bonus=st.integers(-99, 99),
    attacks=st.lists(
        st.sampled_from(["d6", "2d4-1", "d8+d4+2", "d6x2", "3"]), min_size=1, max_size=12
    ),
    morale=st.none() | st.integers(2, 12),
)
companions = st.builds(
    lambda kind, left, out: Companion(id=0, kind=kind, left=min(left, kind.hd), kept_out=out),
    kinds,
    points,
    st.booleans(),
)


@st.composite
def with_workings(draw, pool, hero):
    follows = draw(st.sampled_from(["number", "level", "magic"]))
    chosen = tuple(trait.id for trait in hero.traits if draw(st.booleans()))
    pool = pool.replace(
        follows=follows,
        traits={"number": (), "level": chosen[:1], "magic": chosen}[follows],
        magic=draw(st.booleans()) and not any(held.magic for held in hero.pools),
        may_owe=draw(st.booleans()),
    )
    return pool.holding(-draw(counts)) if pool.may_owe and draw(st.booleans()) else pool


def powers(hero):
    return st.builds(
        Power,
        id=st.just(0),
        name=names,
        pool=st.sampled_from([pool.id for pool in hero.pools]),
        cost=counts,
        trait=st.sampled_from([None, *(trait.id for trait in hero.traits)]),
        ac=...,
        heals=st.sampled_from(["", "d8", "2d4+2"]),
        note=words,
    ).map(lambda power: power.replace(ac=power.ac and power.trait is not None))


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
        pool = pool.replace(rest_refills=draw(st.booleans()), ability=counted)
        hero = hero.add(draw(with_workings(pool, hero)))
    for _ in range(draw(st.integers(0, 2)) if hero.pools else 0):
        hero = hero.add(draw(powers(hero)))
    for specialty in draw(st.lists(specialties, max_size=2)):
        hero = hero.add(specialty)
    for companion in draw(st.lists(companions, max_size=2)):
        hero = hero.add(companion)
    for item in draw(st.lists(items, max_size=3)):
        taken = item.is_protection and getattr(hero, item.kind)
        hero = hero.add(item.replace(in_use=False) if taken else item)
    return hero


# A new field is set here and varied by a strategy above, or else it goes in `LEFT_OUT`.
EVERYTHING = """\
Name: Odo
Rules: 9/5/3/7
Ability slots: 5
Attack bonus: half
Collapse at: -3
DC after failure: resets
Armour encumbers: yes
XP track: 2, 6, 12
Oracle yes: even
Fray: cleric, own d10, affects any
Level: 3
HP: 9/14
XP: 1
Next level at: 9
Points: 2
Archetype: hedge wizard +3 [hp, ac, attack, quick death] - self-taught [short: hedge]
rash 0/-1
two weapon fighting -1/-3
Ability: ward [from: cleric; restriction: at dawn; no heavy armour]
Condition: blessed +1 [ac; every roll; scene]
Condition: frozen -2 [hazard; collapsed; checked: turn; lit at: 2; first DC: 3; severity: 2]
Condition: hungry -1 [starving; passed: 1; since day: 2]
Pool: ward 2/9 [no rest; follows: level; trait: hedge wizard]
Pool: mana -2/9 [may owe; pays for spells; follows: half HP; traits: hedge wizard, rash]
Power: mend [pool: mana; cost: 2; trait: hedge wizard; ac; heals: d6; note: by touch]
Specialty: healing 2
Coin: 5
Companion: Bran, HD 1/3, AC -1, +2, 2 x d4, d8, ML 8 [kept out]
Rations: 2
Ration price: 3
Ration saves passed: 1
Fed today: yes
Pack animal: yes
Load: weight -1, size -2 [every roll]
Adventure: 2
Deaths defied: 1
Day: 2
Turn: 3
Description: Tall.
"""
GEAR = (
    Item(id=0, name="mail", kind="armour", ac=5, weight="medium", accustomed=True, in_use=True),
    Item(id=0, name="charm", quantity=2, dice="d6", effect=Effect(value=1, ac=True, always=True)),
)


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


def paths_set(data, prefix=""):
    for name, value in data.items():
        yield prefix + name
        for inner in value if isinstance(value, tuple) else [value]:
            if isinstance(inner, dict):
                yield from paths_set(inner, f"{prefix}{name}.")


def begun(draft):
    return perform(draft, parse_action("begin_play", {})).hero


def test_every_field_at_any_depth_either_comes_back_or_is_listed_as_left_out():
    draft = read_hero(EVERYTHING).hero.add(GEAR[0]).add(GEAR[1])
    back = read_hero(write_hero(begun(draft))).hero
    assert back == draft
    came_back = set(paths_set(begun(back).model_dump(exclude_defaults=True)))
    left_out = {path for paths in LEFT_OUT.values() for path in paths}
    assert set(fields_of(Hero, left_out)) - came_back == left_out - {"levels.hp", "levels.working"}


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
    playing, _ = follow_hero(playing)
    reading = read_hero(write_hero(playing))
    back = begun(reading.hero)
    assert back.replace(arrival=None, levels=()) == playing.replace(levels=())
    assert (back.level, back.max_hp, back.own_next_xp, reading.notes) == (level, most, due, "")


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
