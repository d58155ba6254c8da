"""A round, and each of its steps alone, for a hero in any fight: their own or a party's."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.base.values import counted
from rules.dice import Dice, GivenDice
from rules.dice.damage import roll_damage
from rules.dice.throws import Roll, Throw
from rules.fights.attacks import AttackPlan, Strike
from rules.fights.companions import CompanionAttack, companions_attacks, companions_target, fighting
from rules.fights.foe_attacks import roll_foe_attacks
from rules.hero import Hero
from rules.parts.foes import Blow, Fight, FightFoe
from rules.refusals import Refusal
from rules.sheet.derived import fray_die, fray_harms_any_foe, fray_reach


class Exchange(NamedTuple):
    """The hero and the fight afterwards. The `blows` are in that fight already."""

    hero: Hero
    fight: Fight
    blows: tuple[Blow, ...] = ()
    rolls: tuple[Roll, ...] = ()

    def then(self, later: "Exchange") -> "Exchange":
        return later._replace(blows=self.blows + later.blows, rolls=self.rolls + later.rolls)


def fray_harms(hero: Hero, foe: FightFoe) -> bool:
    return bool(fray_die(hero)) and (fray_harms_any_foe(hero) or foe.kind.hd <= hero.level)


def fray_target(hero: Hero, fight: Fight, target: int | None = None) -> FightFoe | None:
    first = fight.target(target)
    foes = (first, *fight.standing) if first else ()
    return next((foe for foe in foes if fray_harms(hero, foe)), None)


def attack_path(fight: Fight, first: FightFoe, strike: Strike) -> list[FightFoe]:
    """The foe that is hit, and those that spare damage goes on to."""
    if strike.quick_death:
        return [first]
    return [foe for foe in _onward(fight, first) if foe.kind.ac >= first.kind.ac]


def fray_path(hero: Hero, fight: Fight, first: FightFoe) -> list[FightFoe]:
    return [foe for foe in _onward(fight, first) if fray_harms(hero, foe)]


def _onward(fight: Fight, first: FightFoe) -> Sequence[FightFoe]:
    """Down the list from this foe, and round to the top."""
    foes = fight.standing
    at = [foe.id for foe in foes].index(first.id)
    return foes[at:] + foes[:at]


def _blows(path: list[FightFoe], damage: int) -> Iterator[Blow]:
    """The last foe takes all that is left, which counts if an earlier wound is undone."""
    for foe in path:
        if damage <= 0:
            return
        yield Blow(foe.id, damage if foe is path[-1] else min(damage, foe.left))
        damage -= foe.left


def _landed(hero: Hero, fight: Fight, path: list[FightFoe], damage: int, roll: Roll) -> Exchange:
    blows = tuple(_blows(path, damage))
    after = fight.struck(blows)
    hurt = [after.foe(blow.foe) for blow in blows]
    fallen = [foe.name for foe in hurt if not foe.left]
    if not fallen:
        told = f" to {path[0].name}" if blows else ""
    else:
        told = f": {listed(fallen, 'foe')} {'fall' if fallen[1:] else 'falls'}"
        if hurt[-1].left:
            rest = "the rest" if any(foe.veiled for foe in hurt) else blows[-1].damage
            told += f", {rest} to {hurt[-1].name}"
    return Exchange(hero, after, blows, (roll.replace(outcome=roll.outcome + told),))


def listed(names: list[str], noun: str) -> str:
    """More than three are only counted."""
    if len(names) > 3:
        return counted(len(names), noun)
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def refuse_unless_fighting(hero: Hero, fight: Fight) -> None:
    if not fight.standing:
        raise Refusal("No foe is standing. Add foes, or end the fight.")
    if hero.hp == 0:
        raise Refusal("The fight stops at 0 HP. Undo, regain some HP, or end the fight.")


def attack(
    hero: Hero, fight: Fight, plan: AttackPlan, dice: Dice, target: int | None = None
) -> Exchange:
    """The hero's attack, or both. If the first fells the target, the second finds another."""
    refuse_unless_fighting(hero, fight)
    so_far = Exchange(hero, fight)
    for strike in plan.strikes(hero):
        if foe := so_far.fight.target(target):
            so_far = so_far.then(_strike(hero, so_far.fight, strike, foe, dice))
    return so_far


def _strike(hero: Hero, fight: Fight, strike: Strike, foe: FightFoe, dice: Dice) -> Exchange:
    roll = strike._replace(foe_ac=foe.kind.ac).roll(dice, veiled=foe.veiled)
    if isinstance(dice, GivenDice):
        dice.tell_outcome("hit" if roll.success else "miss")
    if not roll.success:
        return Exchange(hero, fight, rolls=(roll,))
    if strike.kills(foe.kind.hd):
        blows = (Blow(foe.id, foe.kind.hd),)
        roll = roll.replace(outcome=f"Quick Death: {foe.name} falls")
        return Exchange(hero, fight.struck(blows), blows, (roll,))
    landed = _landed(hero, fight, attack_path(fight, foe, strike), *strike.roll_damage(dice))
    return landed._replace(rolls=(roll, *landed.rolls))


def fray(hero: Hero, fight: Fight, dice: Dice, target: int | None = None) -> Exchange:
    """The Fray die. Raises `Refusal` if it can harm nobody."""
    refuse_unless_fighting(hero, fight)
    if not (sides := fray_die(hero)):
        raise Refusal("Choose a Fray class first: tap Fray, at the head of the sheet.")
    if not (foe := fray_target(hero, fight, target)):
        raise Refusal(f"The Fray die harms only {fray_reach(hero)}, and none is standing.")
    damage, roll = roll_damage(dice, Throw.of(1, sides), "Fray die")
    return _landed(hero, fight, fray_path(hero, fight, foe), damage, roll)


def companions_turn(hero: Hero, fight: Fight, dice: Dice, target: int | None = None) -> Exchange:
    """Only the companions' attacks. Raises `Refusal` if none can fight."""
    refuse_unless_fighting(hero, fight)
    if not fighting(hero):
        why = "are all down or kept out" if hero.companions else "are added on the sheet"
        raise Refusal(f"No companion can attack: they {why}.")
    return _with_companions(Exchange(hero, fight), dice, fight.target(target))


def _with_companions(so_far: Exchange, dice: Dice, target: FightFoe | None) -> Exchange:
    for one in companions_attacks(hero := so_far.hero):
        if target and (foe := companions_target(so_far.fight, target)):
            fight = so_far.fight.fought_by([one.companion.id])
            so_far = so_far.then(_companion_strike(hero, fight, one, foe, dice))
    return so_far


def _companion_strike(
    hero: Hero, fight: Fight, one: CompanionAttack, foe: FightFoe, dice: Dice
) -> Exchange:
    roll = one.roll(dice, foe)
    if isinstance(dice, GivenDice):
        dice.tell_outcome("hit" if roll.success else "miss")
    if not roll.success:
        return Exchange(hero, fight, rolls=(roll,))
    damage, thrown = one.roll_damage(dice)
    if thrown is None:
        return _landed(hero, fight, [foe], damage, roll.replace(outcome=f"Hit, {damage} damage"))
    return Exchange(hero, fight, rolls=(roll,)).then(_landed(hero, fight, [foe], damage, thrown))


def heroes_turn(
    hero: Hero, fight: Fight, plan: AttackPlan, dice: Dice, target: int | None = None
) -> Exchange:
    """The attack, the Fray die if it can harm anyone, and then the companions."""
    so_far = attack(hero, fight, plan, dice, target)
    if fray_target(hero, so_far.fight, target):
        so_far = so_far.then(fray(hero, so_far.fight, dice, target))
    return _with_companions(so_far, dice, fight.target(target))


def foes_turn(hero: Hero, fight: Fight, dice: Dice, only: Iterable[int] | None = None) -> Exchange:
    """Every attack of each standing foe, or of those with these ids, until the hero is at 0 HP."""
    refuse_unless_fighting(hero, fight)
    ids = None if only is None else {fight.foe(foe_id).id for foe_id in only}
    if not (foes := [foe for foe in fight.standing if ids is None or foe.id in ids]):
        raise Refusal("A foe that has fallen or fled cannot attack.")
    hurt, rolls, attacked = roll_foe_attacks(hero, foes, dice)
    return Exchange(hurt, fight.fought_by(attacked), rolls=rolls)


def whole_round(
    hero: Hero, fight: Fight, plan: AttackPlan, dice: Dice, target: int | None = None
) -> Exchange:
    so_far = heroes_turn(hero, fight, plan, dice, target)
    if so_far.fight.standing:
        so_far = so_far.then(foes_turn(hero, so_far.fight, dice))
    return so_far._replace(fight=so_far.fight.replace(rounds=fight.rounds + 1))
