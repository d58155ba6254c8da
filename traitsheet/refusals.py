"""Refusals that come from the host's choices and not from the game, and the status of each."""

import math
from datetime import timedelta

from django.http import HttpResponse

from rules.refusals import Refusal
from rules.values import counted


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


def with_status(page: HttpResponse, refusal: Refusal | None) -> HttpResponse:
    """The page that shows this refusal, marked so that a program can tell its kind."""
    if isinstance(refusal, TooMany):
        page.status_code = 429
        page["Retry-After"] = refusal.seconds
    elif refusal:
        page.status_code = 403 if isinstance(refusal, Closed) else 422
    return page
