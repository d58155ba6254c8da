"""A hero's campaign, a row a session."""

import datetime

from ninja import Router
from pydantic import Field

from rules.base.values import Value
from traitsheet.api.core import HERO, TokenRequest
from traitsheet.characters import access, rows
from traitsheet.journal.timeline import Row, timeline

router = Router(tags=["Sessions"])


class RaisedTrait(Value):
    name: str
    before: int | None = Field(description="Null for a new trait.")
    after: int


class TimelineRow(Value):
    session: int = Field(description="Its number, which `report.md` takes as `session`.")
    date: datetime.date
    title: str
    summary: str
    entry: int = Field(description="The entry that ended it, which `duplicate` takes as `at`.")
    xp: int = Field(description="The XP gained.")
    levels: tuple[int, ...] = Field(description="The levels reached.")
    raised: list[RaisedTrait]


class Timeline(Value):
    sessions: list[TimelineRow]


def _answer(row: Row) -> TimelineRow:
    return TimelineRow(
        session=row.session.number,
        date=row.session.date,
        title=row.session.title,
        summary=row.session.summary,
        entry=row.session.entry,
        xp=row.xp,
        levels=row.levels,
        raised=[RaisedTrait(**one._asdict()) for one in row.raises],
    )


@router.get(f"{HERO}/timeline", response=Timeline)
def read_timeline(request: TokenRequest, hero_id: str) -> Timeline:
    """The sessions that have ended, latest first. Each has the gains made until the next began."""
    character = access.owned(request, hero_id)
    return Timeline(sessions=list(map(_answer, timeline(character, rows.load(character)))))
