"""Telling a sentence from a phrase, and quoting either in a remark."""

import re

from rules.notation.phrases.quoting import unseal

_FULL_STOP = re.compile(r"[.!?…][\"”’')]?$")
_SHORTEST_SENTENCE = 3
_LONGEST_QUOTATION = 60


def has_full_stop(text: str) -> bool:
    return bool(_FULL_STOP.search(unseal(text)))


def is_sentence(text: str) -> bool:
    return has_full_stop(text) and len(unseal(text).split()) >= _SHORTEST_SENTENCE


def quoted(text: str) -> str:
    """The start of the text, between quotation marks."""
    typed = unseal(text)
    too_long = len(typed) > _LONGEST_QUOTATION
    return f"“{typed[:_LONGEST_QUOTATION].rstrip()}…”" if too_long else f"“{typed}”"
