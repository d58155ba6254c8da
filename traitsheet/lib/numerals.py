"""Numbers as they come in a form or a query."""

from rules.base.numbers import NotANumber, read_whole_number

_TOO_LARGE = 10**9


def whole_number(text: str | None) -> int | None:
    """None for anything but a whole number of modest size."""
    try:
        number = read_whole_number(text) if text else None
    except NotANumber:
        return None
    return number if number is not None and abs(number) < _TOO_LARGE else None
