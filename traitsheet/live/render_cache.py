"""Draws a template again only when something that it read has changed.

The objects of its context are watched while it is drawn, so nothing has to be declared and no
declaration can be wrong. A template that reads anything mutable is simply drawn every time.
"""

import zlib
from collections.abc import Mapping
from datetime import datetime
from types import FunctionType, MethodType, NoneType
from typing import Any, NamedTuple

from jinja2 import Template

from rules.base.values import Value
from traitsheet.lib.caches import MemoryCache

_IMMUTABLE = (str, int, NoneType, datetime, Value)
_MISSING = object()

_Reads = dict[tuple[str, str], object]


class Drawing(NamedTuple):
    html: str
    checksum: str


class _Watched:
    __slots__ = ("_name", "_reads", "_target")

    def __init__(self, name: str, target: object, reads: _Reads) -> None:
        self._name, self._target, self._reads = name, target, reads

    def __getattr__(self, attribute: str) -> Any:
        if isinstance(self._target, Value):
            # A value's own methods are watched in turn, for they seldom read all of it.
            method = vars(type(self._target)).get(attribute)
            if isinstance(method, FunctionType):
                return MethodType(method, self)
        value = self._reads[self._name, attribute] = getattr(self._target, attribute, _MISSING)
        if value is _MISSING:
            raise AttributeError(attribute)
        return value


def _stays_put(value: object) -> bool:
    # A method may read all of its object, and is equal only to that of the very same one.
    value = value.__self__ if isinstance(value, MethodType) else value
    if isinstance(value, tuple):
        return all(map(_stays_put, value))
    return isinstance(value, _IMMUTABLE)


_drawn: MemoryCache[tuple[Template, str], tuple[_Reads | None, Drawing]] = MemoryCache(megabytes=32)


def _drawing(html: str) -> Drawing:
    return Drawing(html, f"{zlib.crc32(html.encode()):x}")


def draw(template: Template, context: Mapping[str, Any], subject: str = "") -> Drawing:
    """One drawing is kept for each `subject`, such as a hero's id. With none, none is kept."""
    if not subject:
        return _drawing(template.render(context))
    reads, drawing = _drawn.get((template, subject)) or (None, None)
    if drawing and reads is not None:
        for (name, attribute), value in reads.items():
            now = getattr(context[name], attribute, _MISSING)
            if now is not value and now != value:
                break
        else:
            return drawing
    reads = {}
    watched = {name: _Watched(name, target, reads) for name, target in context.items()}
    drawing = _drawing(template.render(watched))
    _drawn.put(
        (template, subject), (reads if all(map(_stays_put, reads.values())) else None, drawing)
    )
    return drawing
