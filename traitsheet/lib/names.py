"""Finding many names in a text, in a time that is linear in the text."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from traitsheet.lib.folding import folded

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
WORD = re.compile(r"[\u3040-\u9fff]|(?:[^\W_\u3040-\u9fff]|[\u0300-\u036f])+")
_END_OF_WORD = b"\n"
_KEY = attrgetter("key")

_NEW_SENTENCE = re.compile(r"[.!?…:\n\"“‘(·—]")
# Names that also open a question or an order, as in "Will the rope hold?" and "Mark my words".
_OPENS_A_QUESTION = frozenset({"will", "may", "can"})
_VERBS = _OPENS_A_QUESTION | {
    *("bill", "chase", "dash", "don", "drew", "grant", "hope", "hunt", "mark", "nick", "pat"),
    *("pierce", "rob", "rose", "sue", "wade", "ward"),
}
_QUESTION = re.compile(r" +\w[^.!?\n]{0,200}\?")
_SUBJECT_OR_OBJECT = re.compile(
    r" +(?:the|an?|this|that|these|those|my|y?our|his|her|its|their|i|you|he|she|it|we|they"
    r"|me|him|us|them|there|(?:any|some|every|no)(?:one|body|thing)?)\b",
    re.IGNORECASE,
)


class Calling(NamedTuple):
    """Folded words that stand for `who`. One alone may need its capital, as "Will" does."""

    words: tuple[str, ...]
    capital: bool
    who: int


class _Spelling(NamedTuple):
    """A calling's words as one key. Of those who share it, the first is meant."""

    key: bytes
    if_capital: int
    otherwise: int | None
    # The places of the keys that this one begins with, from the shortest to itself.
    beginnings: Sequence[int]


class Names(NamedTuple):
    """Sorted by key, so that a word costs a binary search however alike the names are."""

    spellings: tuple[_Spelling, ...] = ()
    longest_key: int = 0

    @classmethod
    def of(cls, callings: Iterable[Calling]) -> "Names":
        by_key: dict[bytes, list[Calling]] = {}
        for calling in callings:
            by_key.setdefault(b"".join(map(_as_key, calling.words)), []).append(calling)
        spellings: list[_Spelling] = []
        beginnings: list[int] = []
        for key, alike in sorted(by_key.items()):
            while beginnings and not key.startswith(spellings[beginnings[-1]].key):
                beginnings.pop()
            beginnings.append(len(spellings))
            otherwise = next((one.who for one in alike if not one.capital), None)
            spellings.append(_Spelling(key, alike[0].who, otherwise, array("H", beginnings)))
        return cls(tuple(spellings), max(map(len, by_key), default=0))

    def words_for(self, who: int) -> list[list[str]]:
        theirs = (one for one in self.spellings if who in (one.if_capital, one.otherwise))
        return [one.key.decode().splitlines() for one in theirs]

    def found_in(self, text: str) -> Iterator[tuple[int, int, int]]:
        """Where each name starts and ends, and whose it is. At each word the longest wins."""
        words = list(WORD.finditer(text))
        key_of = {typed: _as_key(folded(typed)) for typed in {word[0] for word in words}}
        keys = [key_of[word[0]] for word in words]
        joined, free = b"".join(keys), 0
        for at, offset in enumerate(accumulate(map(len, keys[:-1]), initial=0)):
            if at < free or not (spelling := self._longest(joined, offset)):
                continue
            length = spelling.key.count(_END_OF_WORD)
            who = spelling.if_capital if words[at][0][0].isupper() else spelling.otherwise
            if who is not None and (length > 1 or not _is_verb(text, words, at)):
                free = at + length
                yield words[at].start(), words[free - 1].end(), who

    def _longest(self, joined: bytes, offset: int) -> _Spelling | None:
        # Every key that matches here is a prefix of the last key that sorts at or before the text.
        last = bisect_right(self.spellings, joined[offset : offset + self.longest_key], key=_KEY)
        if not last:
            return None
        places = self.spellings[last - 1].beginnings
        matching = bisect_right(
            places, False, key=lambda at: not joined.startswith(self.spellings[at].key, offset)
        )
        return self.spellings[places[matching - 1]] if matching else None


def _as_key(word: str) -> bytes:
    return word.encode() + _END_OF_WORD


def _is_verb(text: str, words: list[re.Match[str]], at: int) -> bool:
    """At the start of a sentence a capital proves nothing, so what follows decides."""
    word = words[at]
    if word[0].lower() not in _VERBS:
        return False
    if at and not _NEW_SENTENCE.search(text, words[at - 1].end(), word.start()):
        return False
    asks = word[0].lower() in _OPENS_A_QUESTION and _QUESTION.match(text, word.end())
    return bool(asks or _SUBJECT_OR_OBJECT.match(text, word.end()))
