"""Changes to the private notes."""

from rules.base.values import Prose
from rules.building.merging import edited_text
from traitsheet.characters import store
from traitsheet.characters.changes.base import RecordChange
from traitsheet.characters.models import Character


class EditNotes(RecordChange):
    """Replace the private notes. `was` is the text that the edit began from."""

    was: Prose = ""
    text: Prose

    def carry_out(self, character: Character, key: str | None) -> None:
        character.notes = edited_text(character.notes, self.was, self.text)
        store.save_new_version(character, "notes")
