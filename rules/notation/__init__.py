"""Heroes as typed text: one reader for fields, pasted heroes and files, and its writer."""

from rules.notation.fields import read_condition, read_trait, read_traits, read_two_weapons
from rules.notation.reader import read_hero
from rules.notation.reading import Reading, ReadLine
from rules.notation.writer import write_hero

__all__ = [
    "ReadLine",
    "Reading",
    "read_condition",
    "read_hero",
    "read_trait",
    "read_traits",
    "read_two_weapons",
    "write_hero",
]
