"""How large rows are, and how to take them a few at a time."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from operator import add
from typing import Any, TypeVar

from django.db.models import BigIntegerField, JSONField, Model, TextField, Value
from django.db.models.functions import Cast, Coalesce, Length

_T = TypeVar("_T")


def characters_in(model: type[Model], overhead: int) -> Any:
    """An expression for the length of a row's text and JSON, which the database works out."""
    fields = [one for one in model._meta.fields if isinstance(one, TextField | JSONField)]
    lengths = (Coalesce(Length(Cast(field.name, TextField())), 0) for field in fields)
    return Cast(reduce(add, lengths, Value(overhead)), BigIntegerField())


def batches(items: Iterable[_T], size: Callable[[_T], int], most: int) -> Iterator[list[_T]]:
    """Runs of items, each of which ends once its sizes have reached `most`."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size(item)
        del item
        if total >= most:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
