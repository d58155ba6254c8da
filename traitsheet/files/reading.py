"""From the bytes of a hero file, or of a page in one file, to a checked hero."""

import base64
import re
from typing import Any, NamedTuple

from django.utils import timezone

from rules.refusals import Refusal
from traitsheet.characters.models import Entry
from traitsheet.files import consistency, format, page_data
from traitsheet.files.faults import Path, fault, naming_faults
from traitsheet.files.format import HeroFile, HistoryEntry
from traitsheet.files.parsing import parsed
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


class CheckedHero(NamedTuple):
    """The history and the portrait are taken out of `file`, and are ready to be saved."""

    file: HeroFile
    entries: list[Entry]
    portrait: bytes | None


def read_hero_file(content: bytes) -> CheckedHero:
    """Raises a `Refusal` that says what is wrong, and where."""
    is_page = page_data.is_page(content)
    file = _validated(page_data.hero_file_in(content) if is_page else parsed(content))
    origin = "Copied from a shared sheet" if is_page else "Imported from a file"
    consistency.check_parts(file.hero, ("hero",))
    for kind in roster.PLURALS:
        roster.refuse_too_many(kind, sum(one.kind == kind for one in file.roster))
    history, portrait = list(file.history) or [_first_entry(file, origin)], _portrait(file.portrait)
    file = file.replace(history=(), portrait=None)
    consistency.check_and_mend_history(history, file.hero, file.redo)
    return CheckedHero(file, [_as_row(entry) for entry in history], portrait)


def _validated(data: Any) -> HeroFile:
    if not isinstance(data, dict) or data.get("format") != format.FORMAT:
        raise Refusal(_NOT_A_HERO)
    version = data.get("version")
    if isinstance(version, int | float) and version > format.VERSION:
        raise Refusal(
            f"This file comes from a newer Traitsheet. It is version {str(version)[:20]}, and this "
            f"server reads up to version {format.VERSION}. Update Traitsheet, then import it again."
        )
    data.pop("$schema", None)
    _refuse_unstorable(data, ())
    with naming_faults():
        return HeroFile.model_validate(data)


def _as_row(entry: HistoryEntry) -> Entry:
    return Entry(at=entry.at, **entry.model_dump(mode="json", exclude={"at"}))


def _first_entry(file: HeroFile, summary: str) -> HistoryEntry:
    return HistoryEntry(
        number=1,
        at=timezone.now(),
        standing="fixed",
        topic="change",
        verb="create",
        summary=summary,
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
