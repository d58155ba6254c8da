"""Putting away a hero, their portrait, or the report of how they were read."""

from traitsheet.characters import portraits, store
from traitsheet.characters.changes.base import RecordChange
from traitsheet.characters.models import Character, Shelf, ShelfName


class Shelve(RecordChange):
    """Retire, delete or restore the hero."""

    shelf: ShelfName

    def carry_out(self, character: Character, key: str | None) -> None:
        character.shelf = Shelf(self.shelf)
        store.save_new_version(character, "shelf")


class RemovePortrait(RecordChange):
    """Remove the portrait."""

    def carry_out(self, character: Character, key: str | None) -> None:
        portraits.remove_portrait(character)


class PutReadingAway(RecordChange):
    """Forget how the lines of a typed hero were read."""

    def carry_out(self, character: Character, key: str | None) -> None:
        character.reading = None
        store.save_new_version(character, "reading")
