"""Why something cannot be done, in words for the player."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError


class Refusal(Exception):
    """The request breaks a rule or a limit. The message names it, and nothing has changed."""


class Clash(Refusal):
    """A text was edited from a version that has since changed.

    `saved` is the text now, and `both` is a text that keeps what each side wrote.
    """

    def __init__(self, saved: str, both: str = "") -> None:
        super().__init__("This text was changed somewhere else while you were typing.")
        self.saved = saved
        self.both = both


_COMPLAINTS = {
    "missing": "is needed",
    "string_too_short": "is needed",
    "string_too_long": "can be at most {max_length:,} characters long",
    "too_long": "can number at most {max_length:,}",
    "greater_than_equal": "cannot be below {ge:,}",
    "less_than_equal": "cannot be above {le:,}",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "unreadable": "{complaint}",
    "literal_error": "must be {expected}",
    "extra_forbidden": "is not a known field",
}
_SPOKEN = {"hp": "HP", "xp": "XP", "ac": "AC", "dc": "DC", "hd": "HD"}
_SIDES = {"positive": "value", "negative": "value"}


def complaint(error: Mapping[str, Any]) -> str:
    """What is wrong with one field, as the end of a sentence that begins with its name."""
    if error["type"] in _COMPLAINTS:
        return _COMPLAINTS[error["type"]].format(**error.get("ctx", {}))
    return f"is not valid: {error['msg'].removeprefix('Value error, ')}"


def _explain(error: Mapping[str, Any]) -> str:
    fields = [step for step in error["loc"] if isinstance(step, str)]
    if not fields:
        return str(error["msg"]).removeprefix("Value error, ")
    words = _SIDES.get(fields[-1], fields[-1]).split("_")
    return f"The {' '.join(_SPOKEN.get(word, word) for word in words)} {complaint(error)}."


@contextmanager
def refusing_invalid() -> Iterator[None]:
    """Turn a failed validation into a refusal that names the field and its limit."""
    try:
        yield
    except ValidationError as invalid:
        raise Refusal(_explain(invalid.errors()[0])) from invalid
