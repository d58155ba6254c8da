"""The foes' attacks on a hero and companions, told in two rolls a kind: d20s and damage."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rules.base.values import MINUS, counted, number
from rules.dice import Dice, GivenDice
from rules.dice.damage import read_die, roll_damage
from rules.dice.expressions import read_foe_damage
from rules.dice.odds import Odds, odds, reaches
from rules.dice.throws import Roll, Throw
from rules.fights.attacks import ATTACK_DIE, HITS_AT
from rules.fights.companions import quarry
from rules.hero import Hero
from rules.parts.companions import Companion
from rules.parts.foes import FightFoe, FoeKind
from rules.sheet.derived import armour_class

# The most d20s that a player is asked to roll at once.
_ATTACKS_AT_ONCE = 12


class Threat(NamedTuple):
    """A kind of foe against the AC of a hero, or of a companion."""

    kind: FoeKind
    ac: int

    @classmethod
    def to(cls, hero: Hero, kind: FoeKind) -> "Threat":
        return cls(kind, armour_class(hero).total)

    @property
    def needed(self) -> int:
        """The least that hits. A natural 1 never does, and a natural 20 always."""
        return max(2, min(ATTACK_DIE, HITS_AT - self.kind.bonus - self.ac))

    def hits(self, natural: int) -> bool:
        return reaches(natural, 1, ATTACK_DIE, self.needed)

    @property
    def odds(self) -> Odds:
        return odds(1, ATTACK_DIE, self.needed)

    @property
    def throws(self) -> tuple[Throw, ...]:
        return tuple(map(read_foe_damage, self.kind.attacks))


class _Swing(NamedTuple):
    natural: int
    is_hit: bool = False
    damage: int = 0
    # Flat damage has none.
    roll: Roll | None = None


class _Attack(NamedTuple):
    foe: FightFoe
    throw: Throw


def roll_foe_attacks(
    hero: Hero, foes: Sequence[FightFoe], dice: Dice
) -> tuple[Hero, tuple[Roll, ...], tuple[int, ...]]:
    """The hero afterwards, the rolls, and the ids of the companions who were attacked."""
    rolls: list[Roll] = []
    attacked = []
    for (kind, *_), run in groupby(foes, lambda foe: (foe.kind, foe.own_name, foe.set_on)):
        if hero.hp == 0:
            break
        threat = Threat.to(hero, kind)
        throws = threat.throws
        attacks = [_Attack(foe, throw) for foe in run for throw in throws]
        if companion := quarry(hero, attacks[0].foe):
            companion, told, attacks = _on_companion(companion, attacks, dice)
            hero = hero.put(companion)
            rolls += told
            attacked.append(companion.id)
        if attacks:
            swings = list(_swings(threat, attacks, hero.hp, dice))
            hurt = hero.with_hp(hero.hp - sum(swing.damage for swing in swings))
            loss = _Loss(hero.hp - hurt.hp, "HP", "your")
            rolls += _told(threat, _attackers(attacks), swings, loss, attacks[0].foe.veiled)
            hero = hurt
    return hero, tuple(rolls), tuple(attacked)


class _Loss(NamedTuple):
    amount: int
    unit: str
    whose: str
    sequel: str = ""

    def __str__(self) -> str:
        if not self.amount:
            return f"no {self.unit} lost"
        return f"{MINUS}{self.amount} {self.unit}{self.sequel}"


def _attackers(attacks: list[_Attack]) -> str:
    first, count = attacks[0].foe, len({attack.foe.id for attack in attacks})
    return first.name if first.own_name or count == 1 else first.kind.called(count)


def _on_companion(
    companion: Companion, attacks: list[_Attack], dice: Dice
) -> tuple[Companion, list[Roll], list[_Attack]]:
    """The companion afterwards, the rolls, and the attacks that are left for the hero.

    The d20s are asked for one by one, since any blow may turn the rest on the hero.
    """
    threat = Threat(attacks[0].foe.kind, companion.kind.ac)
    hurt, swings = companion, []
    for attack in attacks:
        if hurt.stands:
            swings.append(_swing(threat, attack, dice, f" {companion.name}"))
            hurt = hurt.with_left(hurt.left - swings[-1].damage)
    sequel = "" if hurt.stands else f": {hurt.name} is down"
    loss = _Loss(companion.left - hurt.left, "HD", f"{hurt.name}’s", sequel)
    name = f"{_attackers(attacks[: len(swings)])} on {hurt.name}"
    return hurt, _told(threat, name, swings, loss, veiled=False), attacks[len(swings) :]


def _swing(threat: Threat, attack: _Attack, dice: Dice, whom: str = "") -> _Swing:
    foe, throw = attack
    (natural,) = dice.roll(1, ATTACK_DIE, f"{foe.name} attacks{whom}")
    if not threat.hits(natural):
        return _Swing(natural)
    if not throw.groups:
        return _Swing(natural, True, read_die(throw.plus))
    return _Swing(natural, True, *roll_damage(dice, throw, f"{foe.name} hits{whom}"))


def _swings(threat: Threat, attacks: list[_Attack], hp: int, dice: Dice) -> Iterator[_Swing]:
    for start in range(0, len(attacks), _ATTACKS_AT_ONCE):
        batch, source = attacks[start : start + _ATTACKS_AT_ONCE], dice
        if isinstance(dice, GivenDice) and dice.like_dice_together and batch[1:]:
            throws = [attack.throw for attack in batch]
            source = _asked_together(threat, _attackers(attacks), throws, dice)
        for attack in batch:
            yield (swing := _swing(threat, attack, source))
            if (hp := hp - swing.damage) <= 0:
                return


def _asked_together(threat: Threat, name: str, throws: list[Throw], dice: Dice) -> Dice:
    """Ask for all the d20s and then the damage, and hand them on in the order of the rules."""
    naturals = dice.roll(len(throws), ATTACK_DIE, f"{name}, to hit")
    faces = [[natural] for natural in naturals]
    for throw in dict.fromkeys(throws):
        hits = [at for at, n in enumerate(naturals) if throws[at] == throw and threat.hits(n)]
        for group in throw.groups if hits else ():
            purpose = f"{name}, damage for {counted(len(hits), 'hit')}"
            thrown = group._replace(dice=group.dice * len(hits)).roll(dice, purpose).faces
            each = len(thrown) // len(hits)
            for nth, at in enumerate(hits):
                faces[at] += thrown[nth * each : (nth + 1) * each]
    return GivenDice(face for swing in faces for face in swing)


def _told(threat: Threat, name: str, swings: list[_Swing], lost: _Loss, veiled: bool) -> list[Roll]:
    hits = [swing for swing in swings if swing.is_hit]
    sums = f"d20 {threat.kind.to_hit}"
    to_hit = Roll(
        label=name,
        sides=ATTACK_DIE,
        faces=tuple(swing.natural for swing in swings),
        working="" if veiled else f"needing {threat.needed}",
        outcome=counted(len(hits), "hit") if hits else "No hit",
        terms="" if veiled else f"{sums} + {lost.whose} AC {number(threat.ac)} against {HITS_AT}",
    )
    if not hits:
        return [to_hit]
    loss, success = str(lost), False if lost.amount else None
    thrown = [die for swing in hits if swing.roll for die in swing.roll.dice]
    # A veiled foe's damage dice are among its figures.
    if veiled or not thrown:
        return [to_hit.replace(outcome=f"{to_hit.outcome}: {loss}", success=success)]
    sides = tuple(sides for _, sides in thrown)
    worth = f"worth {' + '.join(str(swing.damage) for swing in hits)}"
    damage = Roll(
        label="Wounds",
        sides=max(sides),
        faces=tuple(face for face, _ in thrown),
        mixed_sides=sides if len(set(sides)) > 1 else (),
        working=f"{worth}, so" if hits[1:] or not hits[0].roll else hits[0].roll.working,
        outcome=loss,
        success=success,
    )
    return [to_hit, damage]
