"""Sizes up JSON before it is parsed, since `[],` takes three bytes to send and seventy to hold."""

import re

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def has_more(marks: bytes, content: bytes, than: int) -> bool:
    """Whether these marks, such as brackets, appear more often than that outside strings."""

    def too_many(text: bytes) -> bool:
        return sum(map(text.count, marks)) > than

    return too_many(content) and too_many(_STRING.sub(b"", content))
