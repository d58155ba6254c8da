"""A cache with a limit in bytes, for values whose size a player decides."""

import sys
import threading
from collections.abc import Hashable
from types import MethodType
from typing import Generic, TypeVar

from cachetools import LRUCache
from pydantic_core import to_json

_K = TypeVar("_K", bound=Hashable)
_V = TypeVar("_V")

# What Python needs beyond the text: for a model or a dict, and for each field or item.
_OBJECT_BYTES = 500
_ITEM_BYTES = 60


def _stand_in(value: object) -> object:
    # A bound method keeps its object alive. Anything else, such as a template, is there anyway.
    return value.__self__ if isinstance(value, MethodType) else None


def estimated_bytes(value: object) -> int:
    """Roughly the memory that a value holds. Writing JSON is far quicker than walking it."""
    if value is None or isinstance(value, (str, int)):
        return sys.getsizeof(value)
    json = to_json(value, fallback=_stand_in)
    # Python keeps other text twice once pydantic has read it: as UTF-8, and in wider letters.
    text = len(json) if json.isascii() else len(json) + sys.getsizeof(json.decode())
    return text + _OBJECT_BYTES * json.count(b"{") + _ITEM_BYTES * json.count(b",")


class MemoryCache(Generic[_K, _V]):
    """Thread-safe. Drops what was used longest ago, and does not keep what would never fit."""

    def __init__(self, *, megabytes: float) -> None:
        self._entries: LRUCache[_K, tuple[_V, int]] = LRUCache(
            int(megabytes * 1_000_000), getsizeof=lambda entry: entry[1]
        )
        self._lock = threading.Lock()

    def get(self, key: _K) -> _V | None:
        with self._lock:
            entry = self._entries.get(key)
        return entry[0] if entry else None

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
