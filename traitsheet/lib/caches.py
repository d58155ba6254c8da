"""A cache with a limit in bytes, for values whose size a player decides."""

import sys
import threading
import weakref
from collections.abc import Hashable, Iterable, Mapping
from datetime import datetime
from functools import partial
from types import MethodType, NoneType
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from rules.base.values import Value

_K = TypeVar("_K", bound=Hashable)
_V = TypeVar("_V")
_Stamp = tuple[Hashable, ...]

# What Python needs for a model or a cache's entry, beyond what it holds.
_OBJECT_BYTES = 600
_TEXT_BYTES = 60
_ITEM_BYTES = 24
_SMALL = frozenset({int, bool, NoneType, datetime})

# Sizes of live values, by `id`: a new version of a hero shares nearly all its parts with the last.
_measured: dict[int, tuple[int, object]] = {}


def estimated_bytes(value: object) -> int:
    """Roughly the memory that an immutable value holds."""
    return _total((value,))


def _total(values: Iterable[Any]) -> int:
    size = 0
    for value in values:
        size += _ITEM_BYTES
        if type(value) in _SMALL:
            continue
        if isinstance(value, str):
            # Once pydantic has read it, other text is kept twice, at up to four bytes a letter.
            size += _TEXT_BYTES + len(value) * (1 if value.isascii() else 8)
        elif isinstance(value, tuple):
            size += _total(value)
        else:
            size += _measure(value)
    return size


def _measure(value: object) -> int:
    if known := _measured.get(id(value)):
        return known[0]
    if isinstance(value, MethodType):
        # A bound method keeps its object alive.
        return _measure(value.__self__)
    if isinstance(value, Mapping):
        return _OBJECT_BYTES + _total(value.items())
    if not isinstance(value, Value):
        return _total(value) if isinstance(value, (list, frozenset)) else sys.getsizeof(value)
    size, key = _OBJECT_BYTES + _total(vars(value).values()), id(value)
    _measured[key] = size, weakref.ref(value, partial(_measured.pop, key))
    return size


class MemoryCache(Generic[_K, _V]):
    """Thread-safe. Drops what was used longest ago, and does not keep what would never fit."""

    def __init__(self, *, megabytes: float) -> None:
        self._entries: LRUCache[_K, tuple[_V, int]] = LRUCache(
            int(megabytes * 1_000_000), getsizeof=lambda entry: entry[1]
        )
        self._lock = threading.Lock()

    def get(self, key: _K) -> _V | None:
        with self._lock:
            try:
                return self._entries[key][0]
            except KeyError:
                return None

    def put(self, key: _K, value: _V, *, size: int | None = None) -> _V:
        """Give the value's `size` in bytes if you have a quicker way to it than the estimate."""
        # Only a key that is text can be large.
        size = (size or estimated_bytes(value)) + sys.getsizeof(key) + _OBJECT_BYTES
        with self._lock:
            if size <= self._entries.maxsize:
                self._entries[key] = value, size
            else:
                self._entries.pop(key, None)
        return value

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


class VersionCache(Generic[_V]):
    """Keeps one version of each thing. A `stamp` is the thing's id, then what tells its version."""

    def __init__(self, *, megabytes: float) -> None:
        self._latest: MemoryCache[Hashable, tuple[_Stamp, _V]] = MemoryCache(megabytes=megabytes)

    def get(self, stamp: _Stamp) -> _V | None:
        kept = self._latest.get(stamp[0])
        return kept[1] if kept and kept[0] == stamp else None

    def put(self, stamp: _Stamp, value: _V) -> _V:
        self._latest.put(stamp[0], (stamp, value))
        return value

    def clear(self) -> None:
        self._latest.clear()
