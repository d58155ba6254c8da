"""The reader of stat blocks, as old-school books print them and as players type them.

The text is laid out as lines (`stat_layouts`), cut into fields (`stat_labels`) and shared out
among the foes (`stat_blocks`). A word is passed over unless a figure is then taken from it.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from rules.base import limits
from rules.fights.stat_attacks import read_attacks
from rules.fights.stat_blocks import Block, blocks_of
from rules.fights.stat_figures import Figures, refuse_ascending
from rules.fights.stat_labels import fields_of
from rules.fights.stat_layouts import lines_of
from rules.fights.stat_names import name_and_count
from rules.fights.stat_reading import FIELDS, Figure, FoeReading, Use, Words
from rules.parts.foes import Band, FoeKind
from rules.refusals import Refusal, refusing_invalid

__all__ = ["EXAMPLE", "read_foes", "read_stat_blocks", "refuse_ascending"]

EXAMPLE = "4 bog ghouls HD 3, AC 7, +3, 2 x d4, ML 8"
_WORD = re.compile(r"\S+")
# `AC 6 [13] 4 [15]` or `HD 2+2 4`: a table of several foes, which has lost its columns.
_COLUMN = r"-?\d+(?:\+\d+| ?\[\d+\])?"
_SIDE_BY_SIDE = re.compile(rf"{_COLUMN}(?: {_COLUMN})+ ?")


def read_stat_blocks(text: str) -> tuple[FoeReading, ...]:
    """A reading of each foe. Only a text that is empty or too large is refused."""
    if len(text) > limits.STAT_LINES_LENGTH:
        raise Refusal(f"Stat lines can be at most {limits.STAT_LINES_LENGTH:,} characters long.")
    if re.search(r"\d{100}", text):
        raise Refusal("A number in that stat line is far too large.")
    if not (lines := lines_of(text)):
        raise Refusal(f"Type a stat line, such as “{EXAMPLE}”.")
    return tuple(map(_reading, blocks_of(lines)))


def read_foes(text: str) -> tuple[Band, ...]:
    """The foes of a text, guesses and all. Raises `Refusal` if there is anything to ask.

    >>> str(*read_foes("6 rats, ½ HD, ac 9, bite d2"))
    '6 Rats: HD 1, AC 9, +1, d2'
    """
    return tuple(map(_band, read_stat_blocks(text)))


def _reading(block: Block) -> FoeReading:
    name, count = name_and_count(block)
    read = Figures(block)
    remarks = read.remarks
    prose = (entry.line for entry in block.entries if not entry.fields)
    if any({"hd", "ac"} <= {field.kind for field in fields_of(line)} for line in prose):
        remarks.append("A sentence gives another HD and AC. To add that foe, give it a stat line.")
    figures = [name, count, read.hd, read.ac, read.bonus, read.attacks, read.morale]
    is_unread = block.is_whole and _lacks_both(read.hd, read.ac)
    if is_unread or any(_SIDE_BY_SIDE.fullmatch(field.value) for field in block.fields("ac", "hd")):
        why = "The block may hold several foes side by side. Keep the figures of one."
        figures = [Figure(f.text, "guessed", why) if f.how == "read" else f for f in figures]
    named = dict(zip(FIELDS, figures, strict=True))
    return FoeReading(**named, words=tuple(_words(block)), remarks=tuple(remarks))


def _lacks_both(hd: Figure, ac: Figure) -> bool:
    return all("is missing" in figure.why for figure in (hd, ac))


def _words(block: Block) -> Iterator[Words]:
    for entry in block.entries:
        line = entry.line
        marked = ((_use(line.uses[w.start() : w.end()]), w[0]) for w in _WORD.finditer(line.text))
        for use, run in groupby(marked, key=lambda pair: pair[0]):
            text = " ".join(word for _, word in run)
            if any(map(str.isalnum, text)):
                yield Words(text, use)


def _use(uses: list[Use]) -> Use:
    return "guessed" if "guessed" in uses else "used" if "used" in uses else "passed"


def _band(reading: FoeReading) -> Band:
    if _lacks_both(reading.hd, reading.ac):
        raise Refusal(f"The HD and AC are missing. Write it like “{EXAMPLE}”.")
    if reading.questions:
        raise Refusal(" ".join(reading.questions))
    with refusing_invalid():
        kind = FoeKind(
            name=reading.name.text,
            hd=int(reading.hd.text),
            ac=int(reading.ac.text),
            bonus=int(reading.bonus.text or reading.hd.text),
            attacks=read_attacks(reading.attacks.text),
            morale=int(reading.morale.text) if reading.morale.text else None,
        )
    return Band(int(reading.count.text), kind)
