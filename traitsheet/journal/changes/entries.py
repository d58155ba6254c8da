"""Changes to the journal, which Undo leaves alone."""

from rules.base.values import Line, PartId, Prose
from rules.building.merging import edited_text
from rules.refusals import Refusal
from rules.story.scenes import UNTITLED, NewScene
from traitsheet.characters import history, rows, store
from traitsheet.characters.changes.base import RecordChange
from traitsheet.characters.models import Character, Entry, Standing
from traitsheet.journal import recaps

_SET_ASIDE = ("text", "deed", "deed_traits")


class WriteEntry(RecordChange):
    """Write in the journal, in Markdown."""

    chapter = "Journal"
    text: Prose

    @classmethod
    def history_verb(cls) -> str:
        # Released histories, files and API answers have this name.
        return "write"

    def carry_out(self, character: Character, key: str | None) -> Entry:
        if not self.text:
            raise Refusal("Write something first.")
        entry = Entry(
            key=key,
            standing=Standing.FIXED,
            topic="journal",
            verb=self.history_verb(),
            summary="Wrote in the journal",
            text=self.text,
        )
        hero = rows.load(character)
        return store.commit(character, hero, hero, entry)


class _EntryChange(RecordChange):
    chapter = "Journal"
    entry: PartId


class EditEntry(_EntryChange):
    """Reword your own `entry`, given by its number. `was` is the text that the edit began from."""

    was: Prose
    text: Prose

    def carry_out(self, character: Character, key: str | None) -> None:
        entry = _written_by_player(_find(character, self.entry))
        entry.text = edited_text(entry.text, self.was, self.text)
        _save(character, entry, "text")


class RenameScene(_EntryChange):
    """Reword the heading of the scene that `entry` began. `was` is as for `edit_entry`."""

    was: Line
    text: Line

    def carry_out(self, character: Character, key: str | None) -> None:
        entry = _find(character, self.entry)
        if entry.verb != NewScene.verb():
            raise Refusal("That entry is not a scene.")
        saved = entry.summary if entry.action else ""
        title = edited_text(saved, self.was, self.text, one_line=True)
        entry.action, entry.summary = {"title": title} if title else {}, title or UNTITLED
        _save(character, entry, "action", "summary")


class RemoveEntry(_EntryChange):
    """Remove one of your own entries. `restore_entry` brings it back, until `erase_entry`."""

    def carry_out(self, character: Character, key: str | None) -> None:
        if character.entries.filter(number=self.entry, standing=Standing.REMOVED).exists():
            return
        entry = _written_by_player(_find(character, self.entry))
        # Kept in `action`, which search, reports and deeds do not read as text.
        entry.action = {field: getattr(entry, field) for field in _SET_ASIDE}
        entry.standing, entry.text, entry.deed, entry.deed_traits = Standing.REMOVED, "", False, []
        _save(character, entry, "standing", "action", *_SET_ASIDE)


class RestoreEntry(_EntryChange):
    """Bring a removed `entry` back to its place in the journal."""

    def carry_out(self, character: Character, key: str | None) -> None:
        if history.lines(character).filter(number=self.entry, topic="journal").exists():
            return
        if not (entry := history.removed(character).filter(number=self.entry).first()):
            raise Refusal("There is no such removed entry. It may have been erased.")
        for field in _SET_ASIDE:
            setattr(entry, field, entry.action[field])
        entry.standing, entry.action = Standing.FIXED, {}
        _save(character, entry, "standing", "action", *_SET_ASIDE)


class EraseEntry(_EntryChange):
    """Erase the text of a removed `entry` for good."""

    def carry_out(self, character: Character, key: str | None) -> None:
        entry = character.entries.filter(number=self.entry, standing=Standing.REMOVED).first()
        if not entry:
            raise Refusal("Only a removed entry can be erased. Remove it first.")
        entry.action = {}
        _save(character, entry, "action")


class MarkDeed(_EntryChange):
    """Say whether a roll, or one of your own entries, is a deed."""

    on: bool = True

    def carry_out(self, character: Character, key: str | None) -> None:
        entry = _find(character, self.entry)
        # A roll that becomes a deed starts with the traits that counted in it.
        if self.on and not entry.deed and not entry.deed_traits:
            counted = {part for roll in entry.rolls for part in roll.get("parts", ())}
            entry.deed_traits = [t.id for t in rows.load(character).traits if t.id in counted]
        entry.deed = self.on
        _save(character, entry, "deed", "deed_traits")


class LinkDeed(_EntryChange):
    """Say whether an entry speaks for a `trait`. One that does is a deed."""

    trait: PartId
    on: bool = True

    def carry_out(self, character: Character, key: str | None) -> None:
        entry = _find(character, self.entry)
        entry.deed_traits = [other for other in entry.deed_traits if other != self.trait]
        if self.on:
            entry.deed_traits.append(rows.load(character).trait(self.trait).id)
            entry.deed = True
        _save(character, entry, "deed", "deed_traits")


def _find(character: Character, number: int) -> Entry:
    if entry := history.lines(character).filter(number=number).first():
        return entry
    raise Refusal("That entry is no longer in the journal.")


def _written_by_player(entry: Entry) -> Entry:
    if entry.topic != "journal":
        raise Refusal("Only your own entries can be edited or removed. Undo takes back the rest.")
    return entry


def _save(character: Character, entry: Entry, *fields: str) -> None:
    entry.save(update_fields=[*fields, "search_words"])
    if entry.deed or "deed" in fields or entry.verb == NewScene.verb():
        recaps.retell_around(character, entry)
    store.save_new_version(character)
