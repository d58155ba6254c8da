"""The parties' side of `characters.party_seam`."""

from functools import cached_property

from traitsheet.characters.models import Character
from traitsheet.characters.party_seam import Event
from traitsheet.parties import calls, log
from traitsheet.parties.access import visible_members
from traitsheet.parties.models import Member


class Place:
    def __init__(self, member: Member, others: list[Member]) -> None:
        self._member = member
        self._others = others
        self.referee = member.party.signature
        self.consents_widely = member.consents_widely

    @cached_property
    def events(self) -> list[Event]:
        return log.beside_a_sheet(self._member.party, self._others)

    @cached_property
    def call(self) -> calls.Call | None:
        return calls.unanswered(self._member)


class Parties:
    def place_of(self, character: Character) -> Place | None:
        table = visible_members().filter(party__members__character=character)
        members = table.select_related("party", "character").defer(
            "character__notes", "character__reading", "character__state", "character__receipts"
        )
        own = next((member for member in members if member.character_id == character.id), None)
        return Place(own, [member for member in members if member != own]) if own else None
