"""A play report: one game session, or the play between two, with or without its mechanics."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, zip_longest
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import OuterRef, Q, QuerySet, Subquery

from traitsheet.characters import history
from traitsheet.characters.models import Character, Entry, Standing
from traitsheet.journal.passages import Passage, passages
from traitsheet.journal.sessions import ENDINGS, sessions
from traitsheet.journal.story_only import FROM_THE_LOG, without_mechanics
from traitsheet.lib.numerals import whole_number
from traitsheet.lib.paging import pages

PART_LENGTH = 500
_TURNING_POINTS = ("create", "begin_play", "start_session", *ENDINGS)
_STANDS = Q(standing__in=(Standing.DONE, Standing.FIXED))
_NARRATIVE = Q(topic__in=("journal", "story"))
# The report's title already tells of these.
_UNTOLD = Q(verb__in=("create", "begin_play", "start_session"))


class Chapter(NamedTuple):
    """The entries numbered above `after`, up to `last`. `key` is `3`, or `after-3`.

    `label` is ours, such as `Session 3`. `own_title` and `summary` are the player's.
    """

    key: str
    label: str
    after: int
    last: int
    own_title: str = ""
    summary: str = ""

    @property
    def title(self) -> str:
        return f"{self.label}: {self.own_title}" if self.own_title else self.label


def chapters(character: Character) -> list[Chapter]:
    """Each session, and each stretch outside one that has some story. There is always one."""
    own = {str(one.number): (one.title, one.summary) for one in sessions(character)}
    return [Chapter(*one[:4], *own.get(one.key, ())) for one in _stretches(character)]


def _stretches(character: Character) -> list[Chapter]:
    standing = Entry.objects.filter(_STANDS, character=character.id).order_by("number")
    told = standing.filter(_NARRATIVE, number__gt=OuterRef("number")).exclude(
        history.RECORDS_OF_UNDO
    )
    points = standing.filter(verb__in=_TURNING_POINTS).annotate(
        next_told=Subquery(told.values("number")[:1])
    )
    rows = list(
        points.values_list(
            "number", "verb", "snapshot__session", "snapshot__in_session", "next_told"
        )
    )
    # A logged session is its one entry, which the stretch before it must leave out.
    ends = [number - (verb == "log_session") for number, verb, *_ in rows[1:]]
    found: dict[str, Chapter] = {}
    for (number, verb, session, in_session, next_told), end in zip_longest(rows, ends):
        last, session = end or character.version, session or 0
        if verb == "log_session":
            found[str(session)] = Chapter(str(session), f"Session {session}", number - 1, number)
        if in_session:
            key, title = str(session), f"Session {session}"
        elif next_told and next_told <= last:
            key = f"after-{session}"
            title = f"After session {session}" if session else "Before the first session"
        else:
            continue
        # What was written in the draft joins the chapter that follows Begin play.
        found[key] = Chapter(key, title, found[key].after if key in found else number, last)
    if found.keys() - {"after-0"}:
        return list(found.values())
    after = found["after-0"].after if found else rows[-1][0] if rows else 0
    return [Chapter("after-0", "The story so far", after, character.version)]


class Report:
    """`view` may choose a `session` by its key, `mechanics=0`, and a part `from` a number.

    Its `form` is the form of text in which the report is to be copied.
    """

    may_have_mechanics = True

    def __init__(self, character: Character, view: Mapping[str, object]) -> None:
        self._character = character
        self._wanted = view.get("session")
        self.start = whole_number(str(view.get("from", ""))) or 0
        self.form = str(view.get("form", ""))
        self.mechanics = self.may_have_mechanics and view.get("mechanics") not in ("0", "false")

    @cached_property
    def chapters(self) -> list[Chapter]:
        return chapters(self._character)

    @cached_property
    def chapter(self) -> Chapter:
        """The one asked for, or else the latest."""
        return next((one for one in self.chapters if one.key == self._wanted), self.chapters[-1])

    @property
    def summary(self) -> str:
        """The player's own, which opens the first part."""
        return "" if self.start else self.chapter.summary

    def _entries(self, start: int) -> QuerySet[Entry]:
        entries = history.lines(self._character).filter(
            _STANDS, number__gt=max(self.chapter.after, start - 1), number__lte=self.chapter.last
        )
        entries = entries.exclude(history.RECORDS_OF_UNDO | _UNTOLD).order_by("number")
        if self.mechanics:
            return entries
        # A reader who may not see the log gets nothing from it, even without its figures.
        return entries.filter(_NARRATIVE | FROM_THE_LOG if self.may_have_mechanics else _NARRATIVE)

    def _as_shown(self, lines: Sequence[history.Line]) -> Sequence[history.Line]:
        return lines

    def _parts(self, entries: QuerySet[Entry]) -> Iterator[tuple[tuple[Passage, ...], int]]:
        for part, beyond in pages(history.each_line(entries), PART_LENGTH, history.line_size):
            # An ending's text is the summary, which has been told already.
            lines = [
                line.replace(text="") if line.verb in ENDINGS else line
                for line in self._as_shown(part)
            ]
            told = passages(lines if self.mechanics else without_mechanics(lines))
            yield told, beyond.number if beyond else 0

    @cached_property
    def part(self) -> tuple[tuple[Passage, ...], int]:
        """The passages to show, and the number at which the next part starts, or 0."""
        return next(self._parts(self._entries(self.start)[: PART_LENGTH + 1]))

    @property
    def is_in_parts(self) -> bool:
        return bool(self.start or self.part[1])

    def parts(self) -> Iterator[tuple[Passage, ...]]:
        """All of them, each read only when it is asked for."""
        return (told for told, _ in self._parts(self._entries(0)))

    def whole(self) -> Iterator[Passage]:
        return chain.from_iterable(self.parts())

    def query(self, start: int = 0, **other: object) -> str:
        """The query string of this report, or of one that differs as given."""
        chosen = {"session": self.chapter.key, "mechanics": int(self.mechanics)}
        chosen |= {"form": self.form, **other} if self.form else other
        return urlencode(chosen | {"from": start} if start else chosen)
