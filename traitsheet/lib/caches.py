"""A small cache of values that never change."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, TypeVar

_K = TypeVar("_K")
_V = TypeVar("_V")


class Recent(Generic[_K, _V]):
    """Keeps the values used last, up to a total weight. Unlike `lru_cache`, it can be given one."""

    def __init__(self, most: int, weigh: Callable[[_V], int] = lambda value: 1) -> None:
        self._most = most
        self._weigh = weigh
        self._weight = 0
        self._values: OrderedDict[_K, tuple[_V, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: _K) -> _V | None:
        with self._lock:
            if kept := self._values.get(key):
                self._values.move_to_end(key)
                return kept[0]
            return None

    def put(self, key: _K, value: _V, extra: int = 0) -> _V:
        """`extra` is the weight of a key that may be large."""
        weight = self._weigh(value) + extra
        with self._lock:
            self._weight += weight - self._values.pop(key, (value, 0))[1]
            self._values[key] = value, weight
            while self._weight > self._most:
                self._weight -= self._values.popitem(last=False)[1][1]
        return value

    def clear(self) -> None:
        with self._lock:
            self._values.clear()
            self._weight = 0
