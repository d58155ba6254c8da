"""The hero file. docs/files.md describes it, and every release must read every earlier version."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field, JsonValue

from rules.base import limits
from rules.base.values import Line, PartId, Several, Value
from rules.dice.throws import Roll
from rules.events import Event
from rules.hero import Hero
from traitsheet.characters.changes.notes import Notes
from traitsheet.characters.lineage import Lineage
from traitsheet.journal.roster import Filed

FORMAT = "traitsheet-hero"
VERSION = 1
MEGABYTE = 1024 * 1024
TABLES_PATH = "extras/tables.json"

_Number = Annotated[int, Field(ge=1, le=10**9)]
# Far enough inside the calendar for any time zone.
_Time = Annotated[
    AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), le=datetime(9000, 1, 1, tzinfo=UTC))
]


class HistoryEntry(Value):
    """A change, a roll or a journal entry. `before` and `after` are what Undo and Redo set."""

    number: _Number
    at: _Time
    standing: Literal["done", "undone", "fixed"]
    topic: Annotated[str, Field(pattern=r"^[a-z_]{1,16}$")]
    verb: Annotated[str, Field(pattern=r"^[a-z0-9_]{1,40}$")]
    summary: str
    detail: str = ""
    actor: Line = ""
    action: dict[str, JsonValue] = {}
    rolls: Several[Roll] = ()
    events: Several[Event] = ()
    own_dice: bool = False
    offline: bool = False
    before: dict[str, Any] = {}
    after: dict[str, Any] = {}
    snapshot: Hero | None = None
    text: Annotated[str, Field(max_length=limits.NOTE_LENGTH)] = ""
    deed: bool = False
    deed_traits: Several[PartId] = ()


class HeroFile(Value):
    """One Traitsheet hero, with their notes, portrait and history."""

    format: Literal["traitsheet-hero"]
    version: Literal[1]
    hero: Hero
    notes: Notes = ""
    roster: Annotated[Several[Filed], Field(description="People and threads, oldest first.")] = ()
    shelf: Literal["active", "retired", "deleted"] = "active"
    lineage: Lineage = Lineage()
    portrait: Annotated[str | None, Field(description="An image file, in Base64.")] = None
    redo: Annotated[
        Several[_Number], Field(description="The entries that Redo brings back, the next last.")
    ] = ()
    shortened: Annotated[
        bool, Field(description="Release 1.0 cut the oldest history to fit its size limit.")
    ] = False
    history: Several[HistoryEntry]


def schema() -> dict[str, Any]:
    made = HeroFile.model_json_schema()
    # Editors look here for the schema's address. Import passes it over.
    made["properties"]["$schema"] = {"type": "string"}
    time = made["$defs"]["HistoryEntry"]["properties"]["at"]
    made["$defs"]["HistoryEntry"]["properties"]["at"] = {k: time[k] for k in ("type", "format")}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **made}
