"""One page of the journal, as a search and a filter leave it."""

from typing import Any
from urllib.parse import urlencode

from django.db.models import Func, Q, TextField
from django.http import QueryDict

from rules.base import limits
from traitsheet.characters import history
from traitsheet.characters.models import Character, Entry
from traitsheet.lib.numerals import whole_number
from traitsheet.lib.paging import Pager

_MOST_WORDS = 10
_KINDS = {
    "entries": Q(topic="journal"),
    "deeds": Q(deed=True),
    "sessions": Q(topic="session"),
    "rolls": Q(topic="roll"),
    "growth": Q(topic="growth"),
    "changes": Q(topic__in=("change", "undo")),
}
_ROLL_FIELDS = ("label", "terms", "outcome")
_SEARCHED = ("summary", "detail", "text", "roll_words")


class _RollWords(Func):
    """What the log says of each roll of an entry, without the keys of the JSON around it."""

    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        words = " || ' ' || ".join(
            f"ifnull(json_extract(value, '$.{key}'), '')" for key in _ROLL_FIELDS
        )
        template = f"(SELECT group_concat({words}, ' ') FROM json_each(%(expressions)s))"
        return self.as_sql(compiler, connection, template=template, **context)

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        words = "concat_ws(' ', {})".format(", ".join(f"value ->> '{key}'" for key in _ROLL_FIELDS))
        template = f"(SELECT string_agg({words}, ' ') FROM jsonb_array_elements(%(expressions)s))"
        return self.as_sql(compiler, connection, template=template, **context)


def _containing(word: str) -> Q:
    # SQLite's LIKE knows the capitals of ASCII alone, so other words are also tried in each case.
    spellings = {word} if word.isascii() else {word, word.lower(), word.title(), word.upper()}
    lookups = [(f"{field}__icontains", spelling) for field in _SEARCHED for spelling in spellings]
    return Q(*lookups, _connector=Q.OR)


class Page:
    """`view` may hold a search `q`, a `kind`, and the number to read backwards `from`."""

    kinds = tuple(_KINDS)

    def __init__(self, character: Character, view: QueryDict) -> None:
        self.search = " ".join(view.get("q", "")[: limits.NAME_LENGTH].replace("\0", "").split())
        self.kind = view.get("kind", "") if view.get("kind") in _KINDS else ""
        self.start = whole_number(view.get("from")) or 0
        words = map(_containing, self.search.split()[:_MOST_WORDS])
        lines = history.lines(character).alias(roll_words=_RollWords("rolls"))
        matches = lines.filter(_KINDS.get(self.kind, Q()), *words)
        self._pager = Pager[Entry](matches, self.start or None)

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
