"""The changes that are not actions of the rules, typed and named as actions are."""

from abc import abstractmethod
from typing import ClassVar

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_snake

from rules.base.values import Line, PartId, Prose, Value
from traitsheet.api.answers import ShelfName
from traitsheet.characters import aside, portraits, store
from traitsheet.characters.journal import editing as journal
from traitsheet.characters.models import Character, Entry, Shelf
from traitsheet.characters.public import EXTRAS


class OtherChange(Value):
    model_config = ConfigDict(defer_build=True)
    chapter: ClassVar[str] = "Outside the history"

    @abstractmethod
    def carry_out(self, character: Character, key: str | None) -> Entry | None: ...


class Undo(OtherChange):
    """Take back the latest entry that stands. With a `target`, only if that is its number."""

    chapter = "Undo and redo"
    target: PartId | None = None

    def carry_out(self, character: Character, key: str | None) -> Entry:
        return store.undo(character, self.target, key=key)


class Redo(Undo):
    """Bring back the entry last undone. With a `target`, only if that is its number."""

    def carry_out(self, character: Character, key: str | None) -> Entry:
        return store.redo(character, self.target, key=key)


class EditNotes(OtherChange):
    """Replace the private notes. `was` is the text that the edit began from."""

    was: Prose = ""
    text: Prose

    def carry_out(self, character: Character, key: str | None) -> None:
        aside.edit_notes(character, self.was, self.text)


class Share(OtherChange):
    """Make a share link if there is none, or if `replacing` is the present `share_token`."""

    replacing: Line = ""

    def carry_out(self, character: Character, key: str | None) -> None:
        aside.share(character, self.replacing)


class ShowOnLink(OtherChange):
    """Say whether the share link also shows an `extra`."""

    extra: Line = Field(json_schema_extra={"enum": list(EXTRAS)})
    on: bool = True

    def carry_out(self, character: Character, key: str | None) -> None:
        aside.show_on_link(character, self.extra, self.on)


class RevokeShare(OtherChange):
    """Stop the share link working."""

    def carry_out(self, character: Character, key: str | None) -> None:
        aside.revoke(character)


class Shelve(OtherChange):
    """Retire, delete or restore the hero."""

    shelf: ShelfName

    def carry_out(self, character: Character, key: str | None) -> None:
        aside.shelve(character, Shelf(self.shelf))


class RemovePortrait(OtherChange):
    """Remove the portrait."""

    def carry_out(self, character: Character, key: str | None) -> None:
        portraits.remove_portrait(character)


class PutReadingAway(OtherChange):
    """Forget how the lines of a typed hero were read."""

    def carry_out(self, character: Character, key: str | None) -> None:
        aside.put_reading_away(character)


class WriteEntry(OtherChange):
    """Write in the journal, in Markdown."""

    chapter = "Journal"
    text: Prose

    def carry_out(self, character: Character, key: str | None) -> Entry:
        return journal.write(character, self.text, key=key)


class _OnEntry(OtherChange):
    chapter = "Journal"
    entry: PartId


class EditEntry(_OnEntry):
    """Reword your own `entry`, given by its number. `was` is the text that the edit began from."""

    was: Prose
    text: Prose

    def carry_out(self, character: Character, key: str | None) -> None:
        journal.edit(character, self.entry, self.was, self.text)


class RemoveEntry(_OnEntry):
    """Remove one of your own entries."""

    def carry_out(self, character: Character, key: str | None) -> None:
        journal.remove(character, self.entry)


class MarkDeed(_OnEntry):
    """Say whether a roll, or one of your own entries, is a deed."""

    on: bool = True

    def carry_out(self, character: Character, key: str | None) -> None:
        journal.mark_deed(character, self.entry, self.on)


class LinkDeed(_OnEntry):
    """Say whether an entry speaks for a `trait`. One that does is a deed."""

    trait: PartId
    on: bool = True

    def carry_out(self, character: Character, key: str | None) -> None:
        journal.link_deed(character, self.entry, self.trait, self.on)


OTHER_CHANGES: dict[str, type[OtherChange]] = {
    to_snake(change.__name__): change
    for change in (
        *(Undo, Redo),
        *(EditNotes, Share, ShowOnLink, RevokeShare, Shelve, RemovePortrait, PutReadingAway),
        *(WriteEntry, EditEntry, RemoveEntry, MarkDeed, LinkDeed),
    )
}
