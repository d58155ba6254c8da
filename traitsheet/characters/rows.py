"""Maps the tables to the rules' frozen `Hero`, and back."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from rules.hero import Hero
from traitsheet.characters.models import Character, Condition, Level, PartRow, Purchase, Trait
from traitsheet.recent import Recent

_TABLES: dict[str, type[PartRow]] = {
    "traits": Trait,
    "conditions": Condition,
    "levels": Level,
    "purchases": Purchase,
}
_COLUMNS = ("name", "hp", "xp", "bank")
_BOOKKEEPING = {"id", "character", "part_id", "position"}

# A version of a hero never changes, so any server may remember it.
_heroes: Recent[tuple[Any, ...], Hero] = Recent(512)


def _stamp(character: Character) -> tuple[Any, ...]:
    # The time tells apart two writes of one version number, if the first was rolled back.
    return character.id, character.version, character.updated_at


def load(character: Character) -> Hero:
    return _heroes.get(_stamp(character)) or load_many([character])[0]


def load_many(characters: Sequence[Character]) -> list[Hero]:
    """In a fixed number of queries. A character that has changed meanwhile is read again."""
    heroes = {character.id: _heroes.get(_stamp(character)) for character in characters}
    while missing := [character for character in characters if heroes[character.id] is None]:
        ids = [character.id for character in missing]
        parts = _parts(ids)
        versions = dict(Character.objects.filter(id__in=ids).values_list("id", "version"))
        for character in missing:
            if versions.get(character.id) != character.version:
                character.refresh_from_db()
                continue
            columns = {column: getattr(character, column) for column in _COLUMNS}
            hero = Hero.model_validate(character.state | columns | parts[character.id])
            heroes[character.id] = _heroes.put(_stamp(character), hero)
    return [found for character in characters if (found := heroes[character.id])]


def _parts(ids: list[str]) -> dict[str, dict[str, list[dict[str, Any]]]]:
    parts: dict[str, dict[str, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
    for field, table in _TABLES.items():
        names = [column.name for column in table._meta.fields if column.name not in _BOOKKEEPING]
        rows = table._default_manager.filter(character__in=ids).order_by("position")
        for owner, *values in rows.values_list("character", "part_id", *names):
            parts[owner][field].append(dict(zip(["id", *names], values, strict=True)))
    return parts


def save(character: Character, before: Hero, after: Hero) -> None:
    """Write what differs. The caller holds the lock, and has raised the version."""
    for column in _COLUMNS:
        setattr(character, column, getattr(after, column))
    character.state = after.model_dump(mode="json", exclude={*_COLUMNS, *_TABLES})
    character.save(update_fields=[*_COLUMNS, "state", "version", "updated_at", "redo"])
    for field, table in _TABLES.items():
        if getattr(before, field) == getattr(after, field):
            continue
        old, new = set(enumerate(getattr(before, field))), set(enumerate(getattr(after, field)))
        # Deleting first lets a mark that only one row may hold move between rows.
        if gone := [part.id for _, part in old - new]:
            table._default_manager.filter(character=character, part_id__in=gone).delete()
        table._default_manager.bulk_create(
            table(
                character=character,
                part_id=part.id,
                position=position,
                **part.model_dump(mode="json", exclude={"id"}),
            )
            for position, part in new - old
        )
    _heroes.put(_stamp(character), after)
