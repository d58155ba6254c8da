"""Changes that are outside the history: private notes, the share link and the shelf.

Each takes a locked character, and comes to the same when it is repeated.
"""

import secrets

from rules.base.values import Prose, Value
from rules.building.editing import edited_text
from rules.refusals import Refusal, refusing_invalid
from traitsheet.characters import store
from traitsheet.characters.models import Character, Shelf
from traitsheet.characters.public import EXTRAS


class _NotesEdit(Value):
    was: Prose
    note: Prose


def edit_notes(character: Character, was: str, text: str) -> None:
    with refusing_invalid():
        edit = _NotesEdit(was=was, note=text)
    character.notes = edited_text(character.notes, edit.was, edit.note)
    store.touch(character, "notes")


def share(character: Character, replacing: str = "") -> None:
    """Make a link if there is none, or if the present one is the token `replacing`."""
    if character.share_token in (None, replacing):
        character.share_token = secrets.token_hex(12)
        store.touch(character, "share_token")


def show_on_link(character: Character, extra: str, on: bool) -> None:
    if extra not in EXTRAS:
        raise Refusal(f"A link can also show only these: {', '.join(EXTRAS)}.")
    others = [shown for shown in character.share_extras if shown != extra]
    character.share_extras = [*others, extra] if on else others
    store.touch(character, "share_extras")


def revoke(character: Character) -> None:
    character.share_token = None
    store.touch(character, "share_token")


def shelve(character: Character, shelf: Shelf) -> None:
    character.shelf = shelf
    store.touch(character, "shelf")


def put_reading_away(character: Character) -> None:
    character.reading = None
    store.touch(character, "reading")
