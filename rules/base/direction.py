"""Keeping one text's writing direction from running on into the text beside it."""

import re

_CLOSED_BY = dict.fromkeys("\u202a\u202b\u202d\u202e", "\u202c") | dict.fromkeys(
    "\u2066\u2067\u2068", "\u2069"
)
_CONTROL = re.compile("[\u202a-\u202e\u2066-\u2069]")


def without_loose_direction(text: str) -> str:
    """Drops each override, embedding or isolate that is not closed, and each stray closer.

    Pairs stay, as do the marks and joiners that right-to-left text and emoji need.
    """
    if text.isascii() or not _CONTROL.search(text):
        return text
    return "\n".join(map(_with_pairs_only, text.split("\n")))


def _with_pairs_only(line: str) -> str:
    opened: list[int] = []
    paired: set[int] = set()
    for control in _CONTROL.finditer(line):
        if control[0] in _CLOSED_BY:
            opened.append(control.start())
        elif opened and _CLOSED_BY[line[opened[-1]]] == control[0]:
            paired |= {opened.pop(), control.start()}
    return _CONTROL.sub(lambda control: control[0] if control.start() in paired else "", line)
