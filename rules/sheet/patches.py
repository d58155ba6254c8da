"""The parts of a hero that an action changed, as plain data for the history.

A patch maps `"hp"` or `"traits/7"` to the value there, and `"traits"` to the order of the ids.
It is data, not an action, so it applies in the same way whatever later becomes of the rules.
"""

from typing import Any

from rules.hero import PART_LISTS, Hero

Patch = dict[str, Any]


def flatten(hero: Hero) -> Patch:
    flat = hero.model_dump(mode="json")
    for field in PART_LISTS:
        parts = flat[field]
        flat[field] = [part["id"] for part in parts]
        flat.update({f"{field}/{part['id']}": part for part in parts})
    return flat


def unflatten(flat: Patch) -> Hero:
    fields = {path: value for path, value in flat.items() if "/" not in path}
    for field in PART_LISTS:
        fields[field] = [flat.get(f"{field}/{part_id}") for part_id in flat.get(field, ())]
    return Hero.model_validate(fields)


def difference(before: Hero, after: Hero) -> tuple[Patch, Patch]:
    """The patches that lead back to `before`, and on to `after`."""
    changed = {field for field, value in vars(after).items() if value != getattr(before, field)}
    old, new = _flatten_own(before, after, changed), _flatten_own(after, before, changed)
    return _needed(old, given=new), _needed(new, given=old)


def _flatten_own(hero: Hero, other: Hero, fields: set[str]) -> Patch:
    """As `flatten`, for these fields, and without the parts that the two heroes share."""
    flat = hero.model_dump(mode="json", include=fields.difference(PART_LISTS))
    for field in fields.intersection(PART_LISTS):
        shared = set(map(id, getattr(other, field)))
        parts = getattr(hero, field)
        flat[field] = [part.id for part in parts]
        own = (part for part in parts if id(part) not in shared)
        flat.update({f"{field}/{part.id}": part.model_dump(mode="json") for part in own})
    return flat


def _needed(wanted: Patch, given: Patch) -> Patch:
    return {
        path: value for path, value in wanted.items() if path not in given or given[path] != value
    }


def patched(hero: Hero, patch: Patch) -> Hero:
    return unflatten(flatten(hero) | patch)
