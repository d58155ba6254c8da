"""A referee's call for a save. The player answers with an ordinary save against its DC."""

from pydantic import Field

from rules.base.values import Line, PartId, Value, number
from rules.dice import DIFFICULTIES
from rules.play.checks import Difficulty, RollSave
from rules.refusals import Refusal
from traitsheet.characters import rows, store
from traitsheet.characters.models import Standing
from traitsheet.parties.gifts import at_the_table, require_consent
from traitsheet.parties.locks import GONE, lock_members, locked_member
from traitsheet.parties.models import Member, Party, RefereeEntry
from traitsheet.parties.refereeing import RefereeChange, entry_of


class Call(Value):
    dc: int
    about: str
    # The hero's version when it was made.
    since: int


def unanswered(member: Member) -> Call | None:
    """Undoing the save brings the call back."""
    if member.call is None:
        return None
    call = Call.model_validate(member.call)
    saves = member.character.entries.filter(
        verb=RollSave.verb(), standing=Standing.DONE, number__gt=call.since
    )
    rolled = (action.get("dc", RollSave().dc) for action in saves.values_list("action", flat=True))
    return None if call.dc in rolled else call


def _set(member: Member, call: Call | None) -> None:
    member.call = call.model_dump() if call else None
    member.save(update_fields=["call"])
    store.save_new_version(member.character)


def drop(member: Member) -> None:
    with locked_member(member) as fresh:
        _set(fresh, None)


class CallForSave(RefereeChange):
    """As referee, ask for a save from those who give the wider consent. It replaces any other."""

    member: PartId | None = Field(None, description="A card's `id`. Without it, everyone.")
    dc: Difficulty = DIFFICULTIES["average"]
    about: Line = ""

    def carry_out(self, party: Party) -> RefereeEntry:
        called = self._called(lock_members(party))
        for member in called:
            _set(member, Call(dc=self.dc, about=self.about, since=member.character.version))
        summary = f"Called for a save against {number(self.dc)}"
        names = ", ".join(member.title for member in called)
        return entry_of(f"{summary}: {self.about}" if self.about else summary, f"Asked of {names}")

    def _called(self, members: list[Member]) -> list[Member]:
        if self.member is None:
            if willing := [one for one in at_the_table(members) if one.allows_wide_changes]:
                return willing
            raise Refusal("No player has agreed to calls for saves.")
        member = next((member for member in members if member.pk == self.member), None)
        if member is None:
            raise Refusal(GONE)
        require_consent(member, wide=True)
        if not rows.load(member.character).in_play:
            raise Refusal(f"{member.title} is still a draft.")
        return [member]
