"""The first words of a long wording, to stand for it in a sum or a log."""

import re
from collections.abc import Iterable
from functools import lru_cache

_LONGEST = 32
_LETTER = re.compile(r"[^\W_]")
_PUNCTUATION = re.compile(
    r"""
    [;!?…(\[{—|•，、。；：！？（] | --
    | [,:](?!\d) | (?<!\d)[,:]   # Not inside 1,000 or 2:1.
    | \s[-–−/]\s                 # Not inside sharp-eyed or and/or.
    | \.\.\.
    | (?<!\b\w)(?<!\b(?:st|dr|mr|ms|mt|vs))(?<!\bmrs)\.(?!\S)   # Not after an initial or a title.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LEFT_OPEN = re.compile(r'\((?!.*\))|\[(?!.*\])|“(?!.*”)|«(?!.*»)|(?<!\S)"(?!.*")')
_JOINING_WORD = re.compile(
    "a|an|the|and|or|but|yet|&|of|in|on|at|to|by|for|from|with|without|into|as|than|about|against"
    "|who|whose|which|that|when|where|while|if|unless|except|because|is|has|can|his|her|their",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def shortened(wording: str) -> str:
    """The words up to the first punctuation; if those run long, as many as make a phrase.

    >>> shortened("sharp-eyed, but only by day")
    'sharp-eyed'
    >>> shortened("raised by wolves in the northern wastes")
    'raised by wolves'
    """
    letter = _LETTER.search(wording)
    stop = letter and _PUNCTUATION.search(wording, letter.end())
    words = wording[: stop.start()].rstrip() if stop else wording
    if len(words) > _LONGEST:
        words = _first_phrase(words)
    return wording if words == wording else _tidied(words) or words


def fitted(wording: str) -> str:
    """For what has no short name of its own: the whole wording, unless that runs long."""
    return wording if len(wording) <= _LONGEST else shortened(wording)


def told_apart(wording: str, rivals: Iterable[str]) -> str:
    """The wording up to the end of the first phrase that none of the rivals shares.

    >>> told_apart("keen eyes (at night), and ears", ["keen eyes (at sea)"])
    'keen eyes (at night)'
    """
    others = [f"{rival.casefold()} " for rival in rivals]
    for stop in _PUNCTUATION.finditer(wording, len(shortened(wording)) + 2):
        start = wording[: stop.start()].rstrip()
        if not any(other.startswith(start.casefold()) for other in others):
            return _tidied(start)
    return wording


def _first_phrase(text: str) -> str:
    words = text.split()
    fit = text[: _LONGEST + 1].count(" ")
    if not fit:
        return text[:_LONGEST]
    joins = [bool(_JOINING_WORD.fullmatch(word)) for word in words]
    ends = [at for at in range(2, fit + 1) if not joins[at - 1]]
    end = max((at for at in ends if joins[at]), default=max(ends, default=1 if joins[1] else fit))
    return " ".join(words[:end])


def _tidied(start: str) -> str:
    return _LEFT_OPEN.sub("", start).strip()
