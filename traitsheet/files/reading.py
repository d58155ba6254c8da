"""From a file's bytes to a hero file that pages and Undo can rely on."""

import json
import re
from typing import Any

from rules.refusals import Refusal
from traitsheet.files import format
from traitsheet.files.consistency import checked
from traitsheet.files.faults import Path, fault, naming_faults
from traitsheet.lib.json_size import has_more

_DEEPEST = 16
# Far above any export. Each unknown field or list costs memory, even just to report it.
_MOST_NESTED = 1_000_000
_MOST_FIELDS = 100
_PATCHES = (("history", "before"), ("history", "after"))
_LARGEST_NUMBER = 2**31 - 1
# PostgreSQL cannot store a null character, and UTF-8 cannot encode a lone surrogate.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def read(content: bytes) -> format.HeroFile:
    """Raises a `Refusal` that says what is wrong, and where."""
    refuse_oversized(len(content))
    data = _parsed(content)
    if not isinstance(data, dict) or data.get("format") != format.FORMAT:
        raise Refusal(
            f"This is not a Traitsheet hero: the field format must be “{format.FORMAT}”. "
            "Choose a file that Export gave you."
        )
    version = data.get("version")
    if isinstance(version, int | float) and version > format.VERSION:
        raise Refusal(
            f"This file comes from a newer Traitsheet. It is version {str(version)[:20]}, and this "
            f"server reads up to version {format.VERSION}. Update Traitsheet, then import it again."
        )
    data.pop("$schema", None)
    _refuse_unstorable(data, ())
    with naming_faults():
        file = format.HeroFile.model_validate(data)
    return checked(file)


def refuse_oversized(size: int) -> None:
    if size > format.HERO_BYTES:
        most = format.HERO_BYTES // format.MEGABYTE
        raise Refusal(f"The file is too large. A hero’s file can be at most {most} MB.")


def _parsed(content: bytes) -> Any:
    if not content.strip():
        raise Refusal("The file is empty.")
    if has_more(b"[{", content, than=_MOST_NESTED):
        raise Refusal("The file holds too many lists and objects to be a hero.")
    try:
        return json.loads(content, object_pairs_hook=_each_field_once, parse_float=_number)
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith(("{", "[")):
            raise Refusal(
                "The file is not JSON. For a hero written as text, use Paste a hero."
            ) from error
        where = f"line {error.lineno:,}, column {error.colno:,}"
        # Inside a word such as `false`, the parser points at the word's start.
        ran_out = re.fullmatch(r"[\w.+\\-]*\s*", error.doc[error.pos :])
        if ran_out or error.msg.startswith("Unterminated"):
            raise Refusal(f"The file is cut off at {where}. Export or copy it again.") from error
        raise Refusal(f"The file is not valid JSON at {where}: {error.msg}.") from error
    except UnicodeDecodeError as error:
        if error.end == len(error.object):
            raise Refusal("The file is cut off. Export or copy it again.") from error
        raise Refusal("The file is not JSON in UTF-8. Save it as UTF-8 and try again.") from error
    except RecursionError as error:
        raise Refusal("The file is nested too deeply to be a hero.") from error
    except ValueError as error:
        raise Refusal("The file holds a number that is too long to read.") from error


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


def _refuse_unstorable(value: Any, path: Path) -> None:
    if len(path) > _DEEPEST:
        raise fault(path, "is nested too deeply")
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise fault(path, "holds a character that is not text")
    elif isinstance(value, dict):
        # A patch has a field for each part that changed.
        if len(value) > _MOST_FIELDS and path[:1] + path[2:] not in _PATCHES:
            raise fault((*path, next(reversed(value))), "is one of too many in its object")
        for name, item in value.items():
            _refuse_unstorable(name, inside := (*path, name))
            _refuse_unstorable(item, inside)
    elif isinstance(value, list):
        for place, item in enumerate(value):
            _refuse_unstorable(item, (*path, place))
    elif value is not None and not abs(value) <= _LARGEST_NUMBER:
        raise fault(path, "is too large, or not a number")
