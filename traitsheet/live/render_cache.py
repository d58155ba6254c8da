"""Draws a template again only when something that it read has changed.

The objects of its context are watched while it is drawn, so nothing has to be declared. A template
that reads anything mutable is drawn every time. Template globals are not watched: wrap one in
`never_cached` if the same arguments can give another result.
"""

import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from datetime import date, timedelta
from enum import Enum
from functools import cache, wraps
from numbers import Number
from types import FunctionType, MethodType, NoneType
from typing import Any, NamedTuple, ParamSpec, TypeVar

from jinja2 import Environment, Template, pass_environment
from markupsafe import Markup

from rules.base.values import Value
from traitsheet.lib.caches import MemoryCache, estimated_bytes

_P = ParamSpec("_P")
_R = TypeVar("_R")

_IMMUTABLE = (str, int, NoneType, date, Value)
_MISSING = object()
# In place of an attribute's name, when the object itself was used.
_WHOLE = ""
# The bytes that it takes to record one read.
_READ_BYTES = 150

# What was read, by the name in the context and the attribute.
_Reads = dict[tuple[str, str], object]

_uncacheable_calls = ContextVar("uncacheable_calls", default=0)
# Belongs to the panel that is being drawn.
_subject = ContextVar("subject", default="")


class Drawing(NamedTuple):
    # One minus sign would make Python keep all of the text at two bytes a letter.
    utf8: bytes
    checksum: str

    @property
    def html(self) -> str:
        return self.utf8.decode()


class _Cached(NamedTuple):
    context_types: dict[str, type]
    reads: _Reads
    drawing: Drawing


_Drawings = MemoryCache[Hashable, _Cached]
_panels: _Drawings = MemoryCache(megabytes=28)
# A separate cache, so that a stream of new log lines cannot evict the panels of idle heroes.
_includes: _Drawings = MemoryCache(megabytes=4)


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
        if method := _methods(target.__class__).get(attribute):
            return MethodType(method, self)
        value = self.__reads[self.__name, attribute] = getattr(target, attribute, _MISSING)
        if value is _MISSING:
            raise AttributeError(attribute)
        return value

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that `isinstance` answers for the object itself."""
        kind: type = self.__target.__class__
        return kind

    def _watched_object(self) -> Any:
        whole = self.__reads[self.__name, _WHOLE] = _unwatched(self.__target)
        return whole

    def __bool__(self) -> bool:
        # An object with no `__bool__` or `__len__` is always true, so this is not a read.
        return not hasattr(self.__class__, "__bool__") or bool(self._watched_object())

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
def _methods(kind: type) -> dict[str, FunctionType]:
    own = vars(kind) if issubclass(kind, Value) else {}
    return {name: found for name, found in own.items() if isinstance(found, FunctionType)}


@cache
def _can_be_watched(kind: type) -> bool:
    """Plain values, containers and functions are used whole, so no stand-in would do."""
    used_whole = {"__getitem__", "__len__", "__contains__", "__call__", "__int__", "__float__"}
    is_plain = issubclass(kind, NoneType | Number | date | timedelta | Enum)
    return not is_plain and used_whole.isdisjoint(dir(kind))


@cache
def _never_changes(kind: type) -> bool:
    return issubclass(kind, _IMMUTABLE)


def _all_immutable(values: Iterable[Any]) -> bool:
    for value in values:
        kind: type = type(value)
        if _never_changes(kind):
            continue
        # A method may read all of its object, and is equal only to that of the very same one.
        parts = (value.__self__,) if kind is MethodType else value
        if not isinstance(parts, tuple) or not _all_immutable(parts):
            return False
    return True


def _draws_alike(now: Any, then: Any) -> bool:
    """Equality is not enough: True equals 1, and markup equals the text that would be escaped."""
    if now is then:
        return True
    if type(now) is not type(then):
        return False
    if isinstance(now, tuple):
        return len(now) == len(then) and all(map(_draws_alike, now, then))
    return bool(now == then)


def _still_holds(cached: _Cached, context: Mapping[str, Any]) -> bool:
    if len(context) != len(cached.context_types):
        return False
    for name, value in context.items():
        if value.__class__ is not cached.context_types.get(name):
            return False
    for (name, attribute), then in cached.reads.items():
        source = context[name]
        now = getattr(source, attribute, _MISSING) if attribute else _unwatched(source)
        if now is not then and not _draws_alike(now, then):
            return False
    return True


def _drawing(html: str) -> Drawing:
    utf8 = html.encode()
    return Drawing(utf8, f"{zlib.crc32(utf8):x}")


def _draw_anew(
    drawings: _Drawings,
    key: Hashable,
    template: Template,
    context: Mapping[str, Any],
    is_watched: Callable[[type], bool],
) -> Drawing:
    reads: _Reads = {}
    watched = dict(context)
    for name, value in context.items():
        if is_watched(type(value)):
            watched[name] = _Watched(name, value, reads)
        else:
            reads[name, _WHOLE] = value
    calls_before = _uncacheable_calls.get()
    drawing = _drawing(template.render(watched))
    if _uncacheable_calls.get() == calls_before and _all_immutable(reads.values()):
        # What was read stays in memory with the drawing.
        size = estimated_bytes((drawing.utf8, *reads.values())) + _READ_BYTES * len(reads)
        types = {name: value.__class__ for name, value in context.items()}
        drawings.put(key, _Cached(types, reads, drawing), size=size)
    return drawing


def draw(template: Template, context: Mapping[str, Any], subject: str = "") -> Drawing:
    """One drawing is kept for each `subject`, such as a hero's id. With none, none is kept."""
    if not subject:
        return _drawing(template.render(context))
    cached = _panels.get((template, subject))
    if cached and _still_holds(cached, context):
        return cached.drawing
    outer = _subject.set(subject)
    try:
        return _draw_anew(_panels, (template, subject), template, context, _can_be_watched)
    finally:
        _subject.reset(outer)


def _is_stand_in(kind: type) -> bool:
    return kind is _Watched


@pass_environment
def include_cached(env: Environment, path: str, /, **context: Any) -> Markup:
    """A costly part of a panel, such as a row, that need not be drawn each time the panel is.

    The template sees only `context`. The panel's own objects stay watched. Other values tell one
    row from another, so they must be hashable.
    """
    template, subject = env.get_template(path), _subject.get()
    if not subject:
        return Markup(template.render(context))
    # A hash is enough, since a drawing is checked against its context before it is used.
    row = hash(tuple(subject if type(v) is _Watched else v for v in context.values()))
    cached = _includes.get((template, row))
    if cached and _still_holds(cached, context):
        return Markup(cached.drawing.html)
    return Markup(_draw_anew(_includes, (template, row), template, context, _is_stand_in).html)
