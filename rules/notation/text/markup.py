"""The decoration of notes apps, Word, Markdown and forums, taken off a line."""

import re

from rules.base.tags import FORUM_BULLET, FORUM_TAG
from rules.notation.phrases.quoting import seal, unquote, unseal

_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad]")
_ESCAPE = re.compile(r"\\([-+*_#.|()\[\]])")
# Arrows, shapes, boxes, dingbats, emoji, and the private letters that Word's bullets paste as.
_SYMBOL = "[•‣⁃·∙»§\u2190-\u21ff\u25a0-\u27bf\u2b00-\u2bff\uf000-\uf8ff\U0001f300-\U0001faff]"
BULLETS = re.compile(
    rf"(?:{_SYMBOL}[\ufe0f\u200d]?\s*+|>\s*+|#++\s++|[*+]\s++|[-–—](?!\d)\s*+"
    r"|\d{1,3}[.)](?!\d)\s*+|[a-z]\)\s++|(?:o|Ø|ü|[a-z]\.|[ivx]{1,4}\.)(?:\t|\s\s)\s*+"
    r"|(?:\[[-+ xX]?\]|\([-+]\))\s++)*+"
)
_EMPHASIS = re.compile(r"[*_`]+")
_RULED_OFF = re.compile(r"[-–—=_*~`#|:+>•\u2500-\u257f ]*")
_FRAMED = re.compile(r"([-=~#\u2500-\u257f])\1++ ?(.*[^-=~#\u2500-\u257f ]) ?\1{2,}")
_LEADER = re.compile(r"(?<![._…]) ?(?:\.{3,}+|_{3,}+|…{2,}+) ?(?=[-+−–]?\d)")
# A notes app's link, highlight and field: `[[wiry]]`, `==wiry==` and `Archetype:: scout`.
_WIKI = re.compile(r"\[\[([^\[\]]++)\]\]|(?<!=)==([^=]++)==(?!=)|(?<=[^:]:):(?= )")
_SINGLY_QUOTED = re.compile(r"'([^']*+)'|‘(.*)’")


def untagged(sealed: str) -> str:
    """Without a forum's tags and the characters that cannot be seen."""
    text = FORUM_TAG.sub("", _INVISIBLE.sub("", sealed))
    first, *others = FORUM_BULLET.split(text)
    return " | ".join(filter(str.strip, [first, *(f"• {other}" for other in others)]))


def tidy(line: str) -> str:
    """The line with its quoted spans sealed, and single spaces and no decoration around them."""
    text = _undecorated(seal(line))
    typed = unseal(text)
    if singly := _SINGLY_QUOTED.fullmatch(typed):
        return _undecorated(seal(singly[1] or singly[2] or ""))
    inside = unquote(typed)
    return text if inside == typed else _undecorated(seal(inside))


def unframed(text: str) -> str:
    """The words of `== Traits ==`; any other text as it is."""
    return framed[2] if (framed := _FRAMED.fullmatch(text)) else text


def _undecorated(text: str) -> str:
    text = " ".join(_ESCAPE.sub(r"\1", untagged(text)).split())
    if _RULED_OFF.fullmatch(text):
        return ""
    text = _LEADER.sub(": ", _WIKI.sub(r"\1\2", unframed(text)))
    if sum(map(_is_emphasis, _EMPHASIS.finditer(text))) > 1:
        text = _EMPHASIS.sub(lambda run: "" if _is_emphasis(run) else run[0], text)
    text = " ".join(text.split())
    return BULLETS.sub("", text, count=1).rstrip(",; ")


def _is_emphasis(run: re.Match[str]) -> bool:
    """Not inside a word, and not standing alone as a bullet does."""
    before = run.string[run.start() - 1] if run.start() else " "
    after = run.string[run.end() : run.end() + 1] or " "
    return not (before.isalnum() and after.isalnum()) and before + after != "  "
