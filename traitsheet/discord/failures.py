"""Why a post did not go. Each is in our own words, since Discord's could quote the address."""

import math

from rules.base.values import counted
from rules.refusals import Refusal


class Failed(Exception):
    """Discord could not be reached, or did not take the post."""


class Rejected(Failed):
    """Discord would not take these words, however often they were sent."""


class MessageGone(Failed):
    """The message can no longer be edited."""


class WebhookGone(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Discord does not know this webhook: it was deleted, or its address was cut short. "
            "Open Post to Discord to paste another, or to forget it."
        )


class Wait(Refusal):
    def __init__(self, why: str, seconds: float) -> None:
        self.seconds = max(1, math.ceil(seconds))
        super().__init__(f"{why} Try again in {counted(self.seconds, 'second')}.")
