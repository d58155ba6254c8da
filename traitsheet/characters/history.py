"""Reading a hero's history."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from rules.base.values import Value
from rules.dice.throws import Roll
from rules.events import Event
from traitsheet.characters.models import HIDDEN, Character, Entry, Standing
from traitsheet.characters.rows import Stamp, stamp
from traitsheet.lib.caches import VersionCache
from traitsheet.lib.paging import ROWS_AT_ONCE

# Left out of a shared log and a party's log. A share link shows them only with the journal.
_JOURNAL_TOPICS = ("journal", "session", "story")
OF_THE_JOURNAL = Q(topic__in=_JOURNAL_TOPICS)
UNDO_VERBS = ("undo", "redo")
RECORDS_OF_UNDO = Q(verb__in=UNDO_VERBS)
LATEST_LENGTH = 30
_LOG_LENGTH = 6
_STEPS_LISTED = 10


class Line(Value):
    """What a page shows of an entry, as a value, so that its HTML can be cached."""

    number: int
    at: datetime
    standing: str
    topic: str
    verb: str
    actor: str
    summary: str
    detail: str
    text: str
    own_dice: bool
    offline: bool
    deed: bool
    deed_traits: tuple[int, ...]
    rolls: tuple[Roll, ...]
    events: tuple[Event, ...]


_LINE_FIELDS = tuple(Line.model_fields)


def _readable(character_id: str) -> QuerySet[Entry]:
    entries = Entry.objects.filter(character=character_id).exclude(standing__in=HIDDEN)
    return entries.order_by("-number")


def _as_line(row: Any) -> Line:
    return Line(**dict(zip(_LINE_FIELDS, row, strict=True)))


def as_lines(entries: QuerySet[Entry]) -> tuple[Line, ...]:
    return tuple(map(_as_line, entries.values_list(*_LINE_FIELDS)))


def each_line(entries: QuerySet[Entry]) -> Iterator[Line]:
    """Read a few at a time, as they are asked for."""
    return map(_as_line, entries.values_list(*_LINE_FIELDS).iterator(ROWS_AT_ONCE))


def line_size(line: Line) -> int:
    """Roughly the characters that a page shows of it."""
    rolls = sum(len(r.label) + len(r.terms) + len(r.working) + len(r.outcome) for r in line.rolls)
    return len(line.summary) + len(line.detail) + len(line.text) + rolls


def entry_size(entry: Entry) -> int:
    return len(entry.summary) + len(entry.detail) + len(entry.text) + len(str(entry.rolls))


# Like the hero, the log of a version never changes.
_logs: VersionCache[tuple[Line, ...]] = VersionCache(megabytes=4)
_logs_of_play: VersionCache[tuple[Line, ...]] = VersionCache(megabytes=1)


def lines(character: Character) -> QuerySet[Entry]:
    """What there is to read, newest first, without the bulky data behind it."""
    return _readable(character.id).defer("action", "before", "after", "snapshot", "search_words")


def removed(character: Character) -> QuerySet[Entry]:
    """The player's own entries that can be brought back. What each held is in its `action`."""
    return character.entries.filter(standing=Standing.REMOVED, action__has_key="text")


def latest(character: Character) -> tuple[Line, ...]:
    key = stamp(character)
    return _logs.get(key) or _logs.put(key, as_lines(_readable(character.id)[:LATEST_LENGTH]))


def latest_of_play(character: Character) -> tuple[Line, ...]:
    """The last few, without what belongs to the journal."""
    key = stamp(character)
    return _logs_of_play.get(key) or _logs_of_play.put(
        key, as_lines(_readable(character.id).exclude(OF_THE_JOURNAL)[:_LOG_LENGTH])
    )


def extend_cached_logs(earlier: Stamp, entry: Entry) -> None:
    """Cache the new version's logs and steps without a query. The entry must change no other."""
    key = stamp(entry.character)
    line = (_as_line([getattr(entry, field) for field in _LINE_FIELDS]),)
    if log := _logs.get(earlier):
        _logs.put(key, (line + log)[:LATEST_LENGTH])
    if log := _logs_of_play.get(earlier):
        _logs_of_play.put(
            key, log if entry.topic in _JOURNAL_TOPICS else (line + log)[:_LOG_LENGTH]
        )
    if (steps := _steps.get(earlier)) is not None:
        step = Step(entry.number, entry.key, entry.summary)
        _steps.put(key, (step, *steps)[:_STEPS_LISTED])


def _undoable(character: Character) -> QuerySet[Entry]:
    return character.entries.filter(standing=Standing.DONE).order_by("-number")


def to_undo(character: Character) -> Entry | None:
    return _undoable(character).first()


def to_redo(character: Character) -> Entry | None:
    return character.entries.get(number=character.redo[-1]) if character.redo else None


class Step(NamedTuple):
    """A change that Undo or Redo can reach. A page knows its own changes by their `key`."""

    number: int
    key: str | None
    summary: str


_steps: VersionCache[tuple[Step, ...]] = VersionCache(megabytes=1)


def undo_steps(character: Character) -> tuple[Step, ...]:
    """The next few, so that a page can name each of several taps before any is answered."""
    key = stamp(character)
    return _steps.get(key) or _steps.put(
        key, tuple(map(Step._make, _undoable(character).values_list(*Step._fields)[:_STEPS_LISTED]))
    )


def redo_steps(character: Character) -> tuple[Step, ...]:
    if not character.redo:
        return ()
    entries = character.entries.filter(number__in=character.redo[-_STEPS_LISTED:])
    return tuple(map(Step._make, entries.order_by("number").values_list(*Step._fields)))
