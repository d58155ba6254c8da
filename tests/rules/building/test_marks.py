import random
from itertools import product

import pytest

from rules.actions import perform
from rules.building.marks import SetMarks, figure, marks_giving
from rules.dice import RandomDice
from rules.hero import Arrival, Hero
from rules.notation import read_hero
from rules.parts.traits import STATS, Trait
from rules.refusals import Refusal


@pytest.mark.parametrize("stat", STATS)
@pytest.mark.parametrize("seed", range(8))
def test_marks_are_offered_for_just_the_figures_that_some_marks_give(seed, stat):
    chance = random.Random(seed)
    hero = Hero(arrival=chance.choice([None, Arrival(level=3, max_hp=20)]))
    for name in "abcd":
        values = {"positive": chance.randint(0, 4), "negative": -chance.randint(0, 3)}
        hero = hero.add(Trait(id=0, name=name, **values))
    possible = set()
    for sides in product(*((None, *trait.sides) for trait in hero.traits)):
        traits = (t.replace(**{stat: side}) for t, side in zip(hero.traits, sides, strict=True))
        possible.add(figure(hero.replace(traits=tuple(traits)), stat))
    for wanted in range(-2, 40):
        given = {figure(offer.marked(hero), stat) for offer in marks_giving(hero, stat, wanted)}
        assert given == {wanted} & possible


def test_the_marks_that_a_hero_has_are_kept_where_they_can_be():
    hero = read_hero("Name: Cole\nhuge +4\ntough +3 [hp]\nwiry +1").hero
    assert [offer.words(hero) for offer in marks_giving(hero, "hp", 10)] == ["tough +3 and wiry +1"]


def test_a_side_that_a_trait_lacks_is_refused():
    hero = read_hero("Name: Cole\ntough +3").hero
    with pytest.raises(Refusal, match="no negative side"):
        perform(hero, SetMarks(stat="hp", negative=(1,)), RandomDice())
