"""Heroes as typed text: one reader for fields, pasted heroes and files, and its writer.

`text` takes off the markup and cuts the rows into entries under their headings. `heroes.roles`
decides what each entry is, and `heroes.adding` gives it to the hero. Fields use the same steps.
"""

from rules.notation.fields import read_conditions, read_trait, read_trait_field
from rules.notation.gear.items import read_items, write_item
from rules.notation.heroes.reader import read_hero
from rules.notation.heroes.reading import Reading, ReadLine
from rules.notation.heroes.writer import write_hero
from rules.notation.lines.pools import read_pool, write_pool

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
