"""The hero that the home page shows to a newcomer. The rules work out her numbers."""

from functools import cache

from rules.actions import perform
from rules.building.creation import BeginPlay
from rules.hero import Hero
from rules.notation import read_hero

_TEXT = """
Name: Odile Fenn
Fray: thief
Archetype: Bell-tower burglar +4
Light as a rumour +3 [ac]
Has fallen off worse +2 [hp]
Hears a lock think +3
Charming, never on time +2/-1
Cannot leave a dare alone -2
"""


@cache
def example_hero() -> Hero:
    return perform(read_hero(_TEXT).hero, BeginPlay()).hero
