"""Retiring, deleting and restoring a hero."""

from traitsheet.characters import store
from traitsheet.characters.changes.base import RecordChange
from traitsheet.characters.models import Character, Shelf, ShelfName


class Shelve(RecordChange):
    """Retire, delete or restore the hero."""

    shelf: ShelfName

    def carry_out(self, character: Character, key: str | None) -> None:
        character.shelf = Shelf(self.shelf)
        store.save_new_version(character, "shelf")
