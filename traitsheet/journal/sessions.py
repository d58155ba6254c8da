"""A hero's game sessions, read from the entries that start and end them.

An ending holds the title and date in its `SessionEnded` event, and the summary as its `text`.
Both are as private as the journal. A session that was logged afterwards has only an ending.
"""

from datetime import date, datetime, time
from typing import NamedTuple

from django.db.models import Subquery
from django.db.models.functions import Coalesce

from rules.story.sessions import session_told
from traitsheet.characters.models import Character, Standing

ENDINGS = ("end_session", "log_session")
# A hero who was copied during a session has no entry for its start.
STARTS = ("create", "start_session")
STANDING = (Standing.DONE, Standing.FIXED)


class Session(NamedTuple):
    """`start` and `entry` number its first and last entries, which each hold the whole hero.

    For a `logged` session they are the same, and `began` has no zone: its day is the same anywhere.
    """

    number: int
    began: datetime
    title: str
    summary: str
    start: int
    entry: int
    logged: bool
    recap: tuple[str, ...]
    figures: str

    @property
    def date(self) -> date:
        return self.began.date()


class LastTime(NamedTuple):
    number: int
    entry: int
    title: str
    summary: str
    in_brief: str


def sessions(character: Character) -> list[Session]:
    """Those that have ended, in the order in which they were played. It costs one query."""
    marks = character.entries.filter(verb__in=(*STARTS, *ENDINGS), standing__in=STANDING)
    rows = marks.order_by("number").values_list(
        "number", "verb", "at", "snapshot__session", "events", "text", "detail"
    )
    found, begun = [], None
    for entry, verb, at, number, events, text, figures in rows:
        if verb in STARTS:
            begun = entry, at
            continue
        logged = verb == "log_session"
        start, started = (entry, at) if logged or not begun else begun
        told = session_told(events)
        began = datetime.combine(told.date, time(12)) if told.date else started
        recap = tuple(told.recap.lines)
        found.append(
            Session(number or 0, began, told.title, text, start, entry, logged, recap, figures)
        )
    return sorted(found, key=lambda session: (session.date, session.entry))


def last_time(character: Character) -> LastTime | None:
    """The latest session played. Only those logged after the last ending can be later than it."""
    done = character.entries.filter(standing=Standing.DONE)
    last = done.filter(verb="end_session").order_by("-number").values("number")[:1]
    rows = done.filter(verb__in=ENDINGS, number__gte=Coalesce(Subquery(last), 0)).values_list(
        "number", "at", "snapshot__session", "events", "text", "detail"
    )
    found = []
    for entry, at, number, events, text, figures in rows:
        told = session_told(events)
        one = LastTime(number or 0, entry, told.title, text, told.in_brief or figures)
        found.append((told.date or at.date(), entry, one))
    return max(found)[-1] if found else None
