"""From a file's bytes to a checked hero in a spool, holding one history entry at a time."""

import base64
import re
from collections.abc import Iterable
from typing import Any

from django.utils import timezone

from rules.refusals import Refusal
from traitsheet.files import consistency, format
from traitsheet.files.faults import Path, fault, naming_faults
from traitsheet.files.format import HeroFile, HistoryEntry
from traitsheet.files.pieces import Allowance, Cutter
from traitsheet.files.spool import SpooledHero
from traitsheet.journal import roster
from traitsheet.portraits import storage

_DEEPEST = 16
_MOST_FIELDS = 100
_LONGEST_TEXT = 2_000_000
_PATCHES = (("history", "before"), ("history", "after"))
_LARGEST_NUMBER = 2**31 - 1
# PostgreSQL cannot store a null character, and UTF-8 cannot encode a lone surrogate.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_NOT_A_HERO = (
    f"This is not a Traitsheet hero: the field format must be “{format.FORMAT}”. "
    "Choose a file that Export gave you."
)


def read(chunks: Iterable[bytes], into: SpooledHero) -> None:
    """Raises a `Refusal` that says what is wrong, and where."""
    file = _validated(_cut_up(Cutter(chunks), into), into)
    consistency.check_parts(file.hero, ("hero",))
    for kind in roster.PLURALS:
        roster.refuse_too_many(kind, sum(one.kind == kind for one in file.roster))
    if not into.last_number:
        into.add_entry(0, _first_entry(file))
    consistency.try_undo_and_redo(file.hero, file.redo, into)
    into.keep(file.replace(portrait=None), _portrait(file.portrait))


def _cut_up(cutter: Cutter, into: SpooledHero) -> dict[str, int]:
    """Spool the history. The other fields are put aside, and this says where."""
    _refuse_all_but_an_object(cutter)
    head: dict[str, int] = {}
    allowance, wrong_entry = Allowance(), None
    for name in cutter.fields(allowance):
        if name in head:
            raise fault((name,), "appears twice in one object")
        if len(head) == _MOST_FIELDS:
            raise fault((name,), "is one of too many in its object")
        if name == "history" and cutter.next_mark() == b"[":
            head[name] = into.put_aside([])
            read_on = not {"format", "version"} <= head.keys()
            if (wrong_entry := _spool_history(cutter, into, read_on)) and not read_on:
                break
        else:
            head[name] = into.put_aside(cutter.value(allowance))
    else:
        cutter.end()
    _refuse_other_formats(*(n in head and into.fetch(head[n]) for n in ("format", "version")))
    if wrong_entry:
        raise wrong_entry
    return head


def _refuse_all_but_an_object(cutter: Cutter) -> None:
    mark = cutter.next_mark()
    if not mark:
        raise Refusal("The file is empty.")
    if mark == b"{":
        return
    if mark == b"[" or mark.isdigit():
        cutter.value(Allowance())
        if not cutter.next_mark():
            raise Refusal(_NOT_A_HERO)
    raise Refusal("The file is not JSON. For a hero written as text, use Paste a hero.")


def _refuse_other_formats(name: Any, version: Any) -> None:
    if name != format.FORMAT:
        raise Refusal(_NOT_A_HERO)
    if isinstance(version, int | float) and version > format.VERSION:
        raise Refusal(
            f"This file comes from a newer Traitsheet. It is version {str(version)[:20]}, and this "
            f"server reads up to version {format.VERSION}. Update Traitsheet, then import it again."
        )


def _spool_history(cutter: Cutter, into: SpooledHero, read_on: bool) -> Refusal | None:
    """The first fault, if any. With `read_on`, a later field may give a better reason."""
    wrong = None
    for place in cutter.items():
        if wrong:
            cutter.value(Allowance())
        elif (wrong := _spool_entry(cutter, place, into)) and not read_on:
            break
    return wrong


def _spool_entry(cutter: Cutter, place: int, into: SpooledHero) -> Refusal | None:
    data = cutter.value(Allowance())
    try:
        _refuse_unstorable(data, ("history", place))
        with naming_faults("history", place):
            data = HistoryEntry.model_validate(data)
        data = consistency.checked_entry(data, place, into.last_number)
    except Refusal as wrong:
        # A new one, since the traceback would keep the entry in memory.
        return Refusal(str(wrong))
    into.add_entry(place, data)
    return None


def _validated(head: dict[str, int], spooled: SpooledHero) -> HeroFile:
    data = {name: spooled.fetch(place) for name, place in head.items() if name != "$schema"}
    _refuse_unstorable(data, ())
    with naming_faults():
        return HeroFile.model_validate(data)


def _first_entry(file: HeroFile) -> HistoryEntry:
    return HistoryEntry(
        number=1,
        at=timezone.now(),
        standing="fixed",
        topic="change",
        verb="create",
        summary="Imported from a file",
        snapshot=file.hero,
    )


def _portrait(text: str | None) -> bytes | None:
    try:
        return None if text is None else storage.restored(base64.b64decode(text, validate=True))
    except ValueError as error:
        raise fault(("portrait",), "must be an image in Base64") from error
    except Refusal as why:
        raise fault(("portrait",), f"is not valid: {why}") from why


def _refuse_unstorable(value: Any, path: Path) -> None:
    if len(path) > _DEEPEST:
        raise fault(path, "is nested too deeply")
    if isinstance(value, str):
        if len(value) > _LONGEST_TEXT and path != ("portrait",):
            raise fault(path, "is too long")
        if _UNSTORABLE.search(value):
            raise fault(path, "holds a character that is not text")
    elif isinstance(value, dict):
        # A patch has a field for each part that changed.
        if len(value) > _MOST_FIELDS and path[:1] + path[2:] not in _PATCHES:
            raise fault((*path, next(reversed(value))), "is one of too many in its object")
        for name, item in value.items():
            _refuse_unstorable(name, inside := (*path, name))
            _refuse_unstorable(item, inside)
    elif isinstance(value, list):
        for place, item in enumerate(value):
            _refuse_unstorable(item, (*path, place))
    elif value is not None and not abs(value) <= _LARGEST_NUMBER:
        raise fault(path, "is too large, or not a number")
