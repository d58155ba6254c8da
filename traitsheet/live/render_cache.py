"""Draws a template again only when something that it read has changed.

The objects of its context are watched while it is drawn, so nothing has to be declared. A template
that reads anything mutable is drawn every time. Template globals are not watched: wrap one in
`never_cached` if the same arguments can give another result.
"""

import zlib
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from datetime import date, timedelta
from enum import Enum
from functools import cache, wraps
from numbers import Number
from types import FunctionType, MethodType, NoneType
from typing import Any, NamedTuple, ParamSpec, TypeVar

from jinja2 import Template

from rules.base.values import Value
from traitsheet.lib.caches import MemoryCache, estimated_bytes

_P = ParamSpec("_P")
_R = TypeVar("_R")

_IMMUTABLE = (str, int, NoneType, date, Value)
_MISSING = object()
# In place of an attribute's name, when the object itself was used.
_WHOLE = ""
# For the key and the places of one read in two dicts.
_READ_BYTES = 150

# What was read, by the name in the context and the attribute.
_Reads = dict[tuple[str, str], object]

_uncacheable_calls = ContextVar("uncacheable_calls", default=0)


class Drawing(NamedTuple):
    html: str
    checksum: str


class _Cached(NamedTuple):
    context_types: dict[str, type]
    reads: _Reads
    read_sizes: dict[tuple[str, str], int]
    drawing: Drawing


_drawn: MemoryCache[tuple[Template, str], _Cached] = MemoryCache(megabytes=32)


def never_cached(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """A template that calls the result is drawn every time."""

    @wraps(function)
    def counting(*arguments: _P.args, **named: _P.kwargs) -> _R:
        _uncacheable_calls.set(_uncacheable_calls.get() + 1)
        return function(*arguments, **named)

    return counting


class _Watched:
    """Stands in for an object of the context, and notes what is read of it."""

    __slots__ = ("__name", "__reads", "__target")

    def __init__(self, name: str, target: Any, reads: _Reads) -> None:
        self.__name, self.__target, self.__reads = name, target, reads

    def __getattr__(self, attribute: str) -> Any:
        target = self.__target
        # A value's own methods are watched in turn, for they seldom read all of it.
        method = vars(type(target)).get(attribute)
        if isinstance(method, FunctionType) and isinstance(target, Value):
            return MethodType(method, self)
        value = self.__reads[self.__name, attribute] = getattr(target, attribute, _MISSING)
        if value is _MISSING:
            raise AttributeError(attribute)
        return value

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that `isinstance` answers for the object itself."""
        return type(self.__target)

    def _watched_object(self) -> Any:
        self.__reads[self.__name, _WHOLE] = self.__target
        return self.__target

    def __bool__(self) -> bool:
        return bool(self._watched_object())

    def __eq__(self, other: object) -> bool:
        return bool(self._watched_object() == _unwatched(other))

    def __hash__(self) -> int:
        return hash(self._watched_object())

    def __iter__(self) -> Iterator[Any]:
        items: Iterator[Any] = iter(self._watched_object())
        return items

    def __str__(self) -> str:
        return str(self._watched_object())

    def __repr__(self) -> str:
        return repr(self._watched_object())

    def __format__(self, spec: str) -> str:
        return format(self._watched_object(), spec)


@never_cached
def is_same_object(one: object, other: object) -> bool:
    """Jinja's test `sameas`, which must look behind stand-ins."""
    return _unwatched(one) is _unwatched(other)


def _unwatched(value: Any) -> object:
    return value._watched_object() if type(value) is _Watched else value


@cache
def _can_be_watched(kind: type) -> bool:
    """Plain values, containers and functions are used whole, so no stand-in would do."""
    used_whole = {"__getitem__", "__len__", "__contains__", "__call__", "__int__", "__float__"}
    is_plain = issubclass(kind, NoneType | Number | date | timedelta | Enum)
    return not is_plain and used_whole.isdisjoint(dir(kind))


def _is_immutable(value: object) -> bool:
    # A method may read all of its object, and is equal only to that of the very same one.
    value = value.__self__ if isinstance(value, MethodType) else value
    if isinstance(value, tuple):
        return all(map(_is_immutable, value))
    return isinstance(value, _IMMUTABLE)


def _draws_alike(now: Any, then: Any) -> bool:
    """Equality is not enough: True equals 1, and markup equals the text that would be escaped."""
    if now is then:
        return True
    if type(now) is not type(then):
        return False
    if isinstance(now, tuple):
        return len(now) == len(then) and all(map(_draws_alike, now, then))
    return bool(now == then)


def _still_holds(reads: _Reads, context: Mapping[str, Any]) -> bool:
    for (name, attribute), then in reads.items():
        now = getattr(context[name], attribute, _MISSING) if attribute else context[name]
        if now is not then and not _draws_alike(now, then):
            return False
    return True


def _sizes(reads: _Reads, earlier: _Cached | None) -> dict[tuple[str, str], int]:
    """What was read stays in memory with the drawing. Most of it was measured the last time."""
    return {
        key: earlier.read_sizes[key]
        if earlier and earlier.reads.get(key, _MISSING) is value
        else _READ_BYTES + estimated_bytes(value)
        for key, value in reads.items()
    }


def _drawing(html: str) -> Drawing:
    return Drawing(html, f"{zlib.crc32(html.encode()):x}")


def draw(template: Template, context: Mapping[str, Any], subject: str = "") -> Drawing:
    """One drawing is kept for each `subject`, such as a hero's id. With none, none is kept."""
    if not subject:
        return _drawing(template.render(context))
    types: dict[str, type] = {name: type(value) for name, value in context.items()}
    cached = _drawn.get((template, subject))
    if cached and cached.context_types == types and _still_holds(cached.reads, context):
        return cached.drawing
    reads: _Reads = {}
    watched = dict(context)
    for name, value in context.items():
        if _can_be_watched(types[name]):
            watched[name] = _Watched(name, value, reads)
        else:
            reads[name, _WHOLE] = value
    calls_before = _uncacheable_calls.get()
    drawing = _drawing(template.render(watched))
    if _uncacheable_calls.get() == calls_before and all(map(_is_immutable, reads.values())):
        sizes = _sizes(reads, cached)
        size = estimated_bytes(drawing.html) + sum(sizes.values())
        _drawn.put((template, subject), _Cached(types, reads, sizes, drawing), size=size)
    return drawing
