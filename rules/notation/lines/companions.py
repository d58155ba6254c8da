"""A companion as typed: `Bran, HD 1/2, AC 7, +2, 2 x d4, ML 8 [kept out]`."""

import re

from rules.base.values import MINUS
from rules.notation.phrases.details import spell_details, take_details
from rules.notation.phrases.phrase import one_line
from rules.notation.phrases.quoting import quote_unless_plain
from rules.parts.companions import Companion
from rules.parts.foes import USUAL_ATTACK, FoeKind
from rules.refusals import Refusal, refusing_invalid

_LINE = re.compile(
    r"(?P<name>.+?)[,:]? HD (?:(?P<left>\d\d?)/)?(?P<hd>\d\d?),? AC (?P<ac>-?\d\d?)"
    r"(?:,? (?P<bonus>[-+]\d\d?))?(?:,? (?!ML)(?P<attacks>.+?))?(?:,? ML (?P<morale>\d\d?))?",
    re.IGNORECASE,
)
_REPEATED = re.compile(r"(\d\d?) ?[x×] ?(.+)")
_MINUS_OF_A_FIGURE = re.compile(rf"[{MINUS}–](?=\d)")


def companion_from(sealed: str) -> Companion:
    words, said = take_details(sealed, flags=("kept out",))
    if not (found := _LINE.fullmatch(_MINUS_OF_A_FIGURE.sub("-", words))):
        raise Refusal("Write a companion as in “Bran, HD 2, AC 7, +2, d6”.")
    attacks: list[str] = []
    for attack in map(str.strip, (found["attacks"] or USUAL_ATTACK).split(",")):
        repeated = _REPEATED.fullmatch(attack)
        attacks += [repeated[2]] * int(repeated[1]) if repeated else [attack]
    with refusing_invalid():
        kind = FoeKind(
            name=one_line(found["name"]),
            hd=int(found["hd"]),
            ac=int(found["ac"]),
            bonus=int(found["bonus"] or found["hd"]),
            attacks=tuple(map(one_line, attacks)),
            morale=int(found["morale"]) if found["morale"] else None,
        )
        left = int(found["left"] or kind.hd)
        return Companion(id=0, kind=kind, left=left, kept_out="kept out" in said)


def spell_companion(companion: Companion) -> str:
    figures = companion.figures.replace(MINUS, "-").replace(" × ", " x ")
    details = spell_details({"kept out": companion.kept_out})
    return f"{quote_unless_plain(companion.name)}, {figures}{details}"
