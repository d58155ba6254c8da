"""Maps the tables to the rules' frozen `Hero`, and back."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from itertools import zip_longest
from typing import Any

from django.db.models import QuerySet
from django.http import Http404

from rules.hero import Hero
from traitsheet.characters.models import Character, Condition, Level, PartRow, Purchase, Trait
from traitsheet.lib.caches import VersionCache

_TABLES: dict[str, type[PartRow]] = {
    "traits": Trait,
    "conditions": Condition,
    "levels": Level,
    "purchases": Purchase,
}
_COLUMNS = ("name", "hp", "xp", "bank")
_NOT_PART_FIELDS = {"id", "character", "part_id", "position"}

Stamp = tuple[str, int, datetime]

# A version of a hero never changes, so any server may remember it.
_heroes: VersionCache[Hero] = VersionCache(megabytes=12)


class Erased(Http404):
    """The hero was erased while it was being read."""


def stamp(character: Character) -> Stamp:
    # The time tells apart two writes of one version number, if the first was rolled back.
    return character.id, character.version, character.updated_at


def _columns(table: type[PartRow]) -> list[str]:
    return [column.name for column in table._meta.fields if column.name not in _NOT_PART_FIELDS]


def _part_rows(table: type[PartRow], ids: list[str]) -> QuerySet[Character, Any]:
    """Each row starts with its character's id and version. With no parts, the rest is null."""
    rows = table.__name__.lower()
    columns = [f"{rows}__{column}" for column in ("part_id", *_columns(table))]
    characters = Character.objects.filter(id__in=ids).order_by(f"{rows}__position")
    return characters.values_list("id", "version", *columns)


_PART_FIELDS = {table: ["id", *_columns(table)] for table in _TABLES.values()}


def refresh(character: Character) -> None:
    try:
        character.refresh_from_db()
    except Character.DoesNotExist:
        raise Erased from None


def load(character: Character) -> Hero:
    """If the character has changed meanwhile, it is read again; if it has gone, that is a 404."""
    if hero := _heroes.get(stamp(character)):
        return hero
    if found := with_heroes([character]):
        return found[0][1]
    raise Erased


def with_heroes(characters: Sequence[Character]) -> list[tuple[Character, Hero]]:
    """In a fixed number of queries. One changed meanwhile is read again; one erased is left out."""
    heroes = {one.id: hero for one in characters if (hero := _heroes.get(stamp(one)))}
    missing = [one for one in characters if one.id not in heroes]
    while missing:
        heroes |= _read(missing)
        missing = [one for one in missing if one.id not in heroes and _try_refresh(one)]
    return [(one, heroes[one.id]) for one in characters if one.id in heroes]


def _try_refresh(character: Character) -> bool:
    try:
        refresh(character)
    except Erased:
        return False
    return True


def _read(characters: list[Character]) -> dict[str, Hero]:
    """By id. Leaves out a hero that changed between the queries."""
    ids = [character.id for character in characters]
    parts: dict[tuple[str, int], dict[str, list[dict[str, Any]]]] = defaultdict(dict)
    for field, table in _TABLES.items():
        for id_, version, *values in _part_rows(table, ids):
            listed = parts[id_, version].setdefault(field, [])
            if values[0] is not None:
                listed.append(dict(zip(_PART_FIELDS[table], values, strict=True)))
    heroes = {}
    for character in characters:
        found = parts[character.id, character.version]
        if len(found) == len(_TABLES):
            columns = {column: getattr(character, column) for column in _COLUMNS}
            hero = Hero.model_validate(character.state | columns | found)
            heroes[character.id] = _heroes.put(stamp(character), hero)
    return heroes


def save(character: Character, before: Hero, after: Hero) -> None:
    """Write what differs. The caller holds the lock, and has raised the version."""
    for column in _COLUMNS:
        setattr(character, column, getattr(after, column))
    character.state = after.model_dump(mode="json", exclude={*_COLUMNS, *_TABLES})
    character.save(update_fields=[*_COLUMNS, "state", "version", "updated_at", "redo"])
    for field, table in _TABLES.items():
        pairs = enumerate(zip_longest(getattr(before, field), getattr(after, field)))
        changed = [(at, old, new) for at, (old, new) in pairs if old is not new and old != new]
        # Deleting first lets a unique mark, such as the attack bonus, move between rows.
        if outdated := [old.id for _, old, _ in changed if old]:
            table._default_manager.filter(character=character.id, part_id__in=outdated).delete()
        for at, _, new in changed:
            if new:
                values = new.model_dump(mode="json", exclude={"id"})
                table(character_id=character.id, part_id=new.id, position=at, **values).save()
    _heroes.put(stamp(character), after)
