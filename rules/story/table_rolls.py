"""Rolls on the tables that come with the game."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rules.actions import Outcome, StoryRoll
from rules.dice import Dice
from rules.dice.throws import Roll
from rules.events import PersonRolled
from rules.hero import Hero
from rules.tables import ours
from rules.tables.table import Table

OurTable = Literal["spark", "person", "place", "twist", "how_much"]


class Recipe(NamedTuple):
    """Each of the `parts` is rolled in turn, and fills its place in `result` or `detail`."""

    name: str
    use: str
    parts: Mapping[str, Table]
    result: str
    detail: str = ""


OUR_TABLES: Mapping[OurTable, Recipe] = {
    "spark": Recipe(
        "Spark",
        "Two words to read as you like",
        {"deed": ours.DEEDS, "thing": ours.THINGS},
        "{deed} · {thing}",
    ),
    "person": Recipe(
        "Person",
        "Name, trade, manner and want",
        {
            "name": ours.GIVEN_NAMES,
            "byname": ours.BYNAMES,
            "trade": ours.TRADES,
            "manner": ours.MANNERS,
            "want": ours.WANTS,
        },
        "{name} {byname}",
        "{trade}; {manner}. Wants {want}.",
    ),
    "place": Recipe(
        "Place",
        "Somewhere, and what is odd there",
        {"place": ours.PLACES, "feature": ours.FEATURES},
        "{place}, {feature}",
    ),
    "twist": Recipe("Twist", "When all goes too smoothly", {"twist": ours.TWISTS}, "{twist}"),
    "how_much": Recipe(
        "How much", "Or how many, or how far", {"amount": ours.HOW_MUCH}, "{amount}"
    ),
}


class RollTable(StoryRoll):
    """Roll on one of the game's tables. The result is the roll's `outcome`.

    For a person that is the name, and the entry's `detail` has their trade, manner and want.
    """

    table: OurTable = "spark"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        recipe = OUR_TABLES[self.table]
        rolls = {
            part: table.look_up(dice, f"{recipe.name} ({part})")
            for part, table in recipe.parts.items()
        }
        words = {part: roll.outcome for part, roll in rolls.items()}
        result, detail = (_filled(text, words) for text in (recipe.result, recipe.detail))
        faces, sides = zip(*(die for roll in rolls.values() for die in roll.dice), strict=True)
        roll = Roll(
            label=recipe.name,
            sides=max(sides),
            faces=faces,
            mixed_sides=sides if len(set(sides)) > 1 else (),
            outcome=result,
        )
        events = (PersonRolled(name=result, note=detail),) if self.table == "person" else ()
        return Outcome(hero, recipe.name, detail, (roll,), events)


def _filled(pattern: str, words: Mapping[str, str]) -> str:
    text = pattern.format_map(words)
    return text[:1].upper() + text[1:]
