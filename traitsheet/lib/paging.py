"""Pages of a query, newest first. A page starts at a number, so new rows do not shift it."""

from functools import cached_property
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet

PAGE_LENGTH = 50
_Row = TypeVar("_Row", bound=Model)


class Pager(Generic[_Row]):
    """The rows whose `number` field is `start` or lower. With no start, the newest rows."""

    def __init__(self, query: QuerySet[_Row], start: int | None, length: int = PAGE_LENGTH) -> None:
        self._query = query
        self._start = start
        self._length = length

    @cached_property
    def _rows_and_one_more(self) -> list[_Row]:
        query = self._query if self._start is None else self._query.filter(number__lte=self._start)
        return list(query.order_by("-number")[: self._length + 1])

    @property
    def rows(self) -> list[_Row]:
        return self._rows_and_one_more[: self._length]

    @property
    def older_start(self) -> int | None:
        """None on the last page."""
        beyond = self._rows_and_one_more[self._length :]
        return int(beyond[0].serializable_value("number")) if beyond else None

    @cached_property
    def newer_start(self) -> int | None:
        """None if the newer page is the first, which has no start so that it shows what is new."""
        if self._start is None:
            return None
        later = self._query.filter(number__gt=self._start).order_by("number")
        numbers = list(later.values_list("number", flat=True)[: self._length + 1])
        return int(numbers[self._length - 1]) if len(numbers) > self._length else None
