"""Maps the tables to the rules' frozen `Hero`, and back."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import zip_longest
from typing import Any

from django.http import Http404

from rules.hero import Hero
from traitsheet.characters.models import Character, Condition, Level, PartRow, Purchase, Trait
from traitsheet.lib.caches import Recent
from traitsheet.lib.prepared import Prepared, delete, insert, update

_TABLES: dict[str, type[PartRow]] = {
    "traits": Trait,
    "conditions": Condition,
    "levels": Level,
    "purchases": Purchase,
}
_COLUMNS = ("name", "hp", "xp", "bank")
_BOOKKEEPING = {"id", "character", "part_id", "position"}

Stamp = tuple[str, int, datetime]

# A version of a hero never changes, so any server may remember it.
_heroes: Recent[Stamp, Hero] = Recent(512)


class Erased(Http404):
    """The hero was erased while it was being read."""


def stamp(character: Character) -> Stamp:
    # The time tells apart two writes of one version number, if the first was rolled back.
    return character.id, character.version, character.updated_at


def _columns(table: type[PartRow]) -> list[str]:
    return [column.name for column in table._meta.fields if column.name not in _BOOKKEEPING]


def _reader(table: type[PartRow]) -> Prepared[Character]:
    """One table's rows, each with the version that they belong to; one of nulls if it has none."""
    rows = table.__name__.lower()
    columns = [f"{rows}__{column}" for column in ("part_id", *_columns(table))]
    return Prepared(
        lambda id_: (
            Character.objects.filter(id=id_)
            .order_by(f"{rows}__position")
            .values_list("version", *columns)
        )
    )


_READERS = {field: (_reader(table), ["id", *_columns(table)]) for field, table in _TABLES.items()}


def refresh(character: Character) -> None:
    try:
        character.refresh_from_db()
    except Character.DoesNotExist:
        raise Erased from None


def load(character: Character) -> Hero:
    """If the character has changed meanwhile, it is read again; if it has gone, that is a 404."""
    while (hero := _heroes.get(stamp(character)) or _read(character)) is None:
        refresh(character)
    return hero


def _read(character: Character) -> Hero | None:
    fields = character.state | {column: getattr(character, column) for column in _COLUMNS}
    for field, (reader, names) in _READERS.items():
        rows = reader.rows(character.id)
        if not rows or rows[0][0] != character.version:
            return None
        fields[field] = [dict(zip(names, row[1:], strict=True)) for row in rows if row[1]]
    return _heroes.put(stamp(character), Hero.model_validate(fields))


def with_heroes(characters: Sequence[Character]) -> list[tuple[Character, Hero]]:
    """In a fixed number of queries. One changed meanwhile is read again; one erased is left out."""
    heroes = {character.id: _heroes.get(stamp(character)) for character in characters}
    while missing := [c for c in characters if c.id in heroes and heroes[c.id] is None]:
        ids = [character.id for character in missing]
        parts = _parts(ids)
        versions = dict(Character.objects.filter(id__in=ids).values_list("id", "version"))
        for character in missing:
            if versions.get(character.id) != character.version:
                try:
                    refresh(character)
                except Erased:
                    del heroes[character.id]
                continue
            columns = {column: getattr(character, column) for column in _COLUMNS}
            hero = Hero.model_validate(character.state | columns | parts[character.id])
            heroes[character.id] = _heroes.put(stamp(character), hero)
    return [(character, found) for character in characters if (found := heroes.get(character.id))]


def _parts(ids: list[str]) -> dict[str, dict[str, list[dict[str, Any]]]]:
    parts: dict[str, dict[str, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
    for field, table in _TABLES.items():
        names = _columns(table)
        rows = table._default_manager.filter(character__in=ids).order_by("position")
        for owner, *values in rows.values_list("character", "part_id", *names):
            parts[owner][field].append(dict(zip(["id", *names], values, strict=True)))
    return parts


def save(character: Character, before: Hero, after: Hero) -> None:
    """Write what differs. The caller holds the lock, and has raised the version."""
    for column in _COLUMNS:
        setattr(character, column, getattr(after, column))
    character.state = after.model_dump(mode="json", exclude={*_COLUMNS, *_TABLES})
    update(character, *_COLUMNS, "state", "version", "updated_at", "redo")
    for field, table in _TABLES.items():
        pairs = enumerate(zip_longest(getattr(before, field), getattr(after, field)))
        changed = [(at, old, new) for at, (old, new) in pairs if old is not new and old != new]
        # Deleting first lets a mark that only one row may hold move between rows.
        for _, old, _ in changed:
            if old:
                delete(table, character_id=character.id, part_id=old.id)
        for at, _, new in changed:
            if new:
                values = new.model_dump(mode="json", exclude={"id"})
                insert(table(character_id=character.id, part_id=new.id, position=at, **values))
    _heroes.put(stamp(character), after)
