"""What comes of reading a typed hero."""

from rules.base.values import Value
from rules.hero import Hero


class ReadLine(Value):
    """One item and how it was taken. Items that shared a line share its number."""

    number: int
    text: str
    meaning: str
    remark: str = ""
    understood: bool = True


class Reading(Value):
    """`hero` is always a draft. `notes` holds the lines that were not understood."""

    hero: Hero
    lines: tuple[ReadLine, ...]
    remarks: tuple[str, ...]
    notes: str
