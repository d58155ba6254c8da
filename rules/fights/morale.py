"""Morale: when a check is due, and what comes of it."""

from typing import NamedTuple

from rules.dice import Dice
from rules.dice.throws import Roll
from rules.parts.foes import MORALE_DICE, Fight, FightFoe, FoeKind, called
from rules.refusals import Refusal


class Wavering(NamedTuple):
    """A kind whose check is due. `foe` is one of them that still stands."""

    foe: FightFoe
    fallen: int
    out_of: int


def _fallen(foes: list[FightFoe]) -> int:
    return sum(not foe.left for foe in foes)


def morale_due(fight: Fight) -> tuple[Wavering, ...]:
    """Once when the first of a kind falls, and once when half have, if they can flee at all."""
    due = []
    for kind, foes in fight.kinds.items():
        fallen, held_at = _fallen(foes), max(foe.held_at for foe in foes)
        standing = next((foe for foe in foes if foe.stands), None)
        if kind.may_flee and standing and any(held_at < n <= fallen for n in (1, len(foes) / 2)):
            due.append(Wavering(standing, fallen, len(foes)))
    return tuple(due)


def _kind_to_check(fight: Fight, foe_id: int | None) -> FoeKind:
    if foe_id is not None:
        return fight.foe(foe_id).kind
    foes = (*(due.foe for due in morale_due(fight)), *fight.standing)
    if kind := next((foe.kind for foe in foes if foe.kind.morale), None):
        return kind
    raise Refusal("No standing foe has a morale score.")


def check_morale(fight: Fight, dice: Dice, foe_id: int | None = None) -> tuple[Fight, Roll]:
    """For that foe's kind; else the first whose check is due, or the first with a score."""
    kind = _kind_to_check(fight, foe_id)
    foes = fight.kinds[kind]
    standing = [foe for foe in foes if foe.stands]
    if not kind.morale or not standing:
        why = "is standing" if kind.morale else "has a morale score"
        raise Refusal(f"No {kind.name} {why}.")
    label = f"Morale of {called(standing)}"
    faces = dice.roll(*MORALE_DICE, label)
    flee = sum(faces) > kind.morale
    roll = Roll(
        label=label,
        sides=MORALE_DICE[1],
        faces=faces,
        working=f"= {sum(faces)}" + ("" if standing[0].veiled else f" against {kind.morale}"),
        outcome="They flee" if flee else "They hold",
    )
    return fight.put(*(foe.replace(fled=flee, held_at=_fallen(foes)) for foe in standing)), roll
