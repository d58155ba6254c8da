"""A play report as others may read it."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet

from traitsheet.characters.history import Line
from traitsheet.characters.models import Character, Entry
from traitsheet.journal.report import Report
from traitsheet.sharing.public import OWNERS_ALONE, public_lines


class SharedReport(Report):
    """It has mechanics and events only if the link also shows the log."""

    def __init__(self, character: Character, view: Mapping[str, object]) -> None:
        self.may_have_mechanics = "log" in character.share_extras
        super().__init__(character, view)

    def _entries(self, start: int) -> QuerySet[Entry]:
        return super()._entries(start).exclude(OWNERS_ALONE)

    def _as_shown(self, lines: Sequence[Line]) -> Sequence[Line]:
        return public_lines(lines)
