"""The attribute scores of another game's sheet, such as `STR 14 (+1)`."""

import re

_NAME = (
    r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?"
    r"|cha(?:risma)?|wil(?:l(?:power)?)?)"
)
NAMES = re.compile(rf"{_NAME}(?: {_NAME})++", re.IGNORECASE)
_SCORE = re.compile(
    rf"\b(?P<name>{_NAME})[.:= ]++(?:(?P<before>[-+−–]\d) )?\(?(?P<score>[3-9]|1\d|20)\b\)?"
    r"(?(before)|(?:[ ,/(\[]*+(?:mod\w*+:? )?(?P<after>[-+−–]\d|\+?0|[-–—](?=\)))(?!\w)[)\]]?)?)",
    re.IGNORECASE,
)
_HIGHEST_TRAIT = 6
_BETWEEN = " ,;./·•"


def has_scores(text: str) -> bool:
    """`Strength 3` and `Strength 3/-1` may as well be traits, unless a sure score is near."""
    return any(
        int(one["score"]) > _HIGHEST_TRAIT or (one["after"] and "/" not in one[0])
        for one in _SCORE.finditer(text)
    )


def at_scores(text: str) -> tuple[list[tuple[str, str]], str]:
    """The scores that open the text, each with its trait if it has a modifier, and what is left."""
    scores = []
    while found := _SCORE.match(text):
        modifier = found["before"] or found["after"] or ""
        scores.append((found[0], f"{found['name']} {modifier}" * bool(modifier.strip("+-–—0"))))
        text = text[found.end() :].lstrip(_BETWEEN)
    return scores, text
