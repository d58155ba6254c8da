"""If two heroes differ, the comparison says something. Every field is tried, even a new one."""

from itertools import product
from types import NoneType
from typing import Literal, get_args, get_origin

from rules.base.values import Value
from rules.growth.advancement import ChangeXp
from rules.hero import Ability, Arrival, Condition, Foe, Hero, Pool
from rules.parts.companions import Companion
from rules.parts.ending import Ending
from rules.parts.foes import FoeKind
from rules.parts.items import Effect, Item
from rules.parts.magic import Casting, LastSaves, Power, Specialty
from rules.parts.picks import Pick
from rules.parts.road import Area, Food
from rules.parts.tracks import Track
from rules.sheet.comparison import differences, in_sentences
from rules.story.sessions import earned_level
from tests.rules.fights.fighters import foes
from tests.rules.heroes import do, levelled, on, playing

# It only counts the ids given out, so it rises when something comes and goes again.
NOT_OF_THE_HERO = {"next_id"}


def full_hero():
    """Has one of everything."""
    hero, picks = playing("wiry +2 [hp]", "blunt +1/-1"), (Pick(part=1),)
    hero = levelled(hero, on(hero, "wiry"))
    for part in (
        Ability(id=0, name="turn undead"),
        Condition(id=0, name="torch", value=2, track=Track(kind="light", picks=picks)),
        Item(id=0, name="arrows", quantity=20, effect=Effect(value=1), description="Secret"),
        Item(id=0, name="chain", kind="armour", ac=5, effect=Effect(value=-1)),
        Pool(id=0, name="spells", maximum=3, current=2, traits=(1,)),
        Power(id=0, name="surge", pool=1, trait=1),
        Specialty(id=0, name="healing"),
        Companion(id=0, kind=FoeKind(name="Bran", hd=3, ac=7, bonus=2, morale=8), left=2),
    ):
        hero = hero.add(part)
    hero = hero.replace(casting=Casting(trait=1, specialty=1), last_saves=LastSaves(dc=11))
    food = Food(rations=3, area=Area(dc=9, attempts=2), picks=picks, forage_picks=picks)
    hero = hero.replace(ending=Ending(fate="died", how="Drowned"))
    fight = foes("2 imps HD 2, AC 7, ML 7").fought_by([hero.companions[0].id])
    return hero.replace(arrival=Arrival(), foe=Foe(hd=3, ac=7, left=2), food=food, fight=fight)


def others(value, annotation, path):
    """Values that differ from this one in one place, each with the path to that place."""
    kinds = (annotation, *get_args(annotation))
    choices = [one for kind in kinds if get_origin(kind) is Literal for one in get_args(kind)]
    if value is not None and NoneType in kinds:
        yield path, None
    if isinstance(value, Value):
        for name, field in type(value).model_fields.items():
            for place, other in others(getattr(value, name), field.annotation, f"{path}.{name}"):
                yield place, value.replace(**{name: other})
    elif isinstance(value, tuple):
        assert value, f"Give the full hero some {path}."
        yield path, value[:-1]
        yield from [(path, value[::-1])] if value != value[::-1] else []
        for at, part in enumerate(value):
            for place, other in others(part, type(part), f"{path}.{at}"):
                yield place, (*value[:at], other, *value[at + 1 :])
    elif choices:
        yield from ((path, choice) for choice in choices if choice != value)
    elif path.endswith("xp_track"):
        yield from ((path, track) for track in ("none", "2, 6"))
    elif isinstance(value, bool):
        yield path, not value
    elif isinstance(value, str):
        yield path, f"{value} Secret" if path.endswith(("description", "reason")) else f"{value}x"
    else:
        is_number = isinstance(value, int) or int in (*kinds, *get_args(kinds[1]))
        assert is_number, f"Give the full hero a value for {path}."
        yield path, (value or 0) + (100 if path.endswith(".id") else 1)


def variants(hero):
    found = list(others(hero, type(hero), "hero"))
    assert {path.split(".")[1] for path, _ in found} == set(type(hero).model_fields)
    return [(path, other) for path, other in found if path.split(".")[1] not in NOT_OF_THE_HERO]


def unsaid(hero):
    return {
        path
        for path, other in variants(hero)
        for pair in ((hero, other), (other, hero))
        if not differences(*pair) or not list(in_sentences(*pair))
    }


def test_any_one_difference_is_told():
    assert unsaid(full_hero()) == set()


def test_a_field_that_the_comparison_lacks_is_found_out():
    class Famous(Hero):
        fame: int = 0

    assert unsaid(Famous(**dict(full_hero()))) == {"hero.fame"}


def test_two_heroes_are_told_apart_just_when_they_differ():
    heroes = [other for _, other in variants(full_hero())][::6]
    for one, other in product(heroes, repeat=2):
        assert bool(differences(one, other)) == (one != other)


def test_private_text_is_never_quoted():
    hero = full_hero()
    for _, other in variants(hero):
        assert "Secret" not in str([*differences(hero, other), *in_sentences(hero, other)])


def test_supplies_are_told_by_their_numbers():
    hero = full_hero()
    (arrows, chain), (spells,) = hero.items, hero.pools
    later = hero.put(arrows.replace(quantity=14)).put(chain.replace(in_use=True))
    later = later.put(spells.replace(current=0)).replace(food=hero.food.replace(rations=2))
    assert list(in_sentences(hero, later)) == [
        "AC 9 → 5.",
        "Rations 3 → 2.",
        "Pools changed: spells 2/3 → 0/3.",
        "Gear changed: arrows ×20 → ×14; chain ×1 [AC 5, light] → ×1 [AC 5, light, worn].",
    ]
    noted = hero.put(arrows.replace(description="Fletched"))
    assert list(in_sentences(hero, noted)) == ["Gear changed: arrows (notes)."]


def test_a_level_is_earned_once():
    hero = playing()
    due = do(hero, ChangeXp(amount=2))
    assert earned_level(hero, due) == 2
    assert earned_level(due, do(due, ChangeXp(amount=1))) is None
