"""What a player's words affirm of a hero, and what they deny."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

_FILLER = re.compile(
    "a|an|and|or|nor|for|in|of|on|the|to|with|s|his|her|their|my|own|left|right|both|any|all"
)
_ENDING = re.compile(r"(?<=\w{3})(?:ing|(?<!e)ed|(?<!s)s)$")
_LAST_LETTER = re.compile(r"(?<=\w\w)e$|(?<=(\w))\1$")
_DENIAL = re.compile(
    r"""
    \b(?: cannot | cant | \w+n['’]t | not | never | no | unable | refus(?:es?|ing) | forbidden
        | afraid | scared | terrified | frightened | fear(?:s|ful)? | dreads? | phobia
        | hat(?:es?|red) | loathes? | despises? | [dm]istrusts? | shuns? | avoids? | allergic
        | lost | missing | without | (?:bad|hopeless|useless|terrible)\ (?:at|with) )
    # "Never forgets a spell" denies nothing.
    (?!\ (?:one|only|forg[eo]t|miss|los[et]|fail|refus|stop|tire|without|leave|afraid|scared|fear))
    (?P<what>(?:[ '’-]+(?!(?:but|who|which|that|when|since|because|so|yet|he|she|they|is|was
                          |has|by|from|after|unless|except|without|and\ \w+\ \w+)\b)\w+){1,5})
    """,
    re.VERBOSE,
)
_NOT_AFRAID = re.compile(r"\b(?:not|never|no|without) (?:afraid|scared|fears?)\b")


class Reading(NamedTuple):
    """`plain` is the text without what it denies."""

    plain: str
    affirmed: frozenset[str]
    denied: frozenset[str]


def words(text: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", text.casefold()) if not _FILLER.fullmatch(word)]


def stem(phrase: str) -> str:
    """One spelling for every form of a word, or of a few.

    >>> stem("swimming") == stem("swims"), stem("rides") == stem("riding")
    (True, True)
    """
    return " ".join(_LAST_LETTER.sub("", _ENDING.sub("", word)) for word in words(phrase))


@lru_cache(maxsize=2048)
def terms(text: str) -> frozenset[str]:
    """The stem of each word, and of each two in a row."""
    stems = stem(text).split()
    return frozenset((*stems, *map(" ".join, pairwise(stems))))


@lru_cache(maxsize=1024)
def read(text: str) -> Reading:
    """Split a text at "cannot", "never", "afraid of" and the like.

    >>> sorted(read("a sailor who cannot swim, and is proud").denied)
    ['swim']
    """
    text = _NOT_AFRAID.sub("", text.casefold())
    denied = frozenset(term for found in _DENIAL.finditer(text) for term in terms(found["what"]))
    plain = _DENIAL.sub(",", text)
    return Reading(plain, terms(plain), denied)
