"""From a whole text to its items, each with its line number and its key."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.notation.items import at_commas, cells, listed
from rules.notation.keys import key_named, take_key

_SECTIONS = {
    "archetype",
    "second_archetype",
    "trait",
    "flaws",
    "abilities",
    "condition",
    "description",
    "belongings",
}
_KEPT_WHOLE = {"name", "description", "ability", "everyday", "belongings"}
_MARKDOWN_HEADING = re.compile(r"\W{0,4}#++\s")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]*+")
_STAT = re.compile(r"(?:level|lvl|xp|hp|ac) ?[:=]? ?[-−–]?\d++(?: ?/ ?\d++)?", re.IGNORECASE)
_NAME_AND_LEVEL = re.compile(r"(.+)(?:, | \(| [-–—] )((?:level|lvl) \d++)\)?", re.IGNORECASE)


class Item(NamedTuple):
    """`text` and `rest`, the part after the key, are still sealed."""

    number: int
    text: str
    key: str | None
    rest: str
    heading: bool = False
    set_as_heading: bool = False


def items_of(text: str) -> list[Item]:
    lines = text.splitlines()
    items: list[Item] = []
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=False), start=1):
        found = cells(line)
        if _TABLE_RULE.fullmatch(below) and _is_table_header(found):
            items.append(Item(number, " | ".join(found), None, "", heading=True))
            continue
        if len(found) == 2 and key_named(found[0].rstrip(":")) and not take_key(found[1])[0]:
            found = [f"{found[0].rstrip(':')}: {found[1]}"]
        opens_unkeyed = found and not items and not take_key(found[0])[0]
        if opens_unkeyed and (both := _NAME_AND_LEVEL.fullmatch(found[0])):
            found[:1] = both.groups()
        for cell in found:
            items += _items(number, cell, bool(_MARKDOWN_HEADING.match(line)))
    return items


def _is_table_header(found: list[str]) -> bool:
    is_name_row = len(found) == 2 and key_named(found[0]) == "name" and found[1].lower() != "value"
    return bool(found) and not is_name_row and not re.search(r"[\d:]", "".join(found))


def _items(number: int, cell: str, set_as_heading: bool) -> Iterator[Item]:
    key, rest = take_key(cell)
    named = key_named(cell.rstrip(": "))
    if not rest or (not key and cell.endswith(":")):
        yield Item(number, cell, key, "", heading=True)
    elif named in _SECTIONS and (set_as_heading or cell[0].isupper()):
        yield Item(number, cell, named, "", heading=True)
    elif key in _KEPT_WHOLE:
        yield Item(number, cell, key, rest)
    elif key == "abilities":
        yield from (Item(number, piece, "ability", piece) for piece in at_commas(rest) or [rest])
    else:
        shared = key if key in {"trait", "flaws", "condition"} else None
        for piece in _pieces(cell):
            own, rest = take_key(piece)
            yield Item(number, piece, own or shared, rest, set_as_heading=set_as_heading)


def _pieces(cell: str) -> list[str]:
    """A row of figures such as `Level 3, HP 13, AC 7` splits, and so does a list of traits."""
    if not _STAT.sub("", cell).strip(" ,;."):
        return _STAT.findall(cell) or [cell]
    pieces = at_commas(cell)
    if pieces and all(take_key(piece)[0] for piece in pieces):
        return pieces
    pieces = listed(cell)
    if len(pieces) > 1 and key_named(pieces[0]):
        pieces[:2] = [", ".join(pieces[:2])]
    return pieces
