"""A hero as a file, whole. Only the fields of the format travel, so no key or token can."""

import base64
import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from django.db import connection, transaction
from pydantic_core import to_json

from rules.dice.throws import Roll
from traitsheet.characters import rows
from traitsheet.characters.lineage import Lineage, lineage_of
from traitsheet.characters.models import HIDDEN, Character, Entry
from traitsheet.files import format, uploads
from traitsheet.journal import roster
from traitsheet.lib.environment import USUAL_IMPORT_MEGABYTES
from traitsheet.portraits.storage import portrait_bytes

_Data = dict[str, Any]


def _defaults(model: type[format.HistoryEntry | Roll]) -> _Data:
    fields = model.model_fields.items()
    return {name: [] if field.default == () else field.default for name, field in fields}


_ENTRY_DEFAULTS, _ROLL_DEFAULTS = _defaults(format.HistoryEntry), _defaults(Roll)


def export(hero_id: str) -> bytes:
    """The hero as they stood at one moment.

    It is indented for reading, but has one history entry a line, which halves a long file.
    """
    entries = Entry.objects.filter(character=hero_id).exclude(standing__in=HIDDEN)
    with _one_moment():
        head = to_json(_all_but_history(hero_id), indent=2).removesuffix(b"\n}")
        found = entries.order_by("number").values(*_ENTRY_DEFAULTS).iterator(chunk_size=100)
        history = b",\n    ".join(map(_line, found))
    if not Character.objects.filter(id=hero_id).exists():
        raise rows.Erased
    return b'%b,\n  "history": [\n    %b\n  ]\n}\n' % (head, history)


def importable_bytes() -> int:
    """The most that both this server and one with the usual limit will import."""
    return min(uploads.most_bytes(), USUAL_IMPORT_MEGABYTES * format.MEGABYTE)


def higher_limit_for(size: int) -> int | None:
    """The value of TRAITSHEET_IMPORT_MB that this many bytes need, if it may have to be raised."""
    return math.ceil(size / format.MEGABYTE) if size > importable_bytes() else None


def higher_limit_for_hero(character: Character) -> int | None:
    return higher_limit_for(_size(rows.stamp(character)))


@lru_cache(maxsize=64)
def _size(version: rows.Stamp) -> int:
    """An open dialog is drawn again at each answer, and a large export takes seconds."""
    return len(export(version[0]))


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every query sees the database as the first did, and no writer has to wait."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # `atomic` would take SQLite's write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.connection.rollback()


def _all_but_history(hero_id: str) -> _Data:
    if not (character := Character.objects.filter(id=hero_id).first()):
        raise rows.Erased
    hero, portrait = rows.load(character), portrait_bytes(character)
    return {
        "format": format.FORMAT,
        "version": format.VERSION,
        "hero": hero,
        "notes": character.notes,
        **({"roster": noted} if (noted := roster.filed(character)) else {}),
        "shelf": str(character.shelf),
        **({"lineage": line} if (line := lineage_of(character)) != Lineage() else {}),
        "portrait": base64.b64encode(portrait).decode() if portrait else None,
        "redo": character.redo,
    }


def _line(row: _Data) -> bytes:
    rolls = [_without(_ROLL_DEFAULTS, roll) for roll in row["rolls"]]
    return to_json(_without(_ENTRY_DEFAULTS, row | {"at": row["at"].isoformat(), "rolls": rolls}))


def _without(defaults: _Data, data: _Data) -> _Data:
    return {name: value for name, value in data.items() if value != defaults.get(name, ...)}
