"""The one way for a referee to act at the table: locked, once for each key, and logged."""

from abc import abstractmethod

from rules.actions import Named
from rules.base.values import Line
from rules.dice import RandomDice
from rules.dice.throws import Roll
from rules.hero import Hero
from rules.play.checks import RollDice
from rules.refusals import Refusal
from traitsheet.characters.store import checked_key
from traitsheet.parties.locks import locked_party
from traitsheet.parties.models import Party, RefereeEntry

_ENTRIES_KEPT = 500


class RefereeChange(Named):
    """A subclass's name, docstring and fields are its operation in the API."""

    @abstractmethod
    def carry_out(self, party: Party) -> RefereeEntry:
        """Change the locked party, and return the entry that tells of it. Neither is saved."""


def entry_of(
    summary: str, detail: str = "", rolls: tuple[Roll, ...] = (), *, secret: bool = False
) -> RefereeEntry:
    stored = [roll.model_dump(mode="json") for roll in rolls]
    return RefereeEntry(summary=summary, detail=detail, rolls=stored, secret=secret)


def carry_out(party: Party, change: RefereeChange, *, key: str | None = None) -> RefereeEntry:
    key = checked_key(key)
    with locked_party(party) as fresh:
        if key and (first := fresh.entries.filter(key=key).first()):
            if first.verb != change.verb():
                raise Refusal(f"That key was already used, for “{first.summary}”. Send a new one.")
            return first
        entry = change.carry_out(fresh)
        entry.party, entry.key, entry.verb = fresh, key, change.verb()
        entry.save()
        stale = fresh.entries.filter(secret=entry.secret).order_by("-pk")[_ENTRIES_KEPT:]
        fresh.entries.filter(pk__in=list(stale.values_list("pk", flat=True))).delete()
        if entry.secret:
            fresh.secret_version += 1
        else:
            fresh.version += 1
        fresh.save()
        return entry


def told(entry: RefereeEntry) -> str:
    return "\n".join(filter(None, (f"{entry.summary}.", entry.detail)))


class RollAsReferee(RefereeChange):
    """As referee, roll any dice, for the table or in `secret`. `table` is the damage table."""

    dice: Line = ""
    about: Line = ""
    table: bool = False
    secret: bool = False

    @classmethod
    def verb(cls) -> str:
        return RollDice.verb()

    def carry_out(self, party: Party) -> RefereeEntry:
        roll = RollDice(dice=self.dice, about=self.about, table=self.table)
        outcome = roll.apply(Hero(), RandomDice())
        return entry_of(outcome.summary, rolls=outcome.rolls, secret=self.secret)
