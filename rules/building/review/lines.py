"""A line under review: its role, and what it held in the roles that it has left."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, get_args

from rules.base.values import Part, Value
from rules.hero import PART_LISTS, Hero
from rules.notation.heroes.reading import ReadLine
from rules.notation.lines.facts import FACTS, read_fact
from rules.notation.phrases.quoting import seal
from rules.refusals import Refusal

# `other` is whatever else the reader took a line for, such as HP, a pool or a heading.
Role = Literal["name", "archetype", "trait", "flaw", "ability", "gear", "note", "other"]
ROLES: tuple[Role, ...] = get_args(Role)
TRAIT_ROLES: tuple[Role, ...] = ("archetype", "trait", "flaw")


class HeldPart(Value):
    """A part, with the hero's list that had it and its place there."""

    field: str
    place: int
    part: dict[str, Any]


class SetAside(Value):
    """What a line held when it left a role, with the player's changes."""

    line: ReadLine
    parts: tuple[HeldPart, ...] = ()
    facts: dict[str, Any] = {}
    # The ids of a pool and the ability whose uses it counted, where either is among the parts.
    counters: tuple[tuple[int, int], ...] = ()
    description_place: int = 0


class Line(ReadLine):
    """`doubted` stays true once there was a remark, so that a line keeps its place when mended."""

    doubted: bool = False
    # The player has said that the reading is right.
    settled: bool = False
    set_aside: tuple[SetAside, ...] = ()
    replaced_name: str = ""

    def as_read(self) -> ReadLine:
        return ReadLine(**{field: getattr(self, field) for field in ReadLine.model_fields})

    def reading(self, read: ReadLine) -> "Line":
        return self.replace(**dict(read))


def role_of(line: ReadLine) -> Role:
    return "name" if "name" in line.gains.facts else line.read_as or "other"


def parts_of(hero: Hero, line: ReadLine) -> list[Part]:
    """Those of the line's parts that the hero still has."""
    ids = line.gains.parts
    return [part for field in PART_LISTS for part in getattr(hero, field) if part.id in ids]


def fact_of(line: ReadLine) -> tuple[str | None, Mapping[str, Any]]:
    """The key of the fact that a line states, and its fields as the text has them."""
    # The words of a few lines, such as `Rations: 3`, include their key.
    words = name_in(line) if role_of(line) == "name" else line.words.rpartition(":")[2].strip()
    for key in FACTS if line.gains.facts else ():
        with suppress(Refusal):
            fields = read_fact(key, seal(words)).fields
            if set(fields) == set(line.gains.facts):
                return key, fields
    return None, {}


def words_of(line: ReadLine) -> str:
    """The line without its key, unless the key is all that names it, as in `Turn: +2`."""
    named = any(map(str.isalpha, re.sub(r"\b\d*[dD]\d+\b", "", line.words)))
    return (line.words if named else line.text.removesuffix(f" – {line.note}")).rstrip(": ")


def name_in(line: ReadLine) -> str:
    return line.words or line.text
