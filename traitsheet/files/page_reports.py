"""The play reports of a page in one file: the latest, as many as fit."""

from collections.abc import Sequence
from typing import NamedTuple

from traitsheet.characters.history import Line, line_size
from traitsheet.characters.models import Character
from traitsheet.journal.passages import Passage
from traitsheet.journal.report import Chapter, chapters
from traitsheet.sharing.report import SharedReport

MOST_REPORTS = 200
MOST_CHARACTERS = 1_000_000
# However short an entry is, it has to be read and drawn.
_CHARACTERS_AN_ENTRY = 100


class Told(NamedTuple):
    chapter: Chapter
    passages: list[Passage]
    is_cut_short: bool


class Reports(NamedTuple):
    """`told` is oldest first."""

    told: list[Told]
    lacks_earlier: bool


class _MeasuredReport(SharedReport):
    def __init__(self, character: Character, chapter: Chapter, mechanics: bool) -> None:
        super().__init__(character, {})
        # The owner's choice for this file stands in for the link's "log".
        self.may_have_mechanics = self.mechanics = mechanics
        self.chapter = chapter
        self.characters_read = len(chapter.summary)

    def _as_shown(self, lines: Sequence[Line]) -> Sequence[Line]:
        self.characters_read += sum(_CHARACTERS_AN_ENTRY + line_size(line) for line in lines)
        return super()._as_shown(lines)

    def within(self, room: int) -> Told:
        passages: list[Passage] = []
        for part in self.parts():
            if self.characters_read > room:
                return Told(self.chapter, passages, is_cut_short=True)
            passages += part
        return Told(self.chapter, passages, is_cut_short=False)


def latest_reports(character: Character, mechanics: bool) -> Reports:
    """Whole reports, unless even the latest is too long."""
    every = chapters(character)
    told: list[Told] = []
    room = MOST_CHARACTERS
    for chapter in reversed(every[-MOST_REPORTS:]):
        report = _MeasuredReport(character, chapter, mechanics)
        one = report.within(room)
        if not one.is_cut_short or not told:
            told.insert(0, one)
        if one.is_cut_short:
            break
        room -= report.characters_read
    return Reports(told, lacks_earlier=len(told) < len(every))
