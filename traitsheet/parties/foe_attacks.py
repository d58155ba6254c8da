"""The referee rolls the foes' attacks. Each hero's share is an entry in their own history."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.typed import Typed
from rules.base.values import PartId
from rules.dice import Dice
from rules.events import FoughtWithParty
from rules.fights.rounds import foes_turn
from rules.fights.shared import taking_part
from rules.hero import Hero
from rules.parts.foes import Fight, FightFoe
from rules.play.health import hp_change
from rules.refusals import Refusal
from traitsheet.characters import rows
from traitsheet.parties import fight
from traitsheet.parties.gifts import at_the_table, require_consent, signed_change
from traitsheet.parties.locks import GONE, lock_members
from traitsheet.parties.models import Member, Party, RefereeEntry
from traitsheet.parties.refereeing import RefereeChange, entry_of

_VERB = "foes_attack"


def usual_target(foe_id: int, member_ids: Sequence[int]) -> int:
    """Spreads the foes over the heroes. A foe keeps its target when another falls."""
    return member_ids[(foe_id - 1) % len(member_ids)]


class _SufferAttacks(Action):
    phase = "play"
    topic = "roll"
    # Left out of the entry, which the player can export.
    attackers: Fight = Field(exclude=True)
    taking_part: FoughtWithParty = Field(exclude=True)

    @classmethod
    def verb(cls) -> str:
        return _VERB

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        after, foes = foes_turn(hero, self.attackers, dice), self.attackers.foes
        summary = f"Attack of {self.attackers.roll_call if foes[1:] else foes[0].name}"
        detail = hp_change(hero, after.hero) if after.hero.hp < hero.hp else "Unhurt"
        return Outcome(after.hero, summary, detail, after.rolls, (self.taking_part,))


class FoeTarget(Typed):
    """Whom one foe attacks. With no `member`, nobody."""

    foe: PartId
    member: PartId | None = None


class SharedFoesAttack(RefereeChange):
    """As referee, roll the foes' attacks on heroes whose players consent, and end the round.

    With no `attacks`, the standing foes spread over those heroes. Fallen foes are passed over.
    """

    attacks: Annotated[tuple[FoeTarget, ...], Field(max_length=limits.FOES, fail_fast=True)] = ()
    round: PartId | None = Field(None, description="Refuse unless this is the round under way.")

    @classmethod
    def verb(cls) -> str:
        return _VERB

    def carry_out(self, party: Party) -> RefereeEntry:
        shown = fight.shown(party)
        if not shown.standing:
            raise Refusal("No foe is standing. Show some, or end the fight.")
        if self.round not in (None, shown.round):
            raise Refusal(f"It is round {shown.round} now, so nothing was rolled for {self.round}.")
        members = {member.pk: member for member in lock_members(party)}
        targets = self._targets(shown, members)
        told = []
        for member in members.values():
            if foes := tuple(foe for foe in shown.standing if targets.get(foe.id) == member.pk):
                told.append(_attack(member, shown, foes))
        if not told:
            raise Refusal("Choose a hero for a standing foe to attack.")
        fight.set_shown(party, shown.replace(rounds=shown.round))
        return entry_of(f"Round {shown.round}: the foes attack", "; ".join(told))

    def _targets(self, shown: Fight, members: dict[int, Member]) -> dict[int, int]:
        if self.attacks:
            targets = {shown.foe(one.foe).id: one.member for one in self.attacks if one.member}
            if not members.keys() >= set(targets.values()):
                raise Refusal(GONE)
            return targets
        playing = at_the_table(list(members.values()))
        if open_to := [one.pk for one in playing if one.allows_changes and one.character.hp]:
            return {foe.id: usual_target(foe.id, open_to) for foe in shown.standing}
        raise Refusal("No standing hero’s player has agreed to damage from the referee.")


def _attack(member: Member, shown: Fight, foes: tuple[FightFoe, ...]) -> str:
    require_consent(member)
    if not (hero := rows.load(member.character)).in_play or not hero.hp:
        raise Refusal(f"{member.title} is {'down already' if hero.in_play else 'still a draft'}.")
    # The referee's own entry holds the key.
    attacks = _SufferAttacks(attackers=shown.replace(foes=foes), taking_part=taking_part(shown))
    signed_change(member, attacks, None)
    lost = hero.hp - member.character.hp
    return f"{member.title} {f'lost {lost} HP' if lost else 'is unhurt'}"
