"""A player's own tables, and a hero's people and threads."""

from django.db import transaction
from django.http import Http404, HttpResponse
from ninja import Router, Status

from rules.base.values import PartId, Value
from traitsheet.api.core import HERO, KEY, TokenRequest
from traitsheet.api.keys import keyed
from traitsheet.characters import access, store
from traitsheet.characters.models import OwnTable
from traitsheet.journal import own_tables
from traitsheet.journal.mentions import mentions_of
from traitsheet.journal.own_tables import PastedTable, TableChoices
from traitsheet.journal.roster import Noted

router = Router(tags=["Tables"])
_OF_PEOPLE = ["People and threads"]


class TableCard(Value):
    id: int
    name: str
    die: str
    results: int
    revision: int


class TableCards(Value):
    tables: list[TableCard]


class TableRow(Value):
    low: int
    high: int
    text: str


class WholeTable(TableChoices, TableCard):
    text: str
    rows: list[TableRow]
    remarks: list[str]
    doubts: list[str]
    passed_over: list[str]


class RosterLine(Noted):
    id: int


class RosterLines(Value):
    people: list[RosterLine]
    threads: list[RosterLine]


class MentionLine(Value):
    entry: int
    excerpt: str


class MentionLines(Value):
    mentions: list[MentionLine]


def _card(table: OwnTable) -> TableCard:
    return TableCard(**{name: getattr(table, name) for name in TableCard.model_fields})


def _whole(table: OwnTable) -> WholeTable:
    reading = own_tables.reading_of(table)
    rows = [TableRow(**row._asdict()) for row in reading.table.rows]
    return WholeTable(
        **dict(_card(table)),
        **table.choices,
        text=table.text,
        rows=rows,
        remarks=list(reading.said),
        doubts=list(reading.doubts),
        passed_over=list(reading.passed_over),
    )


def _own(request: TokenRequest, table_id: int) -> OwnTable:
    if table := own_tables.find(request.auth.pk, table_id):
        return table
    raise Http404


@router.get("/tables", response=TableCards)
def list_tables(request: TokenRequest) -> TableCards:
    """Your own tables, by name."""
    return TableCards(tables=list(map(_card, own_tables.listed(request.auth.pk))))


@router.post("/tables", response={201: WholeTable}, openapi_extra={"parameters": [KEY]})
def add_table(request: TokenRequest, body: PastedTable) -> Status[WholeTable]:
    """Add a table, and see how it was read. A gap or an overlap is refused by name."""
    with keyed(request) as key, transaction.atomic():
        table = own_tables.add_once(store.locked_player(request.auth).pk, body, key)
    return Status(201, _whole(table))


@router.get("/tables/{int:table_id}", response=WholeTable)
def read_own_table(request: TokenRequest, table_id: PartId) -> WholeTable:
    """The text of a table, and its rows."""
    return _whole(_own(request, table_id))


@router.put("/tables/{int:table_id}", response=WholeTable)
def replace_table(request: TokenRequest, table_id: PartId, body: PastedTable) -> WholeTable:
    """Replace a table’s name, its text, and the choices of how to read it."""
    own_tables.replace(_own(request, table_id), body, None)
    return _whole(_own(request, table_id))


@router.delete("/tables/{int:table_id}", response={204: None})
def delete_table(request: TokenRequest, table_id: PartId) -> HttpResponse:
    """Remove a table for good."""
    _own(request, table_id).delete()
    return HttpResponse(status=204)


@router.get(f"{HERO}/roster", response=RosterLines, tags=_OF_PEOPLE)
def read_roster(request: TokenRequest, hero_id: str) -> RosterLines:
    """The hero's people and threads, oldest first."""
    rows = access.owned(request, hero_id).roster.order_by("pk").values(*RosterLine.model_fields)
    lines = list(map(RosterLine.model_validate, rows))
    return RosterLines(
        people=[line for line in lines if line.kind == "person"],
        threads=[line for line in lines if line.kind == "thread"],
    )


@router.get(f"{HERO}/mentions", response=MentionLines, tags=_OF_PEOPLE)
def read_mentions(request: TokenRequest, hero_id: str, item: PartId = 0) -> MentionLines:
    """The latest entries that name the person or thread whose id is `item`."""
    lines = [
        MentionLine(entry=one.entry.number, excerpt=one.before + one.name + one.after)
        for one in mentions_of(access.owned(request, hero_id), item)
    ]
    return MentionLines(mentions=lines)
