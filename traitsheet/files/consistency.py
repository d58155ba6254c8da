"""What the schema cannot say: that a file's history belongs to its hero."""

from collections.abc import Sequence
from typing import Annotated, Any, get_args

from pydantic import FailFast, TypeAdapter, ValidationError

from rules.base.values import Part, PartId
from rules.dice.expressions import read_damage_dice
from rules.hero import PART_LISTS, Condition, Hero
from rules.parts.items import Item
from rules.refusals import Refusal, complaint
from rules.sheet.patches import Patch, difference, unflatten
from traitsheet.files.faults import Path, fault, naming_faults
from traitsheet.files.format import HistoryEntry
from traitsheet.journal.sessions import STARTS

_ANNOTATED: Any = Annotated
_IDS: Any = Annotated[list[PartId], FailFast()]
_FIELDS: dict[str, TypeAdapter[Any]] = {
    name: TypeAdapter(_IDS if name in PART_LISTS else _ANNOTATED[field.annotation, field])
    for name, field in Hero.model_fields.items()
}
_PARTS = {name: get_args(Hero.model_fields[name].annotation)[0] for name in PART_LISTS}


def check_and_mend_history(history: list[HistoryEntry], hero: Hero, redo: Sequence[int]) -> None:
    """Tries every Undo and Redo. If the hero was edited by hand, they are mended to lead back."""
    for place, entry in enumerate(history):
        history[place] = _checked_entry(entry, place, history[place - 1].number if place else 0)
    done = [place for place, entry in enumerate(history) if entry.standing == "done"]
    _try_steps(hero, history, done[::-1], "before", "after")
    to_redo = _places_to_redo(history, redo, last_done=done[-1] if done else 0)
    _try_steps(hero, history, to_redo, "after", "before")


def _checked_entry(entry: HistoryEntry, place: int, last_number: int) -> HistoryEntry:
    """The entry, with the rules' own values in its patches in place of plain data."""
    path = ("history", place)
    if entry.number <= last_number:
        raise fault((*path, "number"), "must be above that of the entry before it")
    if not place and (entry.verb, entry.standing) != ("create", "fixed"):
        raise fault(path, "must be the hero’s making, with verb “create” and standing “fixed”")
    # A recap is measured from the hero that one of these entries holds.
    if entry.verb in STARTS and not entry.snapshot:
        raise fault((*path, "snapshot"), "is needed")
    if entry.snapshot:
        check_parts(entry.snapshot, (*path, "snapshot"))
    for count, roll in enumerate(entry.rolls):
        if not all(1 <= face <= sides for face, sides in roll.dice):
            raise fault((*path, "rolls", count, "faces"), "has a face that its die lacks")
    before, after = (
        _validated_patch(getattr(entry, way), (*path, way)) for way in ("before", "after")
    )
    return entry.replace(before=before, after=after)


def _places_to_redo(history: list[HistoryEntry], redo: Sequence[int], last_done: int) -> list[int]:
    undone = {one.number: place for place, one in enumerate(history) if one.standing == "undone"}
    places = [last_done]
    for index, number in reversed(list(enumerate(redo))):
        if undone.get(number, 0) <= places[-1]:
            raise fault(("redo", index), "must be an undone entry, later than those before it")
        places.append(undone[number])
    return places[1:]


def check_parts(hero: Hero, path: Path) -> None:
    for field in PART_LISTS:
        for place, part in enumerate(getattr(hero, field)):
            _check_part(part, (*path, field, place))


def _check_part(part: Part, path: Path) -> None:
    """Rules that the actions enforce and the schema cannot, on which the pages rely."""
    if isinstance(part, Item):
        _check_item(part, path)
    elif isinstance(part, Condition) and (track := part.track):
        if track.kind == "load":
            raise fault((*path, "track", "kind"), "cannot be “load”, which is worked out")
        if track.kind == "light" and track.collapsed:
            raise fault((*path, "track", "collapsed"), "cannot be true for a light")


def _check_item(item: Item, path: Path) -> None:
    if item.kind == "armour" and item.ac is None:
        raise fault((*path, "ac"), "is needed for armour")
    if item.kind == "weapon":
        try:
            read_damage_dice(item.dice)
        except Refusal as why:
            raise fault((*path, "dice"), f"is not valid: {why}") from why


def _validated_patch(patch: Patch, path: Path) -> Patch:
    typed = {}
    for name, value in patch.items():
        field, _, part_id = name.partition("/")
        with naming_faults(*path, name):
            if name in _FIELDS:
                typed[name] = _FIELDS[name].validate_python(value)
            elif field in _PARTS:
                typed[name] = part = _PARTS[field].model_validate(value)
                if str(part.id) != part_id:
                    raise fault((*path, name, "id"), "must be the id in its name")
                _check_part(part, (*path, name))
            else:
                raise fault((*path, name), "is not a known field")
    return typed


def _try_steps(
    hero: Hero, history: list[HistoryEntry], places: list[int], there: str, back: str
) -> None:
    for place in places:
        entry = history[place]
        if entry.before or entry.after:
            moved = _patched(hero, getattr(entry, there), ("history", place, there))
            if not _leads_to(hero, moved, getattr(entry, back)):
                way_back, way_there = difference(hero, moved)
                history[place] = entry.replace(**{back: way_back, there: way_there})
            hero = moved


def _leads_to(hero: Hero, start: Hero, patch: Patch) -> bool:
    try:
        return _patched(start, patch, ()) == hero
    except Refusal:
        return False


def _patched(hero: Hero, patch: Patch, path: Path) -> Hero:
    # Unlike the rules' `patched`, this keeps the parts as values, so none is validated twice.
    flat: Patch = dict(hero)
    for field in PART_LISTS:
        flat.update({f"{field}/{part.id}": part for part in flat[field]})
        flat[field] = [part.id for part in getattr(hero, field)]
    try:
        return unflatten(flat | patch | {"next_id": hero.next_id})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        why = "is missing a part" if error["input"] is None else complaint(error)
        advice = "If you edited the hero by hand, make history and redo empty lists"
        raise fault(path, f"leads to a hero that {why.removesuffix('.')}. {advice}") from invalid
