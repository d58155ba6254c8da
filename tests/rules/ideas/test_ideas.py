import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.building.abilities import AddAbility
from rules.building.creation import BeginPlay
from rules.hero import Hero
from rules.ideas import (
    ABILITIES,
    ARCHETYPES,
    TRAITS,
    archetype_ideas,
    fill_in,
    find_ability,
    find_idea,
    random_hero,
    trait_ideas,
)
from rules.ideas.lists import THEME_WORDS, TOPICS
from rules.notation import read_hero, write_hero
from rules.parts.fray import FRAY_DIE
from rules.parts.house_rules import PRESETS, HouseRules
from rules.sheet.budget import budget, problems
from rules.sheet.derived import armour_class, starting_hp
from tests.rules.heroes import do, draft, playing

NUMBER = st.integers(0, 12) | st.integers(0, 99)
HOUSE_RULES = st.builds(
    HouseRules,
    starting_points=NUMBER,
    cap=NUMBER,
    negative_allowance=NUMBER,
    attribute_points=NUMBER,
    abilities=NUMBER,
)
SEED = st.integers(0, 2**32)


def fillings(hero, count=40):
    return [fill_in(hero, random.Random(seed)) for seed in range(count)]


def claims(hero):
    ideas = [find_idea(trait.name) for trait in hero.traits]
    ideas += [find_ability(ability.name) for ability in hero.abilities]
    return {claim for idea in ideas if idea for claim in idea.says}


def added_themes(hero):
    return {idea.theme for trait in hero.regular_traits if (idea := find_idea(trait.name))}


def assert_coherent(hero):
    archetype = find_idea(hero.archetype.name)
    assert hero.fray == archetype.fray
    assert added_themes(hero) <= {*archetype.themes, "anyone"}
    said = claims(hero)
    assert [claim for claim in said if claim[0] == "+" and f"-{claim[1:]}" in said] == []
    names = [part.name for part in (*hero.traits, *hero.abilities)]
    assert len(set(names)) == len(names)
    assert all(trait.positive or trait.negative for trait in hero.traits)
    for stat in ("hp", "ac"):
        assert sum(trait.marked_side(stat) == "positive" for trait in hero.traits) <= 2


def test_there_are_plenty_of_ideas_and_no_two_share_a_name():
    assert len(ARCHETYPES) >= 40
    assert len(TRAITS) >= 200
    assert all(find_idea(idea.name) is idea for idea in (*ARCHETYPES, *TRAITS))
    assert all(sum(idea.fray == fray for idea in ARCHETYPES) >= 8 for fray in FRAY_DIE)


def test_the_lists_refer_only_to_what_exists():
    themes = {idea.theme for idea in TRAITS} - {"anyone"}
    assert {theme for idea in ARCHETYPES for theme in idea.themes} == themes == set(THEME_WORDS)
    assert all(find_ability(name) for idea in ARCHETYPES for name in idea.abilities)
    said = {claim for idea in (*ARCHETYPES, *TRAITS, *ABILITIES) for claim in idea.says}
    assert said <= {sign + topic for topic in TOPICS for sign in "+-"}


def test_every_trait_idea_fits_the_standard_cap_and_is_marked_on_a_side_it_has():
    for idea in TRAITS:
        assert 0 < max(idea.positive, -idea.negative) <= 3, idea.name
        assert {idea.hp, idea.ac} <= {None, *idea.trait().sides}, idea.name


@given(rules=HOUSE_RULES, seed=SEED)
def test_a_random_hero_is_legal_and_coherent_under_any_house_rules(rules, seed):
    hero = random_hero(rules, random.Random(seed))
    assert (problems(hero), hero.rules) == ((), rules)
    assert do(hero, BeginPlay()).in_play
    assert hero.name and hero.description
    assert_coherent(hero)


@pytest.mark.parametrize("preset", PRESETS)
def test_under_a_preset_a_random_hero_is_complete_and_easy_to_play(preset):
    heroes = fillings(Hero(rules=PRESETS[preset]), 100)
    for hero in heroes:
        assert_coherent(hero)
        assert (budget(hero).left, len(hero.abilities)) == (0, 2)
        assert 4 <= len(hero.regular_traits) <= 12
        assert any(trait.negative for trait in hero.traits)
        assert 5 <= starting_hp(hero).total <= 12
        assert 3 <= armour_class(hero).total <= 9
        assert read_hero(write_hero(hero)).hero.title == hero.name
    assert len({hero.archetype.name for hero in heroes}) > 30


def test_the_same_seed_gives_the_same_hero():
    assert fillings(Hero(), 5) == fillings(Hero(), 5)


TYPED = ["huge +3 [hp]", "archer +1 [attack]", "blunt +2/-1", "frail -3 [hp]", "vast +9", "lame -7"]


@given(
    rules=HOUSE_RULES,
    seed=SEED,
    archetype=st.sampled_from([None, "pastry cook 2", "old wizard 5", "tomb robber 3"]),
    second=st.sampled_from([None, "sailor 0", "spy 2"]),
    lines=st.lists(st.sampled_from(TYPED), unique=True, max_size=3),
    fray=st.sampled_from([None, *FRAY_DIE]),
)
def test_filling_in_keeps_what_was_typed_and_breaks_no_rule(
    rules, seed, archetype, second, lines, fray
):
    typed = do(draft(*lines, archetype=archetype, second=second), AddAbility(name="Yodel"))
    typed = typed.replace(rules=rules, fray=fray, description="Mine.")
    hero = fill_in(typed, random.Random(seed))
    assert tuple(trait for trait in hero.traits if trait.id < typed.next_id) == typed.traits
    assert hero.abilities[:1] == typed.abilities
    assert (hero.name, hero.description, hero.rules) == ("Mira", "Mine.", rules)
    assert hero.fray == (fray or hero.fray) is not None
    before = {problem.code for problem in problems(typed)} - {"no_archetype"}
    assert {problem.code for problem in problems(hero)} <= before


def test_a_hero_in_play_is_not_filled_in():
    hero = playing()
    assert fill_in(hero, random.Random(0)) is hero


@pytest.mark.parametrize(
    ("archetype", "line", "never"),
    [
        ("wizard", "never learned to read -2", "+letters"),
        ("burglar", "scared of heights -1", "+heights"),
        ("soldier", "frail -2", "+health"),
        ("pirate", "loud +1", "-boats"),
        ("paladin", "loud +1", "-piety"),
    ],
)
def test_nothing_added_contradicts_what_was_typed(archetype, line, never):
    assert not any(never in claims(hero) for hero in fillings(draft(line, archetype=archetype)))


@pytest.mark.parametrize(
    ("archetype", "fray", "theme"),
    [
        ("witch", "magic user", "uncanny"),
        ("grim witch hunter", "cleric", "faith"),
        ("hunter", "fighter", "wild"),
        ("magic user", "magic user", "sorcery"),
        ("pastry cook", "thief", "craft"),
        ("giant", "fighter", "brawn"),
    ],
)
def test_a_typed_archetype_brings_its_class_and_its_kind_of_trait(archetype, fray, theme):
    for hero in fillings(draft(archetype=archetype), 10):
        assert hero.fray == fray
        assert theme in added_themes(hero)


def test_an_archetype_that_nothing_is_known_of_gets_traits_that_suit_anyone():
    for hero in fillings(draft(archetype="lamplighter"), 10):
        assert (added_themes(hero), budget(hero).left) == ({"anyone"}, 0)


def test_typed_traits_choose_the_archetype():
    for hero in fillings(draft("sneaky +2", "knife work +3", archetype=None), 10):
        assert "shadow" in find_idea(hero.archetype.name).themes
        assert hero.traits[0] == hero.archetype


def test_an_ability_is_not_added_under_its_other_name():
    typed = do(draft(archetype="assassin", abilities=5), AddAbility(name="Sneak attack"))
    assert all(a.name != "ambush" for hero in fillings(typed, 10) for a in hero.abilities)


def test_a_counterspell_comes_only_with_spells_to_spend():
    typed = draft(archetype="lamplighter").replace(fray="magic user")
    assert {hero.abilities[0].name for hero in fillings(typed, 10)} == {"spellcasting"}


def test_paging_shows_every_archetype():
    assert {idea for page in range(20) for idea in archetype_ideas(Hero(), page)} == {*ARCHETYPES}


def test_taking_an_idea_changes_only_its_place_on_the_page():
    hero = draft(archetype="tomb robber")
    first, *rest = trait_ideas(hero, 0)
    stand_in, *after = trait_ideas(hero.add(first.trait()), 0)
    assert (after, stand_in != first) == (rest, True)


def test_no_negative_is_offered_where_none_is_allowed():
    assert trait_ideas(draft(), 0)[-1].negative
    strict = draft(attribute_points=0)
    assert not any(idea.negative for page in range(60) for idea in trait_ideas(strict, page))
