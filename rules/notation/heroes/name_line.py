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
    place = next((at for at, entry in enumerate(entries) if entry.key == "name"), top)
    first, others = entries[place], entries[place + 1 :]
    headed = first.heading or first.section.key or any(one.section.key == "name" for one in others)
    if headed or first.key not in {None, "name"}:
        return entries
    found = _NAME_AND_CALLING.fullmatch(first.rest)
    # Among others of its shape, `Lore: Undead 2` or `Keen Eyes 3` is one trait of a list.
    alone = _shape(first.text) not in {None, *(_shape(one.text) for one in others if not one.key)}
    alone &= bool(found or others)
    like = found and first.text[0].isupper()
    if found and first.key:
        doubt = f"is all read as the name, with “{found['calling']} {found['value']}” in it."
        cut = [first._replace(doubt=doubt)]
    elif first.key or first.bulleted or first.doubt or not (alone or like):
        cut = [first]
    elif found and alone and _is_a_calling(found["calling"]):
        name, _, calling, value = found.groups()
        level = f"is not read as a level. If it is one, add “Level: {int(value)}”."
        words = f"{calling} {value}"
        cut = [
            first._replace(text=name, key="name", rest=name, note="", doubt="is read as the name."),
            first._replace(text=words, key="class", rest=words, doubt=level * value.isdecimal()),
        ]
    else:
        cut = [first._replace(doubt="is not read as a name. If it is one, put “Name:” in front.")]
    return [*entries[:place], *cut, *others]


def _is_a_calling(words: str) -> bool:
    return (words[0].isupper() or words.endswith(tuple(FRAY_DIE))) and not names_quick_death(words)


def _shape(text: str) -> str | int | None:
    """The mark after what may be a name, or else whether that has one word or more."""
    if text[:1].isupper() and (found := _NAME_AND_CALLING.fullmatch(text)):
        return found["mark"]
    words = found["name"].split() if (found := _NAME_AND_NUMBER.fullmatch(text)) else []
    return min(len(words), 2) if words and text[0].isupper() and words[-1][0].isupper() else None
