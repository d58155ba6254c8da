"""Pages of a query, newest first. A page starts at a number, so new rows do not shift it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet

PAGE_LENGTH = 50
PAGE_CHARACTERS = 250_000
ROWS_AT_ONCE = 64
_Row = TypeVar("_Row", bound=Model)
_Item = TypeVar("_Item")


def pages(
    items: Iterable[_Item], length: int, size: Callable[[_Item], int]
) -> Iterator[tuple[list[_Item], _Item | None]]:
    """Each page, with the first item of the next. There is always one, if only an empty one.

    A page ends at `length` items, or before their `size` in characters would be too great.
    """
    page: list[_Item] = []
    total = 0
    for item in items:
        characters = size(item)
        if page and (len(page) == length or total + characters > PAGE_CHARACTERS):
            yield page, item
            page, total = [], 0
        page.append(item)
        total += characters
    yield page, None


class Pager(Generic[_Row]):
    """The rows whose `number` field is `start` or lower. With no start, the newest rows."""

    def __init__(
        self,
        query: QuerySet[_Row],
        start: int | None,
        length: int = PAGE_LENGTH,
        size: Callable[[_Row], int] = lambda row: 0,
    ) -> None:
        self._query = query
        self._start = start
        self._length = length
        self._size = size

    def _first_page(self, query: QuerySet[_Row]) -> tuple[list[_Row], _Row | None]:
        return next(pages(query[: self._length + 1], self._length, self._size))

    @cached_property
    def _rows_and_one_more(self) -> tuple[list[_Row], _Row | None]:
        query = self._query if self._start is None else self._query.filter(number__lte=self._start)
        return self._first_page(query.order_by("-number"))

    @property
    def rows(self) -> list[_Row]:
        return self._rows_and_one_more[0]

    @property
    def older_start(self) -> int | None:
        """None on the last page."""
        beyond = self._rows_and_one_more[1]
        return int(beyond.serializable_value("number")) if beyond else None

    @cached_property
    def newer_start(self) -> int | None:
        """None if the newer page is the first, which has no start so that it shows what is new."""
        if self._start is None:
            return None
        later = self._query.filter(number__gt=self._start).order_by("number")
        rows, beyond = self._first_page(later)
        return int(rows[-1].serializable_value("number")) if beyond else None
