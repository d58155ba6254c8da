"""One typed item taken apart: its name, and the count, dice, AC, value and marks around it."""

import re
from typing import NamedTuple

from rules.base.numbers import COIN, DIGITS, MINUSES, read_whole_number
from rules.refusals import Refusal

_SIGN = rf"[{MINUSES}+]"
_DIE = r"\d*[dｄ](?:\d+|%|f)(?:[kd][hl]?\d*)?"
_DICE = rf"(?:-(?=\S+\+))?(?:\d+[x×*])?{_DIE}(?:(?:{_SIGN}+|[x×*])(?:{_DIE}|\d+)| {_SIGN} {_DIE})*"
_UNITS = (
    rf"{COIN}|[sc]p|ft|foot|feet|in|inch(?:es)?|yd|yards?|[cmk]?m|met(?:re|er)s?|miles?|leagues?|"
    r"lbs?|pounds?|oz|ounces?|kg|kilos?|grams?|m?l|lit(?:re|er)s?|pints?|quarts?|gal|gallons?|"
    r"days?|weeks?|hours?|years?|hand(?! axes)(?:ed)?|sided|piece|man|person|paces|cubits|sq"
)
_MEASURE = rf"\d[\d,./]* ?(?:['’′\"”″]|-?(?:{_UNITS})\b\.?)"
_WEIGHT = r"light|medium|heavy"
_MARKS = {
    "worn": "in use",
    "in hand": "in use",
    "equipped": "in use",
    "stowed": "packed",
    "armor": "armour",
} | {mark: mark for mark in ("ac", "no ac", "always", "accustomed", "in use", "packed")}
_MARKS |= {kind: kind for kind in ("item", "weapon", "armour", "shield")}
_MARK = "|".join(sorted(_MARKS, key=len, reverse=True))
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: count for count, word in enumerate(_NUMBER_WORDS.split(), 1)}
_COUNTS |= {"twenty": 20, "half a dozen": 6, "a dozen": 12, "one dozen": 12, "two dozen": 24}


def _apart(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^ ,(:])(?:{pattern})(?![^ ,;)])", re.IGNORECASE)


# Each of these stands apart from its neighbours, anywhere in the item.
_DETAILS = {
    "marks": _apart(rf"\[((?:{_MARK})(?:,? (?:{_MARK}))*)\]|\((worn|in hand|equipped|stowed)\)"),
    "dice": _apart(
        rf"(?:(?:damage|dmg|heals):? )?(?:(\({_DICE}\)[x×*]\d+)"
        rf"|(?<=\()({_DICE} ?{_SIGN} ?\d+)(?=\))"
        rf"|({_DICE}))(?: (?:damage|dmg))?(?: each)?"
    ),
    "AC": _apart(rf"ac:? ?({_SIGN}?\d+(?:,? (?:{_WEIGHT}))?)"),
    "quantity": _apart(
        rf"(?:(?<!\d )[x×*] |[x×*]|qty:? ?)(?!{_MEASURE})({DIGITS})"
        rf"|({DIGITS}) ?[x×](?! ?\d+(?![^ ]))"
    ),
    "condition": _apart(rf"(^{_SIGN}\d+|{_SIGN}\d+(?! (?:[gsc]p\b|gold$|coins?$)))|\+ (\d+)$"),
}
_LOOSE_SIGN = re.compile(rf"({_DIE}) ?({_SIGN}) (?=\d+(?![\dd)]))", re.IGNORECASE)
_COUNT_FIRST = re.compile(
    rf"~?(?!{_MEASURE}(?! \d))({DIGITS}|{'|'.join(sorted(_COUNTS, key=len, reverse=True))}):? "
    rf"(?!(?:{_UNITS}|hundred|thousand)\b|[x×] )",
    re.IGNORECASE,
)
_COUNT_LAST = re.compile(
    rf"(?:[(\[]({DIGITS})[)\]]|(?:[:,]| [-–—]|(?<=[^\W\d]s)) ({DIGITS}))$", re.IGNORECASE
)
_AC_BONUS = _apart(r"ac:? ?(\+\d+)|(\+\d+) (?:to )?ac")
_STRAY_FIGURE = re.compile(
    rf"(?<![^ (])(?!{_MEASURE})(?:\d++ [^\W\d]+s\b|\d++[-–/]\d|\d*+d\d++/)", re.IGNORECASE
)
_LEFT_OVER = re.compile(r" ?\([ ,;]*\)|(?<=\()[ ,;]+|[ ,;]+(?=\))| (?=,)|,(?= ?,)")
_DESCRIBES = re.compile(
    rf"(?:{_MEASURE}(?: long| each)?|{DIGITS}|{_WEIGHT}|"
    r"hemp(?:en)?|silk(?:en)?|iron|steel|silver(?:ed)?|"
    r"wood(?:en)?|hooded|bullseye|small|large|short|long|empty|full|broken|rusty|dried|fine|worn|"
    r"magic(?:al)?|cursed|(?:two|2).handed|(?:with|from|for) .*|\(.*\))?",
    re.IGNORECASE,
)


class Details(NamedTuple):
    """`found` holds each detail as typed, in lower case."""

    name: str
    found: dict[str, str]

    @property
    def marks(self) -> set[str]:
        return {_MARKS[mark] for mark in re.findall(_MARK, self.found.get("marks", ""))}

    @property
    def quantity(self) -> int:
        typed = self.found.get("quantity", "1")
        return _COUNTS.get(typed) or read_whole_number(typed)


def take_details(text: str) -> Details:
    found = {}
    for detail, pattern in _DETAILS.items():
        typed = [next(filter(None, match.groups())).lower() for match in pattern.finditer(text)]
        if len(typed) > 1 and detail != "marks":
            raise Refusal(f"That item gives the {detail} twice. Put a comma between two items.")
        if typed:
            found[detail] = ", ".join(typed)
            text = _tidied(pattern.sub("", text))
    count = _COUNT_FIRST.match(text) or _COUNT_LAST.search(text)
    if count and "quantity" not in found:
        found["quantity"] = next(filter(None, count.groups())).lower()
        text = _tidied(text[: count.start()] + text[count.end() :])
    return Details(text, found)


def _tidied(text: str) -> str:
    text = _LEFT_OVER.sub("", " ".join(text.split())).strip(" ,:")
    return re.sub(r"^[-–—] | [-–—]$", "", text)


def with_signs_closed(text: str) -> str:
    """`2d4 + 2` as `2d4+2`."""
    return _LOOSE_SIGN.sub(r"\1\2", text)


def with_ac_bonus_marked(text: str) -> str:
    """`ring (AC +1)` as `ring (+1) [ac]`: it is no armour with an AC of 1."""
    marked, found = _AC_BONUS.subn(r"\1\2", text)
    return f"{marked} [ac]" if found else text


def has_stray_figure(name: str) -> bool:
    """A count or dice that is left in a name, as in `quiver of 20 arrows`."""
    return bool(_STRAY_FIGURE.search(name))


def only_describes(piece: str) -> bool:
    """Whether what follows a comma belongs to the item before it, as `d8` and `50 ft` do."""
    for pattern in (_AC_BONUS, *_DETAILS.values()):
        piece = pattern.sub("", piece)
    return bool(_DESCRIBES.fullmatch(_tidied(piece)))
