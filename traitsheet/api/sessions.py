"""A hero's game sessions."""

import datetime

from ninja import Router
from pydantic import Field

from rules.base.values import Value
from traitsheet.api.core import HERO, TokenRequest
from traitsheet.characters import access
from traitsheet.journal.sessions import sessions

router = Router(tags=["Sessions"])


class SessionLine(Value):
    number: int
    date: datetime.date
    title: str
    summary: str
    recap: list[str] = Field(description="What happened, a sentence each.")
    figures: str = Field(description="How the sheet changed.")
    entry: int = Field(description="Its ending, which `edit_session` takes.")
    logged: bool = Field(description="Whether it was logged afterwards.")


class SessionLines(Value):
    sessions: list[SessionLine]


@router.get(f"{HERO}/sessions", response=SessionLines)
def list_sessions(request: TokenRequest, hero_id: str) -> SessionLines:
    """The sessions that have ended, by date."""
    found = sessions(access.owned(request, hero_id))
    return SessionLines(
        sessions=[SessionLine.model_validate(one, from_attributes=True) for one in found]
    )
