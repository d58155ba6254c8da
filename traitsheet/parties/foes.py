"""What a referee does with foes: set them up, show them, reveal their figures, and mark them."""

from typing import Annotated

from pydantic import Field

from rules.base import limits
from rules.base.plurals import singular
from rules.base.values import Line, Name, PartId, counted
from rules.dice import RandomDice
from rules.fights.fighting import refuse_another_fight
from rules.fights.foe_forms import GivenFoes
from rules.fights.morale import check_morale
from rules.parts.foes import Band, Blow, Fight, FightFoe, HitDice, called
from rules.refusals import Refusal, refusing_invalid
from traitsheet.parties import fight, fight_endings
from traitsheet.parties.models import Party, RefereeEntry
from traitsheet.parties.refereeing import RefereeChange, entry_of

FoeIds = Annotated[tuple[PartId, ...], Field(max_length=limits.FOES, fail_fast=True)]


def _chosen(among: Fight, ids: FoeIds) -> Fight:
    foes = tuple(map(among.foe, dict.fromkeys(ids))) if ids else among.foes
    if not foes:
        raise Refusal("There are no such foes. Add some first.")
    return among.replace(foes=foes)


class AddHiddenFoes(GivenFoes, RefereeChange):
    """As referee, add foes from a `line` or `kinds`. No player learns of them until `show_foes`."""

    @classmethod
    def verb(cls) -> str:
        return "add_foes"

    def carry_out(self, party: Party) -> RefereeEntry:
        with refusing_invalid():
            bands, waiting = self.bands(), fight.hidden(party)
        for band in bands:
            waiting = waiting.joined_by(band)
        fight.set_hidden(party, waiting)
        names, figures = self.told(bands)
        return entry_of(f"Set up {names}", figures, secret=True)


class RenameHiddenFoes(RefereeChange):
    """As referee, give the kind of this hidden `foe` the name that the players will see."""

    foe: PartId
    name: Name

    def carry_out(self, party: Party) -> RefereeEntry:
        waiting = fight.hidden(party)
        old = waiting.foe(self.foe).kind
        like = waiting.kinds[old]
        new = old.replace(name=singular(self.name) if like[1:] else self.name)
        named = Fight().joined_by(Band(len(like), new)).foes
        renamed = (fresh.replace(id=foe.id) for foe, fresh in zip(like, named, strict=True))
        fight.set_hidden(party, waiting.put(*renamed))
        return entry_of(f"Renamed {old.called(len(like))} as {new.called(len(like))}", secret=True)


class DiscardFoes(RefereeChange):
    """As referee, drop these hidden `foes`, or all of them."""

    foes: FoeIds = ()

    def carry_out(self, party: Party) -> RefereeEntry:
        waiting = fight.hidden(party)
        chosen = _chosen(waiting, self.foes)
        fight.set_hidden(party, waiting.without(*chosen.foes))
        return entry_of(f"Discarded {chosen.roll_call}", secret=True)


class ShowFoes(RefereeChange):
    """As referee, bring these hidden `foes`, or all, into the fight. They get new ids there."""

    foes: FoeIds = ()

    def carry_out(self, party: Party) -> RefereeEntry:
        waiting, shown = fight.hidden(party), fight.shown(party)
        chosen = _chosen(waiting, self.foes)
        if not shown.foes:
            shown = shown.replace(id=f"{party.id}-{shown.next_id}")
        revealed = {foe.kind for foe in shown.foes if not foe.veiled}
        for kind, foes in chosen.kinds.items():
            shown = shown.joined_by(Band(len(foes), kind))
        veiled = (foe.replace(veiled=foe.kind not in revealed) for foe in shown.foes)
        fight.set_shown(party, shown.put(*veiled))
        fight.set_hidden(party, waiting.without(*chosen.foes))
        return entry_of(f"Showed {chosen.roll_call}")


class RevealFoes(RefereeChange):
    """As referee, let the players see the figures of this `foe`'s kind, or hide them again."""

    foe: PartId
    on: bool = True

    def carry_out(self, party: Party) -> RefereeEntry:
        shown = fight.shown(party)
        kind = shown.foe(self.foe).kind
        foes = shown.kinds[kind]
        fight.set_shown(party, shown.put(*(foe.replace(veiled=not self.on) for foe in foes)))
        did = "Revealed" if self.on else "Hid"
        return entry_of(f"{did} the figures of {called(foes)}")


def _by_hand(party: Party, foe_id: int, damage: int) -> RefereeEntry:
    before = fight.shown(party)
    foe = before.foe(foe_id)
    after = before.struck([Blow(foe.id, damage)]).foe(foe.id)
    if not (lost := foe.left - after.left):
        raise Refusal(f"{foe.name} {'has fallen already' if damage > 0 else 'is unhurt'}.")
    fight.add_blows(party, [Blow(foe.id, lost)])
    did = "Healed" if lost < 0 else "Wounded" if after.left else "Felled"
    return entry_of(f"{did} {foe.name}", "" if foe.veiled else f"{foe.left} → {after.left} HD")


class WoundSharedFoe(RefereeChange):
    """As referee, take HD from a foe."""

    foe: PartId
    amount: HitDice = 1

    @classmethod
    def verb(cls) -> str:
        return "wound_foe"

    def carry_out(self, party: Party) -> RefereeEntry:
        return _by_hand(party, self.foe, self.amount)


class HealSharedFoe(WoundSharedFoe):
    """As referee, give HD back to a foe."""

    @classmethod
    def verb(cls) -> str:
        return "heal_foe"

    def carry_out(self, party: Party) -> RefereeEntry:
        return _by_hand(party, self.foe, -self.amount)


def _change_foe(party: Party, foe_id: int, **fields: object) -> FightFoe:
    """Returns the foe as it was."""
    shown = fight.shown(party)
    foe = shown.foe(foe_id)
    fight.set_shown(party, shown.put(foe.replace(**fields)))
    return foe


class RenameSharedFoe(RefereeChange):
    """As referee, give a foe another name."""

    foe: PartId
    name: Name

    @classmethod
    def verb(cls) -> str:
        return "rename_foe"

    def carry_out(self, party: Party) -> RefereeEntry:
        foe = _change_foe(party, self.foe, name=self.name)
        return entry_of(f"Renamed {foe.name} as {self.name}")


class SendOffSharedFoe(RefereeChange):
    """As referee, have a foe flee, or with `back` return to the fight."""

    foe: PartId
    back: bool = False

    @classmethod
    def verb(cls) -> str:
        return "send_off_foe"

    def carry_out(self, party: Party) -> RefereeEntry:
        foe = _change_foe(party, self.foe, fled=not self.back)
        return entry_of(f"{foe.name} {'came back' if self.back else 'fled'}")


class RemoveSharedFoe(RefereeChange):
    """As referee, take a foe off the list."""

    foe: PartId

    @classmethod
    def verb(cls) -> str:
        return "remove_foe"

    def carry_out(self, party: Party) -> RefereeEntry:
        shown = fight.shown(party)
        foe = shown.foe(self.foe)
        if len(shown.foes) == 1:
            _clear(party, shown)
        else:
            fight.set_shown(party, shown.without(foe))
        return entry_of(f"Removed {foe.name}")


class CheckSharedMorale(RefereeChange):
    """As referee, check the morale of this `foe`'s kind, or of the first whose check is due."""

    foe: PartId | None = None

    @classmethod
    def verb(cls) -> str:
        return "check_morale"

    def carry_out(self, party: Party) -> RefereeEntry:
        after, roll = check_morale(fight.shown(party), RandomDice(), self.foe)
        fight.set_shown(party, after)
        return entry_of(roll.label, rolls=(roll,))


def _clear(party: Party, shown: Fight) -> None:
    party.blows.all().delete()
    # An id is never given out again, or a late tap could land on a foe of the next fight.
    fight.set_shown(party, Fight(next_id=shown.next_id))


class EndSharedFight(RefereeChange):
    """As referee, end the fight, with a summary in the log. Hidden foes stay."""

    fight: Line = Field("", description="A fight's `id`. If given, any other fight is refused.")

    @classmethod
    def verb(cls) -> str:
        return "end_fight"

    def carry_out(self, party: Party) -> RefereeEntry:
        shown = fight.shown(party)
        if not shown.foes:
            raise Refusal("There is no fight to end.")
        refuse_another_fight(self.fight, shown)
        _clear(party, shown)
        fight_endings.tell_heroes(party, shown)
        slain = sum(not foe.left for foe in shown.foes)
        fled = len(shown.foes) - slain - len(shown.standing)
        fates = [f"{count} {fate}" for count, fate in ((slain, "slain"), (fled, "fled")) if count]
        rounds = [f"{counted(shown.rounds, 'round')} of their attacks"] if shown.rounds else []
        detail = ", ".join([*fates, *rounds])
        return entry_of(f"Ended the fight with {shown.roll_call}", detail)
