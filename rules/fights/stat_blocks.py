"""Which lines are figures and which are prose, and which foe each belongs to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rules.fights.stat_labels import ANCHORS, Field, Line, fields_of, pattern

_SENTENCE = pattern(
    r"\b(?:ha(?:s|ve|d)|is|are|was|were|be|can|may|will|if|when|while|as|than|that|which|who|they"
    r"|it|its|their|gains?|becomes?)\b"
)
_UNKNOWN_LABEL = re.compile(r"[^:]{1,40}: ?\S")
_BULLET = re.compile(r"[-•▶►] ")
_IN_A_REMARK = re.compile(r"\((?:but|only|now|counts?|treat\w*|otherwise)\b[a-z ]*$")
_TITLE_WORDS = 6
_FIGURES = ANCHORS | {"aac", "thac0", "morale", "bonus", "attacks", "damage"}


@dataclass(frozen=True)
class Entry:
    """A line and its fields. Prose has none."""

    line: Line
    fields: list[Field]

    @property
    def kinds(self) -> set[str]:
        return {each.kind for each in self.fields}

    @property
    def lead(self) -> Field:
        """What comes before the first label."""
        end = self.fields[0].start if self.fields else len(self.line.text)
        return Field("loose", self.line, 0, 0, end)

    @property
    def has_lead(self) -> bool:
        return bool(self.fields) and any(map(str.isalnum, self.lead.value))

    @property
    def is_stray(self) -> bool:
        """It has no label of any kind, and is not a sentence."""
        text = self.line.text
        return not (self.fields or _UNKNOWN_LABEL.match(text) or _SENTENCE.search(text))

    @property
    def is_title(self) -> bool:
        text = self.line.text
        if "name" in self.kinds or self.line.is_heading:
            return True
        is_short = len(text.split()) <= _TITLE_WORDS and any(map(str.isalpha, text))
        is_prose = _UNKNOWN_LABEL.match(text) or _SENTENCE.search(text) or text[-1] in ".,;"
        is_a_row = sum(map(str.isdecimal, text.split())) > 1
        return is_short and not (self.fields or is_prose or is_a_row)


@dataclass
class Block:
    """The lines of one kind of foe."""

    entries: list[Entry] = field(default_factory=list)

    @property
    def is_whole(self) -> bool:
        return bool(self.fields("hd") and self.fields("ac", "aac"))

    def fields(self, *kinds: str) -> list[Field]:
        return [each for entry in self.entries for each in entry.fields if each.kind in kinds]


def blocks_of(lines: list[Line]) -> list[Block]:
    """A second HD or AC begins another foe, whose name may be some lines above."""
    blocks = [Block()]
    seen: set[str] = set()
    # The lines since the last HD or AC, which may belong to either foe.
    between: list[Entry] = []
    for entry in _without_notes(_entries(lines)):
        if not (anchors := entry.kinds & ANCHORS):
            between.append(entry)
            continue
        if anchors & seen or (seen and entry.has_lead and {"hd", "ac"} <= anchors):
            cut = len(between) if entry.has_lead else _start_of_next(between, blocks[-1])
            blocks[-1].entries += between[:cut]
            blocks.append(Block())
            between, seen = between[cut:], set()
        blocks[-1].entries += [*between, entry]
        between = []
        seen |= anchors
    blocks[-1].entries += between
    foes, is_whole = blocks[:1], blocks[0].is_whole
    for block in blocks[1:]:
        if is_whole and _is_an_aside(block):
            foes[-1].entries += [Entry(entry.line, []) for entry in block.entries]
        else:
            foes.append(block)
    return foes


def _is_an_aside(block: Block) -> bool:
    """A stray HD or AC with no name, such as a row in a table of a dragon's ages."""
    if block.is_whole or block.fields("name", "strength", "morale"):
        return False
    at = next(at for at, entry in enumerate(block.entries) if entry.kinds & ANCHORS)
    return not (block.entries[at].has_lead or (at and block.entries[at - 1].is_title))


def _entries(lines: list[Line]) -> list[Entry]:
    entries = [Entry(line, fields_of(line)) for line in lines]
    for at, entry in enumerate(entries):
        below = (each for each in entries[at + 1 : at + 4] if "hd" in each.kinds)
        is_restated = not next(below, entry).has_lead
        if entry.has_lead and entry.kinds == {"hd"} and is_restated and not _is_prose(entry):
            # `Hound, 3 HD`, above a block that has its own HD.
            entries[at] = Entry(replace(entry.line, is_heading=True), [])
    is_prose = [_is_prose(entry) for entry in entries]
    if not any(e.kinds & ANCHORS and not p for e, p in zip(entries, is_prose, strict=True)):
        # With no other figures, those in a sentence are the ones meant.
        is_prose = [p and not e.kinds & ANCHORS for e, p in zip(entries, is_prose, strict=True)]
    return [Entry(e.line, []) if p else e for e, p in zip(entries, is_prose, strict=True)]


def _is_prose(entry: Entry) -> bool:
    """Whether the labels on a line are only mentioned there."""
    if not entry.fields or entry.line.label:
        return False
    first, lead = entry.fields[0], entry.lead.value.rstrip()
    figures = entry.kinds & _FIGURES
    if not entry.has_lead:
        is_labelled = ":" in entry.line.text[: first.at] or len(figures) > 1
        return not is_labelled and bool(_SENTENCE.search(first.value.partition("(")[0]))
    is_a_list = figures and entry.fields[2:] and lead[-1] in ",;:(."
    if {"hd", "ac"} <= figures or (is_a_list and not _SENTENCE.search(entry.line.text)):
        # A sentence may bring in a whole stat line, after a colon or in brackets.
        return bool(_SENTENCE.search(lead)) and lead[-1] not in ":([."
    if _SENTENCE.search(entry.line.text) or _UNKNOWN_LABEL.match(lead) or _IN_A_REMARK.search(lead):
        return True
    if figures & ANCHORS:
        return len(lead.split()) > _TITLE_WORDS
    return not entry.fields[1:] and lead[-1] not in ",;"


def _without_notes(entries: list[Entry]) -> Iterator[Entry]:
    """A list below a block may use a label again, to say more of it."""
    above: set[str] = set()
    for entry in entries:
        if not _BULLET.match(entry.line.text):
            above = set() if entry.is_title else above | entry.kinds
        elif entry.kinds & above and not {"hd", "ac"} <= entry.kinds:
            yield Entry(entry.line, [])
            continue
        yield entry


def _start_of_next(between: list[Entry], last: Block) -> int:
    titles = [at for at, entry in enumerate(between) if entry.is_title]
    if named := [at for at in titles if between[at].line.is_heading or between[at].fields]:
        return named[-1]
    if titles:
        at = titles[-1]
        while at and between[at - 1].is_title:
            at -= 1
        return at
    seen = {kind for entry in last.entries for kind in entry.kinds}
    for at, entry in enumerate(between):
        if entry.kinds & seen & _FIGURES:
            return at
        seen |= entry.kinds
    return len(between)
