"""A first line that may hold more than the name, as `Kira — Rogue 3` and `Kira Voss 3` do."""

import re

from rules.notation.lines.traits import names_quick_death
from rules.notation.text.layout import Entry
from rules.parts.fray import FRAY_DIE

_WORDS = r"[^\W\d]++(?:[ '’.-]{1,2}+[^\W\d]++){0,4}+"
_NAME_AND_CALLING = re.compile(
    rf"(?P<name>{_WORDS})(?P<mark> [-–—] |[–—]|[,:] | \()"
    rf"(?P<calling>{_WORDS}) (?P<value>\+?\d\d?)\)?"
)
_NAME_AND_NUMBER = re.compile(rf"(?P<name>{_WORDS})(?: [-–—]|[,:])? \(?\d\d?\)?")


def with_name_line(entries: list[Entry]) -> list[Entry]:
    """The entries, with such a line cut in two. If it may as well be one thing, it gets a doubt."""
    top = next((at for at, entry in enumerate(entries) if not entry.heading), 0)
    place = next((at for at, entry in enumerate(entries) if _gives_the_name(entry)), top)
    first, others = entries[place], entries[place + 1 :]
    if first.key not in {None, "name"} or first.section.key or first.heading:
        return entries
    if not (found := _NAME_AND_CALLING.fullmatch(first.rest)):
        return [*entries[:place], _doubting_a_name(first, others), *others]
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


def _doubting_a_name(first: Entry, others: list[Entry]) -> Entry:
    """Capitals are the only sign, so they must set the line apart from the traits below it."""
    found = _NAME_AND_NUMBER.fullmatch(first.text)
    if not found or first.key or first.bulleted or first.doubt or not others:
        return first
    capitals = _capitals(found["name"])
    traits = (_NAME_AND_NUMBER.match(other.text) for other in others if not other.key)
    if not capitals or any(like and _capitals(like["name"]) >= capitals for like in traits):
        return first
    return first._replace(doubt="is not read as a name. If it is one, put “Name:” in front.")


def _capitals(words: str) -> int:
    """2 for `Kira of Voss`, 1 for `Kira`, and 0 for `Keen eyes`."""
    each = words.split()
    return min(len(each), 2) if each[0][0].isupper() and each[-1][0].isupper() else 0


def _gives_the_name(entry: Entry) -> bool:
    return (entry.key or entry.section.key) == "name"
