"""From a file's bytes to plain data, with a message for each way in which that can fail."""

import json
import re
from typing import Any

from rules.refusals import Refusal
from traitsheet.files import uploads
from traitsheet.files.faults import fault
from traitsheet.lib.json_size import has_more

# Real files have far more bytes than this to each list or object, and `[],` takes 70 to hold.
_BYTES_PER_BRACKET = 20
_NOT_UTF_8 = "The file is in an encoding other than UTF-8. Save it as UTF-8 and try again."
_CUT_OFF = "The file is cut off{}. Export or copy it again."


def decoded(content: bytes) -> str:
    # UTF-16 can pass for UTF-8 that is full of nulls.
    if b"\0" in content[:2]:
        raise Refusal(_NOT_UTF_8)
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        cut_off = error.reason == "unexpected end of data"
        raise Refusal(_CUT_OFF.format("") if cut_off else _NOT_UTF_8) from error


def parsed(content: bytes) -> Any:
    if has_more(b"[{", content, than=uploads.most_bytes() // _BYTES_PER_BRACKET):
        raise Refusal("The file holds too many lists and objects to be a hero.")
    try:
        return json.loads(decoded(content), object_pairs_hook=_each_field_once, parse_float=_number)
    except json.JSONDecodeError as error:
        raise Refusal(_why_not_json(error)) from error
    except ValueError as error:
        raise Refusal("The file holds a number that is too long to read.") from error
    except RecursionError as error:
        raise Refusal("The file is nested too deeply to be a hero.") from error


def _why_not_json(error: json.JSONDecodeError) -> str:
    if not (text := error.doc.strip()):
        return "The file is empty."
    if not text.startswith("{"):
        return "The file is not JSON. For a hero written as text, use Paste a hero."
    place = f" at line {error.lineno:,}, column {error.colno:,}"
    # In an unfinished word such as `fal`, the parser points at the word's start.
    at_the_end = re.fullmatch(r"[\w.+\\-]*\s*", error.doc[error.pos :])
    if error.msg.startswith("Unterminated") or (at_the_end and error.msg != "Extra data"):
        return _CUT_OFF.format(place)
    return f"The file is not valid JSON{place}: {error.msg}."


def _number(text: str) -> float:
    """Some editors write 2 as 2.0."""
    return int(value) if (value := float(text)).is_integer() else value


def _each_field_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise fault((name,), "appears twice in one object")
        fields[name] = value
    return fields
