"""A hero as a file, whole. Only the fields of the format travel, so no key or token can."""

import base64
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryFile
from typing import IO, Any

from django.db import connection, transaction
from pydantic_core import from_json, to_json

from rules.dice.throws import Roll
from traitsheet.characters import rows
from traitsheet.characters.models import HIDDEN, Character, Entry
from traitsheet.files import format, raw_rows
from traitsheet.journal import roster
from traitsheet.portraits.storage import portrait_bytes

_Data = dict[str, Any]
_BULKY = ("before", "after", "snapshot")


def _defaults(model: type[format.HistoryEntry | Roll]) -> _Data:
    fields = model.model_fields.items()
    return {name: [] if field.default == () else field.default for name, field in fields}


_ENTRY_DEFAULTS, _ROLL_DEFAULTS = _defaults(format.HistoryEntry), _defaults(Roll)


def export(hero_id: str) -> IO[bytes]:
    """A temporary file, for the caller to close, of the hero as they stood at one moment.

    It is indented for reading, but has one history entry a line, which halves a long file.
    """
    with ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        with _one_moment():
            file.write(memoryview(to_json(_head(hero_id), indent=2))[: -len(b"\n}")])
            file.write(b',\n  "history": [')
            _write_history(hero_id, file)
            file.write(b"\n  ]\n}\n")
        if not Character.objects.filter(id=hero_id).exists():
            raise rows.Erased
        on_failure.pop_all()
    file.seek(0)
    return file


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


def _head(hero_id: str) -> _Data:
    if not (character := Character.objects.filter(id=hero_id).first()):
        raise rows.Erased
    hero, portrait = rows.load(character), portrait_bytes(character)
    return {
        "format": format.FORMAT,
        "version": format.VERSION,
        "hero": hero,
        "notes": character.notes,
        **({"roster": noted} if (noted := roster.noted(character)) else {}),
        "shelf": str(character.shelf),
        "portrait": base64.b64encode(portrait).decode() if portrait else None,
        "redo": character.redo,
    }


def _write_history(hero_id: str, file: IO[bytes]) -> None:
    entries = Entry.objects.filter(character=hero_id).exclude(standing__in=HIDDEN)
    columns = [raw_rows.json_bytes(name) if name in _BULKY else name for name in _ENTRY_DEFAULTS]
    # One at a time, since each may hold a whole hero.
    found = entries.order_by("number").values_list(*columns).iterator(chunk_size=1)
    for place, values in enumerate(found):
        file.writelines((b",\n    " if place else b"\n    ", _line(values)))


def _line(values: tuple[Any, ...]) -> bytes:
    row = dict(zip(_ENTRY_DEFAULTS, values, strict=True))
    row |= {name: row[name] and from_json(bytes(row[name])) for name in _BULKY}
    rolls = [_without(_ROLL_DEFAULTS, roll) for roll in row["rolls"]]
    return to_json(_without(_ENTRY_DEFAULTS, row | {"at": row["at"].isoformat(), "rolls": rolls}))


def _without(defaults: _Data, data: _Data) -> _Data:
    return {name: value for name, value in data.items() if value != defaults.get(name, ...)}
