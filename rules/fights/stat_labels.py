"""The labels of a stat block, and the fields that they cut a line into."""

import re
from dataclasses import dataclass, field
from itertools import accumulate

from rules.fights.stat_reading import Use


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


FRACTION = r"(?:\d?[½¼¾⅓⅛]|1/[2348]\b|0?\.\d+|< ?1)"
HD_WORD, AC_WORD = r"(?:hd|hit ?di(?:ce|e))", r"(?:d?ac|armou?r ?class)"
_NUMBER = r"[(\[]?[-+]? ?[\d½¼¾⅓⅛]|[<.] ?\d"
# Each kind of label: how it is written, and what must follow it where it has no colon.
_KINDS = {
    "wordy": (
        r"special(?: (?:attacks?|defen[cs]es?|abilities|qualities))?|sa|sd|sp|sq|notes?|spells"
        r"|sv|saves?(?: as)?|saving throws?|na|(?:no\.?|number|#) ?(?:of )?(?:app|enc)[a-z]*",
        r"\S",
    ),
    "hd": (
        rf"{HD_WORD}(?: ?\((?:hp|hit points)\))?|^level(?= \d+ ac \d+ hp \d+d)",
        rf"{_NUMBER}|d\d",
    ),
    "aac": (r"aac|ascending (?:ac|armou?r class)", _NUMBER),
    "ac": (rf"(?:descending )?{AC_WORD}(?: ?\[aac\])?", _NUMBER),
    "thac0": (r"thac[0oø]|to hit ac 0", _NUMBER),
    "morale": (r"mr?l|mor|morale(?: (?:rating|score))?", rf"{_NUMBER}|[a-z]+ \(\d"),
    "bonus": (
        r"b?ab|base attack(?: bonus)?|(?:attack|atk\.?|hit) bonus|to[ -]hit|bonus|hit",
        r"[-+]?\d+(?![\dd])",
    ),
    "damage": (r"damage(?: ?(?:/|per) ?attacks?)?|dmg|dam|dg|d/a", r"\(?d?\d|by |weapon"),
    "attacks": (
        r"(?:(?:no\.?|number|#) ?(?:of )?|melee )?(?:attacks?|att?ks?|att)(?:\(s\))?|# ?at|at(?=:)"
        r"|(?<=[,;] )at(?= \d[,;])",
        r"\S",
    ),
    "ranged": (r"(?:missile|ranged) attacks?", r"\S"),
    "name": (r"name|monster|creature|foe", r"(?!)"),
    "count": (r"count|how many|number|qty", r"(?!)"),
    "other": (
        r"mo?v|move(?:ment)?(?: rate)?|speed|xp(?: value)?|al|align(?:ment)?|tt|treasure(?: type)?"
        r"|hp|hit points|size|sz|init(?:iative)?|(?:skill|save) bonus|skills?|frequency|mr"
        r"|int(?:elligence)?|cl|challenge level|hoard class|(?:% in )?lair(?: probability)?"
        r"|magic resistance|stats|statistics|act|shock(?= \d+/)",
        r"[^\s,;)]",
    ),
}
_NAMES = "|".join(f"(?P<{kind}>{written})" for kind, (written, _) in _KINDS.items())
_WHOLE_LABEL = pattern(rf"(?:{_NAMES})[.:]*")
_LABEL = pattern(
    rf"(?<![a-z'’])(?:(?:{_NAMES})|(?P<d>d(?=:? \d+(?:d|-)\d|[: ] ?d\d))"
    r"|(?P<score>str|dex|wil|armou?r))"
    r"(?![a-z'’])\.?(?P<colon> ?[:=])? ?"
)
_FOLLOWS = {kind: pattern(follows) for kind, (_, follows) in _KINDS.items()}
_UNKNOWN = re.compile(r"(?:^|(?<=[,;.] ))[A-Z][A-Za-z/. ]{1,24}: ")
_NUMBER_BEFORE = pattern(rf"(?<![\w+/.-])(?:{FRACTION}|[+-]?\d+(?:[+-]\d)?) ?$")
_OWN_FIGURE = pattern(r"-?\d+(?!\d* ?[x×d]|\d* (?!ac|hd|ml|hp|mv|at)[a-z])|[½¼<]")
_BOTH_AFTER = pattern(r"\d ?hd,? -?\d+ ?ac\b(?!:? ?-?\d+\b)")
_IN_PASSING = pattern(r"\b(?:as|of|than|per|by|to|its|their|the|for|each|every|on) $")
_ONLY_A_COUNT = pattern(r"(?:[,;(]|\d) (?:\d+|two|three|four) $")
# `+4/+4` and `+4 x2` also say how many attacks there are.
_SEVERAL_BONUSES = pattern(r"[+-]\d+ ?(?:/ ?[+-]|[x×] ?)\d")
_REMARKS = pattern(r"(?:special|notes?|spells)[a-z ]*:")
# A remark in the middle of a stat line ends at the next short label with only a figure.
_GOES_ON = re.compile(r"(?<=, )[A-Z][A-Z0a-z]{1,5} -?\d+(?: \[[-+\d]+\])?(?:[,;.]|$)")
_ALIGNMENT = re.compile(r"[LNC][GNE]?[,;]")
_SEPARATED = re.compile(r"(?:^|[,;:.(]) ?$")
# No look behind a label goes further, so that a long line takes no longer a word.
_REACH = 16
# Two of one of these kinds belong to two foes.
ANCHORS = frozenset({"hd", "ac", "strength"})


@dataclass
class Line:
    """`label` is that of a table's cell. Every character is passed over until it is marked."""

    text: str
    label: str = ""
    is_heading: bool = False
    # Its row had too few or too many figures for the header.
    is_unsure: bool = False
    uses: list[Use] = field(init=False)

    def __post_init__(self) -> None:
        self.uses = ["passed"] * len(self.text)


@dataclass(frozen=True)
class Field:
    """A label from `start`, and its value from `at` to `end`. A `loose` one has no label."""

    kind: str
    line: Line
    start: int
    at: int
    end: int

    @property
    def value(self) -> str:
        return self.line.text[self.at : self.end]

    def mark(self, use: Use, length: int | None = None) -> None:
        """Mark the label, and so much of the value."""
        end = self.end if length is None else self.at + length
        self.line.uses[self.start : end] = [use] * (end - self.start)

    def part(self, start: int, end: int | None = None) -> "Field":
        stop = self.end if end is None else self.at + end
        return Field("loose", self.line, self.at + start, self.at + start, stop)


def kind_of(label: str) -> str:
    """Empty unless the whole text is a known label."""
    found = _WHOLE_LABEL.fullmatch(label)
    return (found and found.lastgroup) or ""


def depths(text: str) -> list[int]:
    """How many brackets are open before each character, and at the end."""
    steps = ((char in "([") - (char in ")]") for char in text)
    return list(accumulate(steps, lambda depth, step: max(0, depth + step), initial=0))


def fields_of(line: Line) -> list[Field]:
    """Its labelled fields, in order. A value runs to the next label."""
    text = line.text
    if line.label:
        at = min(len(line.label) + 2, len(text))
        return [_field(kind_of(line.label) or "wordy", line, 0, at, len(text))]
    labels = _labels(text)
    if labels:
        deep, first = depths(text), labels[0][1]
        covered = {at for _, start, end in labels for at in range(start, end)}
        labels += [
            ("wordy", *found.span())
            for found in _UNKNOWN.finditer(text, first)
            if deep[found.start()] <= deep[first] and covered.isdisjoint(range(*found.span()))
        ]
        labels.sort(key=lambda label: label[1])
    ends = [*(start for _, start, _ in labels[1:]), len(text)]
    return [
        _field(kind, line, start, at, end)
        for (kind, start, at), end in zip(labels, ends, strict=False)
    ]


def _field(kind: str, line: Line, start: int, at: int, end: int) -> Field:
    is_a_list = kind == "bonus" and _SEVERAL_BONUSES.match(line.text, at)
    return Field("attacks" if is_a_list else kind, line, start, at, end)


def _labels(text: str) -> list[tuple[str, int, int]]:
    """The kind of each label, where it starts and where its value starts."""
    labels: list[tuple[str, int, int]] = []
    deep, both_after = depths(text), bool(_BOTH_AFTER.search(text))
    for found in _LABEL.finditer(text):
        kind = next(kind for kind, words in found.groupdict().items() if words)
        start, end = found.span()
        last, last_start, last_end = labels[-1] if labels else ("", 0, -1)
        if labels and deep[start] > deep[last_start] and last != "name":
            continue
        before = text[max(0, start - _REACH) : start]
        is_remarked = labels and _REMARKS.match(text, last_start) and not found["colon"]
        if is_remarked and not before.endswith("; ") and not _GOES_ON.match(text, start):
            continue
        number = _NUMBER_BEFORE.search(text, max(0, start - _REACH), start)
        is_free = number is not None and number.start() > last_end and not found["colon"]
        word = found[0].lower().strip(" .")
        if number and is_free and _comes_after(kind, word, number[0], text, end, both_after):
            start = number.start()
            if last == "wordy" and not _SEPARATED.search(text, max(0, start - 2), start):
                continue
            if kind in ("score", "other"):
                labels.append(("strength" if word == "str" else "other", start, end))
            else:
                labels.append((kind, start, start))
        elif kind == "d":
            labels.append(("damage", start, end))
        elif kind == "score":
            continue
        elif found["colon"] or (
            _FOLLOWS[kind].match(text, end) and _is_a_label(kind, word, before, last, text, end)
        ):
            labels.append((kind, start, end))
    return labels


def _comes_after(kind: str, word: str, number: str, text: str, end: int, both: bool) -> bool:
    """As in `3 HD`, `+4 to hit` and `6 HP`."""
    if kind == "bonus":
        return word.startswith("to") and number[0] in "+-"
    if word.startswith("init"):
        return number[0] in "+-"
    if kind == "score" or word == "hp":
        return not _FOLLOWS["ac"].match(text, end) or text[end : end + 1] in "(["
    return kind in ("hd", "ac") and (both or not _OWN_FIGURE.match(text, end))


def _is_a_label(kind: str, word: str, before: str, last: str, text: str, end: int) -> bool:
    """With no colon, the same word may be part of a name, an attack or a sentence."""
    if _IN_PASSING.search(before) or (word == "hit" and text[end] not in "+-"):
        return False
    is_separated = bool(_SEPARATED.search(before))
    has_figure = bool(pattern(rf"{_NUMBER}|d\d").match(text, end))
    if kind == "attacks":
        if _ONLY_A_COUNT.search(before) or (last == "attacks" and not is_separated):
            return False
        opens = bool(pattern(r"none|nil|[a-z ,/]{1,30}[(+]").match(text, end))
        return has_figure or bool(last) or (is_separated and opens and not _names_a_foe(text))
    if word == "al" and _ALIGNMENT.match(text, end):
        return True
    if kind in ("wordy", "other", "ranged"):
        if last in ("attacks", "damage"):
            return is_separated or (has_figure and kind == "other") or text[end - 2].isupper()
        return bool(last) or (is_separated and has_figure) or not (before or _names_a_foe(text))
    return True


def _names_a_foe(text: str) -> bool:
    """Whether words, and no figure, come before an HD or AC: `Attack dog HD 2`."""
    return bool(
        pattern(rf"[a-z ,:(-]{{1,60}}(?:\d+ ?)?\b(?:{HD_WORD}|{AC_WORD})(?![a-z])").match(text)
    )
