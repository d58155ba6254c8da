"""Reads JSON of any length a value at a time, giving `json` only pieces that are small."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from rules.refusals import Refusal
from traitsheet.files import format
from traitsheet.files.faults import fault

_DEEPEST = 100
_PARSED_WHOLE = 100_000
# Each value costs memory, even just to report it.
_MOST_VALUES = 250_000
_STRING = rb'"(?:[^"\\]++|\\.)*+"'
_TO_A_BRACKET = re.compile(rb'(?:[^"\[\]{}]++|%b)*+' % _STRING, re.DOTALL)
_SCALAR = re.compile(rb'%b|[^",:\]}\s]++|(?!")' % _STRING, re.DOTALL)
_STRINGS = re.compile(_STRING, re.DOTALL)
_SPACE = re.compile(rb"[ \t\r\n]*+")
_LATER_BYTES_OF_A_CHARACTER = bytes(range(0x80, 0xC0))
_NOT_UTF_8 = "The file is not JSON in UTF-8. Save it as UTF-8 and try again."
_CUT_OFF = "The file is cut off{}. Export or copy it again."


class _Place(NamedTuple):
    line: int = 1
    column: int = 1

    def after(self, text: bytes) -> "_Place":
        if lines := text.count(b"\n"):
            return _Place(self.line + lines, 1 + _characters(text[text.rindex(b"\n") + 1 :]))
        return _Place(self.line, self.column + _characters(text))

    def __str__(self) -> str:
        return f"line {self.line:,}, column {self.column:,}"


class Allowance:
    """How much may be held in memory together."""

    def __init__(self) -> None:
        self._bytes = self._characters = self._values = 0

    def spend(self, text: bytes, place: _Place) -> None:
        self._bytes += len(text)
        # Python can need four bytes for each character, however few it took in the file.
        self._characters += _characters(text)
        if self._bytes > format.PIECE_BYTES or self._characters > format.PIECE_CHARACTERS:
            raise _too_large(place)
        self._values += 1 + sum(map(_STRINGS.sub(b"", text).count, b",["))
        if self._values > _MOST_VALUES:
            raise Refusal(f"The file holds too many lists, objects or values at {place}.")


class Cutter:
    """Steps through objects and lists. The caller reads each value inside, or steps into it."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = _in_utf_8(iter(chunks))
        self._unread = bytearray()
        self._place = _Place()

    def next_mark(self) -> bytes:
        """The next byte that is not a space, or nothing at the end."""
        while True:
            if spaces := self._end_of(_SPACE, 0):
                self._take(spaces)
            if self._unread or not self._read_more():
                return bytes(self._unread[:1])

    def fields(self, allowance: Allowance) -> Iterator[str]:
        for _ in self._members(b"{", b"}"):
            if self.next_mark() != b'"':
                raise self._unexpected("a field’s name in double quotes")
            name = self.value(allowance)
            self._pass(b":")
            yield name

    def items(self) -> Iterator[int]:
        return self._members(b"[", b"]")

    def value(self, allowance: Allowance, depth: int = 0) -> Any:
        mark = self.next_mark()
        length = self._nested_length(depth) if mark in (b"{", b"[") else self._plain_length()
        if length is not None:
            start, text = self._place, self._take(length)
            allowance.spend(text, start)
            return _parsed(text, start, is_last=not self.next_mark())
        if mark == b"[":
            return [self.value(allowance, depth + 1) for _ in self.items()]
        pairs = ((name, self.value(allowance, depth + 1)) for name in self.fields(allowance))
        return _each_field_once(pairs)

    def end(self) -> None:
        if self.next_mark():
            raise self._unexpected("the end of the file")

    def _members(self, opening: bytes, closing: bytes) -> Iterator[int]:
        self._pass(opening)
        place = 0
        while self.next_mark() != closing:
            if place:
                self._pass(b",")
            yield place
            place += 1
        self._pass(closing)

    def _pass(self, mark: bytes) -> None:
        if self.next_mark() != mark:
            raise self._unexpected(f"'{mark.decode()}'")
        self._take(1)

    def _unexpected(self, wanted: str) -> Refusal:
        return _syntax_error(self._place, f"Expecting {wanted}", cut_off=not self._unread)

    def _plain_length(self) -> int:
        while (end := self._end_of(_SCALAR, 0)) == len(self._unread) and self._read_more():
            pass
        return end

    def _nested_length(self, outer_depth: int) -> int | None:
        """None for a list or an object that is too long to parse whole."""
        end = depth = 0
        while (end := self._end_of(_TO_A_BRACKET, end)) <= _PARSED_WHOLE:
            mark = bytes(self._unread[end : end + 1])
            if mark not in (b"", b'"'):
                end, depth = end + 1, depth + (1 if mark in b"[{" else -1)
                if outer_depth + depth > _DEEPEST:
                    raise Refusal("The file is nested too deeply to be a hero.")
                if not depth:
                    return end
            elif len(self._unread) > end + _PARSED_WHOLE:
                break
            elif not self._read_more():
                return len(self._unread)
        return None

    def _end_of(self, pattern: re.Pattern[bytes], start: int) -> int:
        found = pattern.match(self._unread, start)
        return found.end() if found else len(self._unread)

    def _read_more(self) -> bool:
        if len(self._unread) > format.PIECE_BYTES:
            raise _too_large(self._place)
        chunk = next(self._chunks, b"")
        self._unread += chunk
        return bool(chunk)

    def _take(self, length: int) -> bytes:
        text = bytes(self._unread[:length])
        del self._unread[:length]
        self._place = self._place.after(text)
        return text


def _parsed(text: bytes, start: _Place, is_last: bool) -> Any:
    try:
        return _DECODER.decode(text.decode(errors="surrogatepass"))
    except json.JSONDecodeError as error:
        before = error.doc[: error.pos].encode(errors="surrogatepass")
        # Inside a word such as `false`, the parser points at the word's start.
        ran_out = re.fullmatch(rb"[\w.+\\-]*\s*", text[len(before) :])
        cut_off = is_last and (ran_out or error.msg.startswith("Unterminated"))
        raise _syntax_error(start.after(before), error.msg, bool(cut_off)) from error
    except ValueError as error:
        raise Refusal("The file holds a number that is too long to read.") from error


def _too_large(place: _Place) -> Refusal:
    return Refusal(f"At {place}, the sheet or an entry is larger than any hero’s can be.")


def _syntax_error(place: _Place, why: str, cut_off: bool) -> Refusal:
    if cut_off:
        return Refusal(_CUT_OFF.format(f" at {place}"))
    return Refusal(f"The file is not valid JSON at {place}: {why}.")


def _characters(text: bytes) -> int:
    return len(text.translate(None, _LATER_BYTES_OF_A_CHARACTER))


def _in_utf_8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Takes the encodings that `json.loads` takes."""
    first = next(chunks, b"")
    encoding = json.detect_encoding(first)
    try:
        for text in codecs.iterdecode(chain([first], chunks), encoding, "surrogatepass"):
            yield text.encode(errors="surrogatepass")
    except UnicodeDecodeError as error:
        cut_off = error.reason in ("unexpected end of data", "truncated data")
        raise Refusal(_CUT_OFF.format("") if cut_off else _NOT_UTF_8) from error


def _number(text: str) -> float:
    """Some editors write 2 as 2.0."""
    return int(value) if (value := float(text)).is_integer() else value


def _each_field_once(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise fault((name,), "appears twice in one object")
        fields[name] = value
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_each_field_once, parse_float=_number)
