"""Refusals as HTTP: the status of each, and those that come from the host and not the game."""

import math
from datetime import timedelta

from django.http import HttpResponse

from rules.base.values import counted
from rules.dice import DiceNeeded
from rules.refusals import Clash, Refusal


class Closed(Refusal):
    """The host does not offer this."""


class TooMany(Refusal):
    def __init__(self, what: str, wait: timedelta) -> None:
        self.seconds = max(1, math.ceil(wait.total_seconds()))
        minutes = counted(math.ceil(self.seconds / 60), "minute")
        super().__init__(
            f"That is too many {what} for now. Wait {minutes}, then try again. "
            "Your heroes are safe."
        )


_STATUSES = {Closed: 403, Clash: 409, DiceNeeded: 428, TooMany: 429}


def status_of(refusal: Refusal) -> int:
    return _STATUSES.get(type(refusal), 422)


def with_status(page: HttpResponse, refusal: Refusal | None) -> HttpResponse:
    """The page that shows this refusal, marked so that a program can tell its kind."""
    if refusal:
        page.status_code = status_of(refusal)
    if isinstance(refusal, TooMany):
        page["Retry-After"] = refusal.seconds
    return page
