"""The Fray class, its die, and the class that an archetype's words suggest."""

import re
from typing import Annotated, Literal

from pydantic import Field

from rules.base import limits

FrayClass = Literal["thief", "cleric", "fighter", "magic user"]
FraySides = Annotated[int, Field(ge=2, le=limits.SIDES)]
# Foes whose HD are at most the hero's level, or any foe.
FrayReach = Literal["level", "any"]

FRAY_DIE: dict[FrayClass, int] = {"thief": 6, "cleric": 6, "fighter": 8, "magic user": 4}
USUAL_FRAY_SIDES = (4, 6, 8, 10, 12)

_CLASS_WORDS: dict[FrayClass, tuple[str, ...]] = {
    "thief": ("thief", "skilled", "expert", "rogue", "pilot"),
    "cleric": ("cleric", "well rounded", "fighter with a little magic", "healer"),
    "fighter": ("fighter", "barbarian", "soldier"),
    "magic user": ("magic user", "mage", "psychic", "wild talent"),
}


def suggest_class(archetype: str) -> FrayClass | None:
    """The class whose longest phrase appears in the archetype as whole words.

    >>> suggest_class("A fighter with a little magic")
    'cleric'
    """
    words = " " + " ".join(re.findall(r"\w+", archetype.casefold())) + " "
    matches = [
        (len(phrase), fray)
        for fray, phrases in _CLASS_WORDS.items()
        for phrase in phrases
        if f" {phrase} " in words
    ]
    return max(matches)[1] if matches else None
