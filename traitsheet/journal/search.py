"""One page of the journal, as a search and a filter leave it."""

from urllib.parse import urlencode

from django.db.models import Q
from django.http import QueryDict

from rules.base import limits
from traitsheet.characters import history
from traitsheet.characters.models import Character, Entry
from traitsheet.lib.folding import folded
from traitsheet.lib.numerals import whole_number
from traitsheet.lib.paging import Pager

_MOST_WORDS = 10
_REMOVED = "removed"
_KINDS = {
    "entries": Q(topic="journal"),
    "story": Q(topic="story") & ~history.RECORDS_OF_UNDO,
    "deeds": Q(deed=True),
    "sessions": Q(topic="session"),
    "rolls": Q(topic="roll"),
    "growth": Q(topic="growth"),
    "changes": Q(topic="change") | history.RECORDS_OF_UNDO,
}


def _removed_size(entry: Entry) -> int:
    return len(entry.action["text"])


class Page:
    """`view` may hold a search `q`, a `kind`, and the number to read backwards `from`."""

    kinds = (*_KINDS, _REMOVED)

    def __init__(self, character: Character, view: QueryDict) -> None:
        self.search = " ".join(view.get("q", "")[: limits.NAME_LENGTH].replace("\0", "").split())
        self.kind = view.get("kind", "") if view.get("kind") in self.kinds else ""
        self.start = whole_number(view.get("from")) or 0
        words = (Q(search_words__contains=w) for w in folded(self.search).split()[:_MOST_WORDS])
        matches = history.lines(character).filter(_KINDS.get(self.kind, Q()), *words)
        size = history.entry_size
        if self.kind == _REMOVED:
            self.search, matches, size = "", history.removed(character), _removed_size
        self._pager = Pager[Entry](matches, self.start or None, size=size)

    @property
    def entries(self) -> list[Entry]:
        return self._pager.rows

    @property
    def older(self) -> str:
        """The query string of the next page back, if there is one."""
        start = self._pager.older_start
        return self.address(start) if start else ""

    @property
    def newer(self) -> str:
        return self.address(self._pager.newer_start or 0) if self.start else ""

    def address(self, start: int = 0, kind: str | None = None) -> str:
        chosen = {"q": self.search, "kind": self.kind if kind is None else kind, "from": start}
        return "?" + urlencode({name: value for name, value in chosen.items() if value})
