"""Heroes and foes for the tests of fights."""

import random
from functools import reduce

from rules.fights.attacks import Hand, RollAttack
from rules.fights.stat_lines import read_foes
from rules.hero import Condition
from rules.parts.companions import Companion
from rules.parts.foes import Fight
from rules.parts.picks import Pick
from tests.rules.heroes import named, playing


def foes(*lines):
    return reduce(Fight.joined_by, read_foes("\n".join(lines)), Fight())


def veteran(*lines, hp=9, ac=5, level=1, **fields):
    """Attack bonus +3, with `strong +2` to pick, and a d6 for the Fray die."""
    hero = playing("strong +2", *lines, archetype="thief +3", starting_points=30)
    mail = Condition(id=0, name="warded", value=9 - ac, ac=True)
    levels = (hero.levels[0].replace(number=level, hp=hp),)
    return hero.add(mail).replace(levels=levels, hp=hp, **fields)


def accompanied(hero, *lines):
    for line in lines:
        ((_, kind),) = read_foes(line)
        hero = hero.add(Companion(id=0, kind=kind, left=kind.hd))
    return hero


def sword(hero, dice="d8"):
    """The fields of an attack at net +5, for that die + 2."""
    return {"picks": (Pick(part=named(hero, "strong").id),), "main": Hand(dice=dice)}


def plan(hero, dice="d8", **fields):
    return RollAttack(**sword(hero, dice), **fields)


def mixed_foes(seed, kinds, each=1, most_hd=6):
    chance = random.Random(seed)
    return foes(
        *(
            f"{each} k{kind} HD {chance.randint(1, most_hd)}, AC {chance.randint(2, 9)}, "
            f"{chance.randint(1, 2)} x d{chance.choice((4, 6, 8))}"
            for kind in range(kinds)
        )
    )
