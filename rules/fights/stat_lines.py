"""The reader of stat lines, as old-school books print them and as players type them."""

import re
from collections.abc import Iterator

from rules.base import limits
from rules.base.numbers import MINUSES
from rules.base.plurals import singular
from rules.base.values import number
from rules.fights.attacks import HITS_AT
from rules.fights.stat_attacks import DICE, read_attacks
from rules.fights.stat_reading import Figure, FoeReading
from rules.parts.foes import Band, FoeKind
from rules.refusals import Refusal, refusing_invalid
from rules.sheet.derived import BASE_AC

EXAMPLE = "4 bog ghouls HD 3, AC 7, +3, 2 x d4, ML 8"
# Some books that count down start from 10.
_WORST_AC = BASE_AC + 1
_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_COUNTS = {"a": 1, "an": 1, "a dozen": 12} | {word: n for n, word in enumerate(_WORDS, 1)}


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


_IS = r"\.? ?[:=]?\s?"
_HD_WORD, _AC_WORD = r"(?:hd|hit di(?:ce|e))", r"(?:d?ac|armou?r class)"
_FRACTION = r"(?:[½¼¾⅓⅛]|1/[2348]\b|0?\.\d+|<\s?1)"
_HD = _pattern(
    rf"\b{_HD_WORD}{_IS}(?:(?P<less>{_FRACTION}|\d*d?\d(?:-\d)? ?(?:hp|hit points?)\b(?! ?:? ?\d))"
    r"|(?P<hd>\d+)(?:d\d+)?(?P<more>(?: to |-|\+| \+ )\d+(?![d\d]| ?to hit))?)[*½]*"
    r"(?: ?\([^()]*hp[^()]*\))?"
)
# `3 HD`, unless the number belongs to what went before, or another follows.
_HD_AFTER = _pattern(
    rf"(?<![\w+/-])({_FRACTION}|\d+(?:[+-]\d)?)\** ?{_HD_WORD}\b(?!{_IS}(?:\d(?!\d* ?[x×d])|[½¼<]))"
)
# `3 HD 6 AC`, where each number comes before its label.
_BOTH_AFTER = _pattern(r"(?<= )(\d+) ?hd,? (-?\d+) ?ac\b(?!:? ?-?\d+\b)")
_AC = _pattern(rf"\b{_AC_WORD}{_IS}(?P<ac>[+-]? ?\d+)(?: ?[\[(/] ?(?P<other>-?\d+)\b(?: ?[\])])?)?")
_THAC0 = _pattern(rf"\bthac[0oø]{_IS}(?P<thac0>\d+)(?: ?[\[(][+-]?\d+[\])])?")
_MORALE = _pattern(rf"\b(?:ml|mor|morale){_IS}(?P<morale>\d+)(?: ?\([^()]*\))?")
_BONUS = _pattern(
    rf"\b(?:ab|bab|attack bonus|to[ -]hit|bonus){_IS}(?P<named>[+-]?\d+)(?![d\d])"
    r"|(?<![\w)*+-])(?P<signed>[+-]\d+)(?![d\d])(?: to[ -]hit)?"
)
# Figures that the game has no use for, but which may hold dice or signs.
_UNUSED = _pattern(
    r"\b(?:mv|move(?:ment)?|speed|sv|saves?(?: as)?|saving throws?|xp|al|alignment|tt|treasure"
    r"(?: type)?|na|(?:no\.?|number|#) ?(?:app(?:earing)?|enc(?:ountered)?)|hp|hit points|size"
    r"|special(?: attacks?| defen[cs]es?)?|init(?:iative)?|skill(?: bonus)?|aac)\b"
    r"(?:\([^()]*\)|(?!\b(?:att?|atk|attacks?|dmg|dam|damage)\b)[^,;\n])*"
)
_FIRST_FIGURE = _pattern(
    rf"\b(?:{_HD_WORD}|{_AC_WORD}|thac0|ml|morale|mv|hp){_IS}[-+\d½¼¾<.]|{DICE}|(?<!\S)\+\d|\n"
    r"|\b(?:no\. \w+|attacks?|att|damage|move|frequency|alignment):"
)
_LEADING = _pattern(rf"(?:(\d+)(?: ?[x×])?|({'|'.join(sorted(_COUNTS, reverse=True))})) (.+)")
_TRAILING = _pattern(r"(.+?),? ?(?:\(?(?:\b[x]|×) ?(\d+)\)?|\((\d+)\))")
_PLAIN = str.maketrans(
    dict.fromkeys(MINUSES, "-")
    | dict.fromkeys("\ufeff\u200b\u200e\u2060\u00ad*_`")
    | {"|": ",", "⁄": "/"}
    | {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
)


def read_foes(text: str) -> tuple[Band, ...]:
    """One stat line or block, or several. Raises `Refusal`, which says what is unclear.

    >>> str(*read_foes("6 rats, ½ HD, ac 9, bite d2"))
    '6 Rats: HD 1, AC 9, +1, d2'
    """
    if len(text) > limits.STAT_LINES_LENGTH:
        raise Refusal(f"Stat lines can be at most {limits.STAT_LINES_LENGTH:,} characters long.")
    if re.search(r"\d{10}", text):
        raise Refusal("A number in that stat line is far too large.")
    lines = (" ".join(line.split()) for line in text.translate(_PLAIN).splitlines())
    lines = (_BOTH_AFTER.sub(r"HD \1, AC \2,", line) for line in lines)
    blocks = list(_blocks([_HD_AFTER.sub(r", HD \1,", line) for line in lines if line]))
    if not blocks:
        raise Refusal(f"Type a stat line, such as “{EXAMPLE}”.")
    with refusing_invalid():
        return tuple(map(_band, blocks))


def _blocks(lines: list[str]) -> Iterator[str]:
    """A second HD or AC begins another foe, whose name may be on the line before."""
    block: list[str] = []
    for line in lines:
        so_far = "\n".join(block)
        if any(figure.search(so_far) and figure.search(line) for figure in (_HD, _AC)):
            named_above = not _heading(line) and len(block) > 1 and ":" not in block[-1][:-1]
            name = [block.pop()] if named_above and _heading(block[-1]) else []
            yield "\n".join(block)
            block = name
        block.append(line)
    if block:
        yield "\n".join(block)


def _heading(block: str) -> str:
    first = _FIRST_FIGURE.search(block)
    return block[: first.start() if first else None].rstrip(" ,;:.([-").lstrip(" ,#•")


def _band(block: str) -> Band:
    if rolled := re.match(rf"({DICE}) [a-z]", block, re.IGNORECASE):
        raise Refusal(f"How many are there? Roll the {rolled[1]}, and type the number.")
    heading = _heading(block)
    size, name = _size_and_name(heading.removeprefix("- "))
    rest = block.replace(heading, "", 1)
    found = {}
    for label, figure in (("HD", _HD), ("AC", _AC), ("THAC0", _THAC0), ("morale", _MORALE)):
        matches = list(figure.finditer(rest))
        if label in ("HD", "AC") and len({match.groups() for match in matches}) > 1:
            raise Refusal(f"The {label} is given twice. Give each kind of foe a line of its own.")
        if matches:
            found[label], rest = matches[0], figure.sub(";", rest)
    if missing := [label for label in ("HD", "AC") if label not in found]:
        are = "are" if missing[1:] else "is"
        raise Refusal(f"The {' and '.join(missing)} {are} missing. Write it like “{EXAMPLE}”.")
    hd = _hit_dice(found["HD"])
    # In `1d8 + 1` the sign belongs to the die, and in `1d8 +4 to hit` it does not.
    rest = re.sub(r"(d\d+) ([+-]) (\d)", r"\1\2\3", _UNUSED.sub(";", rest))
    rest = re.sub(r"(d\d+) ([+-]\d+\))", r"\1\2", rest)
    if "THAC0" in found:
        bonus = HITS_AT - int(found["THAC0"]["thac0"])
    elif given := _BONUS.search(rest):
        bonus = int(given["named"] or given["signed"])
    else:
        bonus = hd
    kind = FoeKind(
        name=name,
        hd=hd,
        ac=_armour_class(found["AC"]),
        bonus=bonus,
        attacks=read_attacks(_BONUS.sub("", rest)),
        morale=int(found["morale"]["morale"]) if "morale" in found else None,
    )
    return Band(size, kind)


def _size_and_name(heading: str) -> tuple[int, str]:
    size, name = 1, heading
    if leading := _LEADING.fullmatch(heading):
        size, name = int(leading[1] or _COUNTS[leading[2].lower()]), leading[3]
    elif trailing := _TRAILING.fullmatch(heading):
        size, name = int(trailing[2] or trailing[3]), trailing[1]
    elif heading.isdecimal():
        size, name = int(heading), ""
    if not 1 <= size <= limits.FOES:
        raise Refusal(f"A fight can have from 1 to {limits.FOES} foes.")
    name = (singular(name) if size > 1 else name) or "foe"
    return size, name[0].upper() + name[1:]


def _hit_dice(found: re.Match[str]) -> int:
    if found["less"]:
        return 1
    hd, more = int(found["hd"]), found["more"] or ""
    if "to" in more or (more.startswith("-") and int(more[1:]) > hd):
        raise Refusal(f"HD {hd}{more} is a range. Choose one number.")
    return max(1, hd)


def _armour_class(found: re.Match[str]) -> int:
    """Of a pair such as `4 [15]`, the one that counts down."""
    ac = int(found["ac"].replace(" ", ""))
    if ac > _WORST_AC and found["other"] and ac + int(found["other"]) in (HITS_AT - 1, HITS_AT):
        ac = int(found["other"])
    refuse_ascending(ac)
    return ac


def refuse_ascending(ac: int) -> None:
    if ac > _WORST_AC:
        raise Refusal(
            f"AC {ac} looks like an ascending AC; this game counts down from {BASE_AC}. "
            f"If no armour is 10 in your book, write AC {number(BASE_AC + 10 - ac)}."
        )


def read_stat_blocks(text: str) -> tuple[FoeReading, ...]:
    """A reading of each foe. Only a text that is empty or too long is refused."""
    return tuple(
        FoeReading(
            *(Figure(str(each)) for each in (kind.name, size, kind.hd, kind.ac, kind.bonus)),
            attacks=Figure(", ".join(kind.attacks)),
            morale=Figure(str(kind.morale)) if kind.morale else Figure(how="default"),
        )
        for size, kind in read_foes(text)
    )
