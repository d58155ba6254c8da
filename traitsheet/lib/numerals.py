"""Numbers as they come in a form or a query."""

from rules.base.values import MINUS


def whole_number(text: str | None) -> int | None:
    """None for anything but a whole number of modest size."""
    digits = (text or "").strip().replace(MINUS, "-")
    return int(digits) if digits.removeprefix("-").isdecimal() and len(digits) < 10 else None
