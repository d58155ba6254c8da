"""A first line that holds a calling as well as the name, as `Kira — Rogue 3` does."""

import re

from rules.notation.layout import Entry
from rules.notation.parts import names_quick_death
from rules.parts.fray import FRAY_DIE

_WORDS = r"[^\W\d]++(?:[ '’.-]{1,2}+[^\W\d]++){0,4}+"
_NAME_AND_CALLING = re.compile(
    rf"(?P<name>{_WORDS})(?P<mark> [-–—] |[–—]|[,:] | \()"
    rf"(?P<calling>{_WORDS}) (?P<value>\+?\d\d?)\)?"
)


def with_name_line(entries: list[Entry]) -> list[Entry]:
    """The entries, with such a line cut in two. If it may as well be one thing, it gets a doubt."""
    top = next((at for at, entry in enumerate(entries) if not entry.heading), 0)
    place = next((at for at, entry in enumerate(entries) if _gives_the_name(entry)), top)
    first, others = entries[place], entries[place + 1 :]
    found = _NAME_AND_CALLING.fullmatch(first.rest)
    if not found or first.key not in {None, "name"} or first.section.key or first.heading:
        return entries
    name, mark, calling, value = found.groups()
    if not name[0].isupper() or names_quick_death(calling):
        return entries
    is_calling = calling[0].isupper() or calling.endswith(tuple(FRAY_DIE))
    # Among others of its shape, `Lore: Undead 2` is one trait of a list.
    is_alone = not any(
        (like := _NAME_AND_CALLING.fullmatch(other.text)) and like["mark"] == mark and not other.key
        for other in others
    )
    if first.key:
        cut = [first._replace(doubt=f"is all read as the name, with “{calling} {value}” in it.")]
    elif is_calling and is_alone and not first.bulleted:
        level = f"is not read as a level. If it is one, add “Level: {int(value)}”."
        words = f"{calling} {value}"
        cut = [
            first._replace(text=name, key="name", rest=name, note="", doubt="is read as the name."),
            first._replace(text=words, key="class", rest=words, doubt=level * value.isdecimal()),
        ]
    elif mark == " (":
        return entries
    else:
        cut = [first._replace(doubt=f"is read as one trait. If {name} is the hero, add “Name:”.")]
    return [*entries[:place], *cut, *others]


def _gives_the_name(entry: Entry) -> bool:
    return (entry.key or entry.section.key) == "name"
