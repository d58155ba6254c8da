"""Removing a portrait. An upload has a view of its own, since its body is the file."""

from traitsheet.characters.changes.base import RecordChange
from traitsheet.characters.models import Character
from traitsheet.portraits import storage


class RemovePortrait(RecordChange):
    """Remove the portrait."""

    def carry_out(self, character: Character, key: str | None) -> None:
        storage.remove_portrait(character)
