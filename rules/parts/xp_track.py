"""The XP at which each level is due: `usual`, `none`, or a list from level 2, as `2, 6, 12`."""

import re
from itertools import pairwise
from typing import Annotated

from pydantic import BeforeValidator, Field

from rules.base import limits
from rules.base.typed import unreadable

XP_FOR_LEVEL_TWO = 2
_NAMED = ("usual", "none")
_FIGURE = re.compile(r"[0-9]{1,20}")


def read_track(given: object) -> str:
    """The track in its one spelling. A list of numbers will do in place of the text."""
    text = " ".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
    words: list[str] = re.findall(r"[^\s,;/]+", text.lower().removesuffix("…").rstrip("."))
    if len(words) == 1 and words[0] in _NAMED:
        return words[0]
    if not words or not all(map(_FIGURE.fullmatch, words)):
        raise unreadable("must be usual, none, or whole numbers such as 2, 6, 12")
    totals = [int(word) for word in words]
    if any(later <= earlier for earlier, later in pairwise([0, *totals])):
        raise unreadable("must rise from 0 with each level, as in 2, 6, 12")
    if totals[-1] > limits.COUNT:
        raise unreadable(f"cannot go above {limits.COUNT:,}")
    if len(totals) >= limits.LEVEL:
        raise unreadable(f"cannot go past level {limits.LEVEL}")
    return ", ".join(map(str, totals))


XpTrack = Annotated[
    str,
    BeforeValidator(read_track),
    Field(description="`usual`, `none`, or the XP for levels 2, 3 and so on, as in `2, 6, 12`."),
]


def xp_for(track: str, level: int) -> int | None:
    """The total at which a level from 2 up is due, if it ever is."""
    if track == "none" or level > limits.LEVEL:
        return None
    if track == "usual":
        return sum(range(XP_FOR_LEVEL_TWO, XP_FOR_LEVEL_TWO + level - 1))
    totals = [0, *map(int, track.split(","))]
    if level <= len(totals):
        return totals[level - 1]
    return totals[-1] + (level - len(totals)) * (totals[-1] - totals[-2])
