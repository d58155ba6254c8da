"""What the schema cannot say: that a file's history belongs to its hero."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, get_args

from pydantic import FailFast, TypeAdapter, ValidationError

from rules.base.values import Part, PartId
from rules.dice.expressions import read_damage_dice
from rules.hero import PART_LISTS, Condition, Hero
from rules.parts.items import Item
from rules.refusals import Refusal, complaint
from rules.sheet.patches import Patch, difference, unflatten
from traitsheet.files.faults import Path, fault, naming_faults
from traitsheet.files.format import HeroFile, HistoryEntry

_ANNOTATED: Any = Annotated
_IDS: Any = Annotated[list[PartId], FailFast()]
_FIELDS: dict[str, TypeAdapter[Any]] = {
    name: TypeAdapter(_IDS if name in PART_LISTS else _ANNOTATED[field.annotation, field])
    for name, field in Hero.model_fields.items()
}
# A recap is measured from the hero that one of these entries holds.
_RECAP_STARTS = ("create", "start_session")
_PARTS = {name: get_args(Hero.model_fields[name].annotation)[0] for name in PART_LISTS}


def checked(file: HeroFile) -> HeroFile:
    """The file, with the rules' own values in its patches in place of plain data."""
    _check_parts(file.hero, ("hero",))
    history: list[HistoryEntry] = []
    for place, entry in enumerate(file.history):
        path = ("history", place)
        if history and entry.number <= history[-1].number:
            raise fault((*path, "number"), "must be above that of the entry before it")
        if not history and (entry.verb, entry.standing) != ("create", "fixed"):
            raise fault(path, "must be the hero’s making, with verb “create” and standing “fixed”")
        if entry.verb in _RECAP_STARTS and not entry.snapshot:
            raise fault((*path, "snapshot"), "is needed")
        if entry.snapshot:
            _check_parts(entry.snapshot, (*path, "snapshot"))
        for count, roll in enumerate(entry.rolls):
            if not all(1 <= face <= sides for face, sides in roll.dice):
                raise fault((*path, "rolls", count, "faces"), "has a face that its die lacks")
        before, after = (
            _validated_patch(getattr(entry, way), (*path, way)) for way in ("before", "after")
        )
        history.append(entry.replace(before=before, after=after))

    done = [(place, entry) for place, entry in enumerate(history) if entry.standing == "done"]
    mended = dict(_mended_entries(file.hero, reversed(done), "before", "after"))
    waiting = {e.number: (place, e) for place, e in enumerate(history) if e.standing == "undone"}
    steps, last = [], done[-1][1].number if done else 0
    for place, number in reversed(list(enumerate(file.redo))):
        if number not in waiting or number <= last:
            raise fault(("redo", place), "must be an undone entry, later than those before it")
        steps.append(waiting[last := number])
    mended.update(_mended_entries(file.hero, steps, "after", "before"))
    return file.replace(history=tuple(mended.get(*placed) for placed in enumerate(history)))


def _check_parts(hero: Hero, path: Path) -> None:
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


def _mended_entries(
    hero: Hero, steps: Iterable[tuple[int, HistoryEntry]], there: str, back: str
) -> Iterator[tuple[int, HistoryEntry]]:
    """Try every Undo, or every Redo, and give the entries that need mending.

    Where the hero was edited by hand, the way back is made to lead to the hero as edited.
    """
    for place, entry in steps:
        if entry.before or entry.after:
            moved = _patched(hero, getattr(entry, there), ("history", place, there))
            if not _leads_to(hero, moved, getattr(entry, back)):
                patches = zip((back, there), difference(hero, moved), strict=True)
                yield place, entry.replace(**dict(patches))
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
