"""A row of figures, such as `HP 9 / AC 7` or `Cole, level 3 thief`, cut into keyed lines."""

import re

from rules.notation.text.keys import key_named, take_key
from rules.parts.fray import FRAY_DIE

_COUNT = r"\d++(?:,\d{3})*+(?: ?(?:/|of) ?\d++)?+"
_FIGURE = re.compile(
    rf"\b(?P<key>level|lvl?|xp|(?:max |current )?hp|hit points|ac|armou?r class)\.? ?[:=]? ?"
    rf"(?P<value>[-−–]?{_COUNT})(?!\w)(?P<aside> ?\((?!level|hp|ac)[^()]*+\))?"
    rf"|(?<![\w+/,-])(?P<count>{_COUNT})(?:st|nd|rd|th)?[ -]?(?P<unit>level|xp|hp|ac)\b"
    r"(?! ?[:=]? ?\d++(?![\d/]* ?(?:xp|hp|ac)\b))",
    re.IGNORECASE,
)
_LABEL = re.compile(r"(?<= )(?:(\w++) )?(\w++) ?: ")
_SINGLE = {"name", "archetype", "second_archetype", "fray", "class", "rules", "status", "level"}
_SINGLE |= {"xp", "hp", "ac", "coin", "gold", "rations", "everyday", "points", "attack_bonus"}
_CLASS = re.compile(
    rf"(?:[^\W\d]++[ -]){{0,3}}(?:[^\W\d]++ ?[,(–—·•/-]|{'|'.join(FRAY_DIE)})", re.IGNORECASE
)
_LEVEL = re.compile(r"(?:level|lvl?)\.? ?:? ?\d++\)?(?:$|[,;] | [/·•–—-] )", re.IGNORECASE)
_CLASS_AND_LEVEL = re.compile(
    r"class ?(?:[/&]|and) ?level: (\D*[^\W\d])[ /,]++(\d++)", re.IGNORECASE
)
_BETWEEN = " ,;./·•|–—-"
_SEPARATOR = re.compile(r"[,;·•]| [/–—-] ")
_WORKED_OUT = re.compile(r"(?:attack(?: bonus)?|atk|to hit|ab|move|speed|init)\b", re.IGNORECASE)


def at_keys(text: str) -> list[str]:
    """`Name: Cole  Class: thief` is two lines."""
    if both := _CLASS_AND_LEVEL.fullmatch(text):
        return [f"Class: {both[1]}", f"Level: {both[2]}"]
    if take_key(text)[0] not in _SINGLE:
        return [text]
    starts = [0]
    for label in _LABEL.finditer(text):
        if label[1] and key_named(f"{label[1]} {label[2]}") in _SINGLE:
            start = label.start()
        elif key_named(label[2]) in _SINGLE:
            start = label.start(2)
        else:
            continue
        piece = text[starts[-1] : start]
        if take_key(piece)[1].strip(_BETWEEN) and ":" in piece and not _is_open(piece):
            starts.append(start)
    pieces = [text[start:stop] for start, stop in zip(starts, [*starts[1:], None], strict=True)]
    return [*(piece.rstrip(_BETWEEN) for piece in pieces[:-1]), pieces[-1]]


def _is_open(text: str) -> bool:
    return text.count("(") > text.count(")") or text.count("[") > text.count("]")


def at_figures(
    text: str, *, may_be_named: bool, may_be_classed: bool
) -> list[tuple[str, str | None]]:
    """Each piece, with a key if its words do not give it one; nothing if this is no such row."""
    figures = list(_FIGURE.finditer(text))
    if not figures:
        return []
    name = text[: figures[0].start()].rstrip()
    named = may_be_named and len(name) > 1 and name[-1] in ",(–—-·•/"
    # As in `human cleric, level 2`.
    classed = may_be_classed and _CLASS.fullmatch(name) and _LEVEL.match(text, figures[0].start())
    if name and not (named or classed):
        return []
    first = name.rstrip(f"({_BETWEEN}"), None if named else "class"
    pieces: list[tuple[str, str | None]] = [first] if name else []
    if name.endswith("("):
        text = text.removesuffix(")")
    stops = [*(figure.start() for figure in figures[1:]), len(text)]
    for figure, stop in zip(figures, stops, strict=True):
        key = figure["key"] or figure["unit"]
        pieces.append((figure[0] if figure["key"] else f"{key} {figure['count']}", key_named(key)))
        touching, *others = (
            one.strip(_BETWEEN) for one in _SEPARATOR.split(text[figure.end() : stop])
        )
        if touching and key_named(key) == "level" and not any(map(str.isdigit, touching)):
            pieces.append((touching, "class"))
        elif touching and len(figures) == 1 and not take_key(touching)[0]:
            return []
        else:
            others.insert(0, touching)
        pieces += [(one, "everyday" if _WORKED_OUT.match(one) else None) for one in others if one]
    return pieces


def figure_of(piece: str) -> str:
    """What follows the key in a piece of such a row."""
    found = _FIGURE.fullmatch(piece)
    return f"{found['value']}{found['aside'] or ''}" if found and found["key"] else piece
