"""Changes to the player's own tables, made from any hero's page, and rolls on them."""

from pydantic import Field

from rules.actions import Outcome
from rules.base.values import PartId
from rules.dice import Dice
from rules.hero import Hero
from rules.refusals import Refusal
from traitsheet.characters import store
from traitsheet.characters.changes.base import RecordChange, RecordRoll
from traitsheet.characters.models import Character, OwnTable
from traitsheet.journal import own_tables


class SaveTable(RecordChange, own_tables.PastedTable):
    """Add a table of your own, for all of your heroes. With `table`, replace that one."""

    chapter = "Tables"
    table: PartId | None = None
    revision: PartId | None = Field(None, description="Refuse if it has changed since this one.")

    def carry_out(self, character: Character, key: str | None) -> None:
        # A table that was removed while it was being edited comes back, so no typing is lost.
        if self.table and (stored := own_tables.find(character.player_id, self.table)):
            own_tables.replace(stored, self, self.revision)
        else:
            own_tables.add_once(character.player_id, self, key)
        store.save_new_version(character)


class RemoveTable(RecordChange):
    """Remove one of your tables for good."""

    chapter = "Tables"
    table: PartId

    def carry_out(self, character: Character, key: str | None) -> None:
        OwnTable.objects.filter(player=character.player_id, pk=self.table).delete()
        store.save_new_version(character)


class RollOwnTable(RecordRoll):
    """Roll on one of your tables. The result is the first roll's `outcome`."""

    chapter = "Tables"
    table: PartId

    def roll(self, character: Character, hero: Hero, dice: Dice) -> Outcome:
        if not (stored := own_tables.find(character.player_id, self.table)):
            raise Refusal("That table is no longer among yours.")
        reading = own_tables.reading_of(stored)
        rolls = reading.sound_table().roll(dice, stored.name)
        warning = " (rolled line by line until you edit it)" * reading.is_makeshift
        return Outcome(hero, stored.name + warning, rolls=rolls)
