"""From a typed line to its items, with the decoration of notes and forum posts taken off."""

import re

from rules.notation.quoting import seal, unquote, unseal
from rules.notation.scores import BRACKETED, is_only_a_score

_INVISIBLE = re.compile("[\ufeff\u200b\u2060]")
_ESCAPE = re.compile(r"\\([-+*_#.|()\[\]])")
_BULLETS = re.compile(
    r"(?:[•◦▪▫‣⁃●○■□·>] ?|#++ |[*+] |[-–—](?!\d) ?|\d{1,3}[.)](?!\d) ?|\[[ xX]\] )*+"
)
_EMPHASIS = re.compile(r"[*_`]+")
_RULED_OFF = re.compile(r"[-–—=_*~`#|:+>• ]*")
_BAR = re.compile(r"(?<![^ ])\|(?![^ ])")
_LIST_COMMA = re.compile(rf"{BRACKETED}(?: ?\[[^\[\]]*+\])?,")
_LIST_PIECE = re.compile(r"(?:\([^()]*+\)|\[[^\[\]]*+\]|[^,])++")
_SINGLY_QUOTED = re.compile(r"'([^']*+)'|‘(.*)’")


def tidy(line: str) -> str:
    """The line with its quoted spans sealed, and single spaces and no decoration around them."""
    text = _undecorated(seal(line))
    typed = unseal(text)
    if singly := _SINGLY_QUOTED.fullmatch(typed):
        return _undecorated(seal(singly[1] or singly[2] or ""))
    inside = unquote(typed)
    return text if inside == typed else _undecorated(seal(inside))


def _undecorated(text: str) -> str:
    text = " ".join(_ESCAPE.sub(r"\1", _INVISIBLE.sub("", text)).split())
    if _RULED_OFF.fullmatch(text):
        return ""
    if sum(map(_is_emphasis, _EMPHASIS.finditer(text))) > 1:
        text = _EMPHASIS.sub(lambda run: "" if _is_emphasis(run) else run[0], text)
    text = " ".join(text.split())
    return _BULLETS.sub("", text, count=1).rstrip(",; ")


def _is_emphasis(run: re.Match[str]) -> bool:
    """Not inside a word, and not standing alone as a bullet does."""
    before = run.string[run.start() - 1] if run.start() else " "
    after = run.string[run.end() : run.end() + 1] or " "
    return not (before.isalnum() and after.isalnum()) and before + after != "  "


def cells(line: str) -> list[str]:
    """The tidy items between bars. A value in a cell of its own, as in a table, joins its name."""
    pieces = _BAR.split(text := tidy(line))
    if len(pieces) == 1:
        return [text] if text else []
    found: list[str] = []
    for cell in filter(None, (tidy(unseal(piece)) for piece in pieces)):
        if found and is_only_a_score(cell) and not found[-1].rstrip(")]")[-1:].isdigit():
            found[-1] += f" {cell}"
        else:
            found.append(cell)
    return found


def at_commas(text: str) -> list[str]:
    """The pieces between the commas that are outside brackets."""
    pieces = (piece.strip().removeprefix("and ") for piece in _LIST_PIECE.findall(text))
    return [piece for piece in pieces if piece]


def listed(text: str) -> list[str]:
    """The members of `wiry (2), shy, lame (-1)`; any other text is a list of one."""
    return at_commas(text) if _LIST_COMMA.search(text) else [text]
