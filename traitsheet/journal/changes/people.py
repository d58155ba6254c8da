"""Changes to a hero's people and threads, which Undo leaves alone."""

from typing import Literal

from rules.actions import Outcome
from rules.base import limits
from rules.base.values import Name, PartId
from rules.building.merging import edited_text
from rules.dice import Dice
from rules.events import PersonRolled, of_kind
from rules.hero import Hero
from rules.refusals import Refusal, refusing_invalid
from rules.tables.table import Table
from traitsheet.characters import history, rows, store
from traitsheet.characters.changes.base import RecordChange, RecordRoll
from traitsheet.characters.models import Character, RosterItem
from traitsheet.journal import recaps, roster

_CHAPTER = "People and threads"


class AddToRoster(RecordChange):
    """Note a person or a thread of the story."""

    chapter = _CHAPTER
    kind: roster.Kind
    name: Name
    note: roster.Note = ""

    def carry_out(self, character: Character, key: str | None) -> None:
        roster.refuse_too_many(self.kind, character.roster.filter(kind=self.kind).count() + 1)
        session = _session_under_way(character)
        character.roster.create(kind=self.kind, name=self.name, note=self.note, noted_in=session)
        _save(character)


class KeepPerson(RecordChange):
    """Note the person that `roll_table` gave in an `entry`, unless they are there already."""

    chapter = _CHAPTER
    entry: PartId

    def carry_out(self, character: Character, key: str | None) -> None:
        entry = history.lines(character).filter(number=self.entry).first()
        if not (rolled := of_kind(PersonRolled, entry.events if entry else ())):
            raise Refusal("That entry is not a rolled person.")
        with refusing_invalid():
            addition = AddToRoster(kind="person", name=rolled[0].name, note=rolled[0].note)
        if not character.roster.filter(kind="person", name=addition.name).exists():
            addition.carry_out(character, key)


class _ItemChange(RecordChange):
    chapter = _CHAPTER
    item: PartId

    def _found(self, character: Character) -> RosterItem:
        if item := character.roster.filter(pk=self.item).first():
            return item
        raise Refusal("That person or thread has been removed.")


class EditRosterItem(_ItemChange):
    """Reword the name or note of a person or thread. `was` is the text that the edit began from."""

    field: Literal["name", "note"] = "note"
    was: roster.Note = ""
    text: roster.Note

    def carry_out(self, character: Character, key: str | None) -> None:
        item = self._found(character)
        if self.field == "note":
            longest = limits.ROSTER_NOTE_LENGTH
            item.note = edited_text(item.note, self.was, self.text, longest=longest)
        else:
            was, typed = (" ".join(text.split()) for text in (self.was, self.text))
            with refusing_invalid():
                name = edited_text(item.name, was, typed, one_line=True)
                item.name = roster.Noted(kind="person", name=name).name
            roster.mark_names_changed(character)
        item.save(update_fields=[self.field])
        if self.field == "name":
            recaps.retell_sessions(character, (item.noted_in, item.closed_in))
        store.save_new_version(character, "roster_tag")


class CloseRosterItem(_ItemChange):
    """Say whether a thread is settled, or a person is out of the story."""

    on: bool = True

    def carry_out(self, character: Character, key: str | None) -> None:
        item = self._found(character)
        if item.closed != self.on:
            told_in = item.closed_in
            item.closed, item.closed_in = self.on, _session_under_way(character) if self.on else 0
            item.save(update_fields=["closed", "closed_in"])
            recaps.retell_sessions(character, [told_in])
        _save(character)


class RemoveRosterItem(_ItemChange):
    """Remove a person or a thread for good."""

    def carry_out(self, character: Character, key: str | None) -> None:
        if item := character.roster.filter(pk=self.item).first():
            item.delete()
            recaps.retell_sessions(character, (item.noted_in, item.closed_in))
        _save(character)


class PickAtRandom(RecordRoll):
    """Pick one of the open people or threads. The name is the roll's `outcome`."""

    chapter = _CHAPTER
    kind: roster.Kind

    def roll(self, character: Character, hero: Hero, dice: Dice) -> Outcome:
        among = roster.roster_of(character.id, character.roster_tag).still_open(self.kind)
        if not among:
            raise Refusal(f"There are no open {roster.PLURALS[self.kind]} to pick from.")
        summary = f"One of your {roster.PLURALS[self.kind]}"
        roll = Table.of([one.name for one in among]).look_up(dice, summary)
        return Outcome(hero, summary, rolls=(roll,))


def _session_under_way(character: Character) -> int:
    hero = rows.load(character)
    return hero.session if hero.in_session else 0


def _save(character: Character) -> None:
    roster.mark_names_changed(character)
    store.save_new_version(character, "roster_tag")
