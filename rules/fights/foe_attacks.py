"""The foes' attacks on a hero, told in two rolls for each kind: their d20s and their damage."""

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
from rules.hero import Hero
from rules.parts.foes import FightFoe, FoeKind
from rules.sheet.derived import armour_class

# The most d20s that a player is asked to roll at once.
_ATTACKS_AT_ONCE = 12


class Threat(NamedTuple):
    """A kind of foe against a hero's AC."""

    kind: FoeKind
    hero_ac: int

    @classmethod
    def to(cls, hero: Hero, kind: FoeKind) -> "Threat":
        return cls(kind, armour_class(hero).total)

    @property
    def needed(self) -> int:
        """The least that hits. A natural 1 never does, and a natural 20 always."""
        return max(2, min(ATTACK_DIE, HITS_AT - self.kind.bonus - self.hero_ac))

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


def roll_foe_attacks(
    hero: Hero, foes: Sequence[FightFoe], dice: Dice
) -> tuple[Hero, tuple[Roll, ...]]:
    rolls: list[Roll] = []
    for (kind, own_name), run in groupby(foes, lambda foe: (foe.kind, foe.own_name)):
        if hero.hp == 0:
            break
        band, threat = list(run), Threat.to(hero, kind)
        name = band[0].name if own_name or len(band) == 1 else kind.called(len(band))
        swings = list(_swings(threat, band, name, hero.hp, dice))
        hurt = hero.with_hp(hero.hp - sum(swing.damage for swing in swings))
        rolls += _told(threat, name, swings, hero.hp - hurt.hp, band[0].veiled)
        hero = hurt
    return hero, tuple(rolls)


def _swings(
    threat: Threat, band: list[FightFoe], name: str, hp: int, dice: Dice
) -> Iterator[_Swing]:
    throws = threat.throws
    attacks = [(foe.name, throw) for foe in band for throw in throws]
    for start in range(0, len(attacks), _ATTACKS_AT_ONCE):
        batch, source = attacks[start : start + _ATTACKS_AT_ONCE], dice
        if isinstance(dice, GivenDice) and dice.like_dice_together and batch[1:]:
            source = _asked_together(threat, name, [throw for _, throw in batch], dice)
        for foe, throw in batch:
            swing = _Swing(source.roll(1, ATTACK_DIE, f"{foe} attacks")[0])
            if threat.hits(swing.natural) and throw.groups:
                swing = _Swing(swing.natural, True, *roll_damage(source, throw, f"{foe} hits"))
            elif threat.hits(swing.natural):
                swing = _Swing(swing.natural, True, read_die(throw.plus))
            yield swing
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


def _told(threat: Threat, name: str, swings: list[_Swing], lost: int, veiled: bool) -> list[Roll]:
    hits = [swing for swing in swings if swing.is_hit]
    sums = f"d20 {threat.kind.to_hit}"
    to_hit = Roll(
        label=name,
        sides=ATTACK_DIE,
        faces=tuple(swing.natural for swing in swings),
        working="" if veiled else f"needing {threat.needed}",
        outcome=counted(len(hits), "hit") if hits else "No hit",
        terms="" if veiled else f"{sums} + your AC {number(threat.hero_ac)} against {HITS_AT}",
    )
    if not hits:
        return [to_hit]
    loss, success = (f"{MINUS}{lost} HP", False) if lost else ("no HP lost", None)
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
