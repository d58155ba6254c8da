"""A companion as typed: `Bran, HD 1/2, AC 7, +2, 2 x d4, ML 8 [kept out]`.

The name comes first, and the figures follow in any order. A word that is no figure is refused.
"""

import re

from rules.base.values import MINUS
from rules.dice.expressions import read_foe_damage
from rules.notation.phrases.details import spell_details, take_details
from rules.notation.phrases.phrase import one_line
from rules.notation.phrases.prose import quoted
from rules.notation.phrases.quoting import quote, quote_unless_plain
from rules.parts.companions import Companion
from rules.parts.foes import USUAL_ATTACK, FoeKind
from rules.refusals import Refusal, refusing_invalid

_ADVICE = "Write a companion as in “Bran, HD 2, AC 7, +2, d6”."
_LABELLED = re.compile(
    r"\b(?:HD:? ?(?P<hd>(?:\d\d?/)?\d\d?)|AC:? ?(?P<ac>-?\d\d?)|(?:ML|morale):? ?(?P<morale>\d\d?)"
    r"|(?<![-+/])(?P<hd_first>\d\d?) ?HD(?!:? ?\d))(?![^ ,;)])",
    re.IGNORECASE,
)
_FIGURES_BEGIN = re.compile(
    r"\b(?:(?:HD|AC|ML|morale):? ?-?\d|\d\d? ?HD\b(?!:? ?\d))", re.IGNORECASE
)
_DICE_OR_BONUS = re.compile(r"[ ,;(](?:\d*d|[-+])\d")
_BONUS = re.compile(r"([-+]\d\d?)(?: (.+))?")
_REPEATED = re.compile(r"([1-9]\d?) ?[x×] ?(.+)")
_MINUS_OF_A_FIGURE = re.compile(rf"[{MINUS}–](?=\d)")
_NOUNS = {"hd": "HD", "ac": "AC", "morale": "morale", "bonus": "attack bonus"}


def companion_from(sealed: str) -> Companion:
    words, said = take_details(sealed.removesuffix("."), flags=("kept out",))
    name, line = _name_and_figures(_MINUS_OF_A_FIGURE.sub("-", words))
    figures: dict[str, str] = {}
    attacks: list[str] = []
    for found in _LABELLED.finditer(line):
        label = str(found.lastgroup)
        _give(figures, label.removesuffix("_first"), found[label])
    for piece in map(str.strip, re.split(r"[,;]", _LABELLED.sub(",", line))):
        if bonus := _BONUS.fullmatch(piece):
            _give(figures, "bonus", bonus[1])
            piece = bonus[2] or ""
        if piece.lower() in {"kept out", "down"}:
            said[piece.lower()] = ""
        elif piece:
            attacks += _attacks(piece)
    for label in ("hd", "ac"):
        if label not in figures:
            raise Refusal(f"The {_NOUNS[label]} is missing. {_ADVICE}")
    left, _, hd = figures["hd"].rpartition("/")
    with refusing_invalid():
        kind = FoeKind(
            name=name,
            hd=int(hd),
            ac=int(figures["ac"]),
            bonus=int(figures.get("bonus", hd)),
            attacks=tuple(attacks or [USUAL_ATTACK]),
            morale=int(figures["morale"]) if "morale" in figures else None,
        )
        standing = 0 if "down" in said else int(left or hd)
        return Companion(id=0, kind=kind, left=standing, kept_out="kept out" in said)


def _name_and_figures(words: str) -> tuple[str, str]:
    first = _FIGURES_BEGIN.search(words)
    before, line = (words[: first.start()], words[first.start() :]) if first else ("", "")
    if before.endswith("("):
        line = line.removesuffix(")")
    name = before.rstrip(" ,;:(–—-")
    if not name:
        raise Refusal(_ADVICE)
    if _DICE_OR_BONUS.search(name):
        raise Refusal(f"{quoted(name)} may be more than a name. If not, put it in double quotes.")
    if re.match(r"\d+ ", name):
        raise Refusal("Give each companion a line of their own, with the name first.")
    return one_line(name), line


def _give(figures: dict[str, str], label: str, value: str) -> None:
    if label in figures:
        raise Refusal(f"It has more than one {_NOUNS[label]}. Give each companion their own line.")
    figures[label] = value


def _attacks(piece: str) -> list[str]:
    repeated = _REPEATED.fullmatch(piece)
    times, dice = (int(repeated[1]), repeated[2]) if repeated else (1, piece)
    try:
        return [str(read_foe_damage(dice))] * times
    except Refusal as refusal:
        raise Refusal(f"{quoted(piece)} is not understood. {_ADVICE}") from refusal


def spell_companion(companion: Companion) -> str:
    figures = companion.figures.replace(MINUS, "-").replace(" × ", " x ")
    details = spell_details({"kept out": companion.kept_out})
    name = companion.name
    spelt = quote(name) if _FIGURES_BEGIN.search(name) else quote_unless_plain(name)
    return f"{spelt}, {figures}{details}"
