"""Changes to the private notes."""

from typing import Annotated

from pydantic import BeforeValidator, StringConstraints

from rules.base import limits
from rules.base.values import without_control_characters
from rules.building.merging import edited_text
from traitsheet.characters import store
from traitsheet.characters.changes.base import RecordChange
from traitsheet.characters.models import Character


def _as_typed(text: object) -> object:
    """With the spaces and line ends at either end, since the player will go on writing there."""
    # The full stop keeps a last line end from being dropped.
    return str(without_control_characters(f"{text}."))[:-1] if isinstance(text, str) else text


Notes = Annotated[str, StringConstraints(max_length=limits.NOTE_LENGTH), BeforeValidator(_as_typed)]


class EditNotes(RecordChange):
    """Replace the private notes. `was` is the text that the edit began from."""

    was: Notes = ""
    text: Notes

    def carry_out(self, character: Character, key: str | None) -> None:
        character.notes = edited_text(character.notes, self.was, self.text, trimmed=False)
        store.save_new_version(character, "notes")
