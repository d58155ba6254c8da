"""The first words of a long wording, to stand for it in a sum or a log."""

import re
import textwrap
from collections.abc import Iterable
from functools import lru_cache
from itertools import dropwhile, takewhile

_LONGEST = 32
_CAPTION_WIDTH = 8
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
_AND = re.compile("and|or|but|yet|&", re.IGNORECASE)
_ARTICLE = re.compile("a|an|the|his|her|their", re.IGNORECASE)
_JOINING_WORD = re.compile(
    "a|an|the|and|or|but|yet|&|of|in|on|at|to|by|for|from|with|without|into|as|than|about|against"
    "|who|whose|which|that|when|where|while|if|unless|except|because|is|has|can|his|her|their",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def shortened(wording: str) -> str:
    """The words up to the first punctuation; if those run long, up to where a phrase ends.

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


@lru_cache(maxsize=256)
def captions(wordings: tuple[str, ...]) -> tuple[str, ...]:
    """Each in two short lines of whole words. Those that begin alike go by their last word.

    >>> captions(("lay on hands", "charm of safe passage", "the last breath of winter"))
    ('lay on hands', 'charm', 'last breath')
    >>> captions(("favours of the ferrymen", "favours of the old king"))
    ('ferrymen', 'king')
    """
    short = [_caption(wording) for wording in wordings]
    short = [
        wording.split()[-1] if caption != wording and short.count(caption) > 1 else caption
        for wording, caption in zip(wordings, short, strict=True)
    ]
    return tuple(
        wording if short.count(caption) > 1 else caption
        for wording, caption in zip(wordings, short, strict=True)
    )


def _caption(wording: str) -> str:
    for words in (wording, shortened(wording)):
        if len(textwrap.wrap(words, _CAPTION_WIDTH, break_long_words=False)) <= 2:
            return words
    phrase = takewhile(_is_telling, dropwhile(_JOINING_WORD.fullmatch, words.split()))
    return " ".join(list(phrase)[:2]) or words


def _is_telling(word: str) -> bool:
    return not _JOINING_WORD.fullmatch(word)


def _first_phrase(text: str) -> str:
    words = text.split()
    fit = text[: _LONGEST + 1].count(" ")
    if not fit:
        return text[:_LONGEST]
    ends = [at for at in range(1, len(words)) if _ends_a_phrase(words, at)]
    end = max((at for at in ends if at <= fit), default=min(ends, default=len(words)))
    return " ".join(words[:end]) if end < len(words) else text


def _ends_a_phrase(words: list[str], at: int) -> bool:
    """Whether a new phrase opens at this word. "And" may only join two words before a noun."""
    before, word, after = words[at - 1], words[at], " ".join(words[at + 1 : at + 2])
    if not _is_telling(before) or _ARTICLE.fullmatch(word):
        return False
    if at == 1:
        # "Afraid" or "raised" says too little without what follows it.
        return word.casefold() in ("who", "whose", "which", "that")
    if _AND.fullmatch(word):
        return not _is_telling(after)
    return not _is_telling(word)


def _tidied(start: str) -> str:
    return _LEFT_OPEN.sub("", start).strip()
