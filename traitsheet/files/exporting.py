"""A hero as a file. Only the fields of the format travel, so no key or token can."""

import base64
import json
from typing import Any

from rules.dice.throws import Roll
from rules.refusals import Refusal
from traitsheet.characters import rows
from traitsheet.characters.models import HIDDEN, Character
from traitsheet.characters.portraits import portrait_bytes
from traitsheet.files import format

_Data = dict[str, Any]


def _defaults(model: type[format.HistoryEntry | Roll]) -> _Data:
    fields = model.model_fields.items()
    return {name: [] if field.default == () else field.default for name, field in fields}


_ENTRY_DEFAULTS, _ROLL_DEFAULTS = _defaults(format.HistoryEntry), _defaults(Roll)


def export(character: Character) -> _Data:
    """The hero's file as plain data. `to_bytes` writes it out."""
    while True:
        document = _document(character)
        # A change between two of the queries would leave a history that does not fit its hero.
        version = character.version
        rows.refresh(character)
        if character.version == version:
            return _within_the_limit(document)


def to_bytes(document: _Data) -> bytes:
    """Indented for reading, but with one history entry a line, which halves a long file."""
    head = {name: value for name, value in document.items() if name != "history"}
    opening = json.dumps(head, ensure_ascii=False, indent=2).removesuffix("\n}").encode()
    entries = b",\n".join(map(_line, document["history"]))
    return b'%b,\n  "history": [\n%b\n  ]\n}\n' % (opening, entries)


def _line(entry: _Data) -> bytes:
    return b"    " + json.dumps(entry, ensure_ascii=False, separators=(",", ":")).encode()


def _document(character: Character) -> _Data:
    hero, portrait = rows.load(character), portrait_bytes(character)
    entries = character.entries.exclude(standing__in=HIDDEN).order_by("number")
    return {
        "format": format.FORMAT,
        "version": format.VERSION,
        "hero": hero.model_dump(mode="json"),
        "notes": character.notes,
        "shelf": str(character.shelf),
        "portrait": base64.b64encode(portrait).decode() if portrait else None,
        "redo": character.redo,
        "history": [_entry(row) for row in entries.values(*_ENTRY_DEFAULTS)],
    }


def _entry(row: _Data) -> _Data:
    rolls = [_without(_ROLL_DEFAULTS, roll) for roll in row["rolls"]]
    return _without(_ENTRY_DEFAULTS, row | {"at": row["at"].isoformat(), "rolls": rolls})


def _without(defaults: _Data, data: _Data) -> _Data:
    return {name: value for name, value in data.items() if value != defaults.get(name, ...)}


def _without_undo(entry: _Data) -> _Data:
    kept = {name: value for name, value in entry.items() if name not in ("before", "after")}
    if entry["topic"] == "change":
        kept.pop("action", None)
    return kept | {"standing": "fixed"} if entry["standing"] == "done" else kept


def _within_the_limit(document: _Data) -> _Data:
    """A file too large to import would be no backup, so what matters least goes, oldest first."""
    if len(to_bytes(document)) <= format.HERO_BYTES:
        return document
    document = document | {"shortened": True, "redo": []}
    excess = len(to_bytes(document)) - format.HERO_BYTES
    entries: dict[int, _Data] = dict(enumerate(document["history"]))
    for place, entry in list(entries.items()):
        if excess > 0:
            entries[place] = _without_undo(entry)
            excess -= len(_line(entry)) - len(_line(entries[place]))
    kept_longest = {"text", "deed", "snapshot"}
    for place in sorted(entries, key=lambda place: not kept_longest.isdisjoint(entries[place])):
        # The first entry is the hero’s making, which every history has.
        if excess > 0 and place:
            excess -= len(_line(entries.pop(place)))
    if excess > 0:
        raise Refusal(
            f"“{document['hero']['name']}” is over {format.HERO_BYTES // format.MEGABYTE} MB even "
            "with no history, so the file could not be imported. Shorten the notes on their gear."
        )
    return document | {"history": list(entries.values())}
