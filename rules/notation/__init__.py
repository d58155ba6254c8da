"""Heroes as typed text: one reader for fields, pasted heroes and files, and its writer."""

from rules.notation.fields import read_conditions, read_trait, read_trait_field
from rules.notation.item_lines import read_items, write_item
from rules.notation.pool_lines import read_pool, write_pool
from rules.notation.reader import read_hero
from rules.notation.reading import Reading, ReadLine
from rules.notation.writer import write_hero

__all__ = [
    "ReadLine",
    "Reading",
    "read_conditions",
    "read_hero",
    "read_items",
    "read_pool",
    "read_trait",
    "read_trait_field",
    "write_hero",
    "write_item",
    "write_pool",
]
