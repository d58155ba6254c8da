"""What comes of reading a typed hero."""

from typing import Literal

from rules.base.values import Value
from rules.hero import Hero

Choice = Literal["trait", "flaw", "archetype", "ability", "gear", "note"]


class Gains(Value):
    """What a line gave the hero, so that it can be taken back."""

    parts: tuple[int, ...] = ()
    facts: tuple[str, ...] = ()
    coin: int = 0
    rations: int = 0
    description: str = ""


class ReadLine(Value):
    """One item and how it was taken. Items that shared a line share its number.

    `words` are the text without its key, `note` is what stood beside or below it, and `kept` is
    what it put in the notes.
    """

    number: int
    text: str
    meaning: str
    remark: str = ""
    understood: bool = True
    read_as: Choice | None = None
    words: str = ""
    note: str = ""
    kept: str = ""
    gains: Gains = Gains()


class Reading(Value):
    """`hero` is always a draft. `notes` holds what was not understood."""

    hero: Hero
    lines: tuple[ReadLine, ...]
    remarks: tuple[str, ...]
    notes: str
