"""A hero's game sessions, read from the entries that start and end them.

An ending holds the title and date in its `SessionEnded` event, and the summary as its `text`.
Both are as private as the journal. A session that was logged afterwards has only an ending.
"""

from datetime import date
from typing import NamedTuple

from rules.events import SessionEnded, of_kind
from traitsheet.characters.models import Character, Standing

ENDINGS = ("end_session", "log_session")
# A hero who was copied during a session has no entry for its start.
STARTS = ("create", "start_session")
STANDING = (Standing.DONE, Standing.FIXED)


class Session(NamedTuple):
    """`start` and `entry` number its first and last entries, which each hold the whole hero.

    For a `logged` session they are the same.
    """

    number: int
    date: date
    title: str
    summary: str
    start: int
    entry: int
    logged: bool


def sessions(character: Character) -> list[Session]:
    """Those that have ended, in the order in which they were played. It costs one query."""
    marks = character.entries.filter(verb__in=(*STARTS, *ENDINGS), standing__in=STANDING)
    rows = marks.order_by("number").values_list(
        "number", "verb", "at", "snapshot__session", "events", "text"
    )
    found, begun = [], None
    for entry, verb, at, number, events, text in rows:
        if verb in STARTS:
            begun = entry, at
            continue
        logged = verb == "log_session"
        start, started = (entry, at) if logged or not begun else begun
        ended = next(iter(of_kind(SessionEnded, events)), SessionEnded())
        day = ended.date or started.date()
        found.append(Session(number or 0, day, ended.title, text, start, entry, logged))
    return sorted(found, key=lambda session: (session.date, session.entry))
