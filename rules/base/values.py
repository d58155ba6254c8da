"""The frozen base of every game value, and the field types that they share."""

import re
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from rules.base import limits
from rules.base.direction import without_loose_direction

MINUS = "−"
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


class Value(BaseModel):
    """Immutable, hashable, and strict about unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", revalidate_instances="never")

    def replace(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


def without_control_characters(text: object) -> object:
    """For a text whose tabs and blank lines matter."""
    if not isinstance(text, str):
        return text
    return "\n".join(_CONTROL_CHARACTERS.sub("", text).splitlines())


def _as_paragraphs(text: object) -> object:
    if not isinstance(text, str):
        return text
    return "\n".join(_CONTROL_CHARACTERS.sub("", text).splitlines()).strip()


def _as_one_line(text: object) -> object:
    if not isinstance(text, str):
        return text
    line = " ".join(_CONTROL_CHARACTERS.sub("", text).split())
    # A stored name may be nothing but such controls, and must still load.
    return " ".join(without_loose_direction(line).split()) or line


Line = Annotated[
    str, StringConstraints(max_length=limits.NAME_LENGTH), BeforeValidator(_as_one_line)
]
Name = Annotated[
    str,
    StringConstraints(min_length=1, max_length=limits.NAME_LENGTH),
    BeforeValidator(_as_one_line),
]
LongLine = Annotated[
    str, StringConstraints(max_length=limits.TRAIT_NOTE_LENGTH), BeforeValidator(_as_one_line)
]
Prose = Annotated[
    str, StringConstraints(max_length=limits.NOTE_LENGTH), BeforeValidator(_as_paragraphs)
]
PartId = Annotated[int, Field(ge=0, le=2**31 - 1)]
Score = Annotated[int, Field(ge=-limits.VALUE, le=limits.VALUE)]
Points = Annotated[int, Field(ge=0, le=limits.VALUE)]
Count = Annotated[int, Field(ge=0, le=limits.COUNT)]
Change = Annotated[int, Field(ge=-limits.COUNT, le=limits.COUNT)]
LevelNumber = Annotated[int, Field(ge=1, le=limits.LEVEL)]
_Item = TypeVar("_Item")
# Checking stops at the first bad item, since a million complaints would fill the memory.
Several = Annotated[tuple[_Item, ...], Field(fail_fast=True)]


class Part(Value):
    """A piece of a hero, with an id that is local to that hero and survives an import."""

    id: PartId


def number(value: int) -> str:
    """`3`, or `−3` with a true minus sign."""
    return str(value).replace("-", MINUS)


def signed(value: int) -> str:
    """`+3`, `0` or `−3`."""
    return f"+{value}" if value > 0 else number(value)


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 point`, `2 points`."""
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"
