"""Attacks: the net, one or two weapons, Quick Death, and the Fray die."""

from typing import Literal, NamedTuple

from rules.actions import Action, Outcome
from rules.base.typed import Typed
from rules.base.values import Line, PartId, Score, number
from rules.dice import Dice
from rules.dice.damage import Chance, damage_odds, roll_damage
from rules.dice.expressions import read_damage_dice
from rules.dice.odds import Odds, odds, reaches
from rules.dice.throws import Roll, Throw, added
from rules.hero import Foe, Hero, find
from rules.parts.foes import HitDice
from rules.parts.items import Item
from rules.parts.picks import Pick
from rules.parts.traits import Trait
from rules.parts.two_weapons import penalties
from rules.play.checks import ONE_OFF, Picking, RollAction
from rules.refusals import Refusal
from rules.sheet.derived import BASE_AC, attack_bonus, fray_die, fray_harms_any_foe
from rules.sheet.effects import conditions_in_play
from rules.sheet.net import Modifier, Net, net

ATTACK_DIE = 20
HITS_AT = 20
UNARMED = "d2"
COMMON_DICE = ("d4", "d6", "d8", "d10", "d12")


class Hand(Typed):
    """A weapon from the hero's gear, or else any `dice`."""

    item: PartId | None = None
    dice: Line = UNARMED

    def weapon(self, hero: Hero) -> tuple[str, Throw]:
        if self.item is None:
            throw = read_damage_dice(self.dice)
            return "unarmed" if str(throw) == UNARMED else str(throw), throw
        item = find(hero.weapons, self.item, "weapon")
        if not item.quantity:
            raise Refusal(f"There is none left of {item.name}.")
        return item.name, read_damage_dice(item.dice)


class Strike(NamedTuple):
    """One attack, before it is rolled. `quick_death` is 0 unless it is a sneak attack."""

    name: str
    weapon: str
    throw: Throw
    net: Net
    foe_ac: int
    damage_bonus: Modifier
    quick_death: int

    @property
    def needed(self) -> int:
        return HITS_AT - self.net.total - self.foe_ac

    def hits(self, natural: int) -> bool:
        return reaches(natural, 1, ATTACK_DIE, self.needed)

    @property
    def odds(self) -> Odds:
        return odds(1, ATTACK_DIE, self.needed)

    @property
    def damage_odds(self) -> tuple[Chance, ...]:
        chances, times = damage_odds(self.throw, self.damage_bonus.value), self.quick_death or 1
        return tuple(chance._replace(damage=chance.damage * times) for chance in chances)

    def kills(self, foe_hd: int) -> bool:
        return foe_hd <= self.quick_death

    def roll(self, dice: Dice, *, veiled: bool = False) -> Roll:
        """Against a `veiled` foe, the working leaves out the AC."""
        label = f"{self.name} ({self.weapon})"
        (natural,) = dice.roll(1, ATTACK_DIE, label)
        total, hit = natural + self.net.total + self.foe_ac, self.hits(natural)
        sums = f"{added(self.net.total)}{added(self.foe_ac, 'AC')} = {number(total)}"
        overruled = f", a natural {natural}" if hit != (total >= HITS_AT) else ""
        working = f"{sums} against {HITS_AT}{overruled}"
        if veiled:
            working = f"{added(self.net.total)} = {number(natural + self.net.total)}"
        return Roll(
            label=label,
            sides=ATTACK_DIE,
            faces=(natural,),
            working=working.lstrip(),
            outcome="Hit" if hit else "Miss",
            success=hit,
            terms=self.net.working,
            parts=self.net.parts,
        )

    def roll_damage(self, dice: Dice) -> tuple[int, Roll]:
        bonus, label = self.damage_bonus, f"Damage ({self.weapon})"
        dealt, roll = roll_damage(dice, self.throw, label, bonus.value, self.quick_death or 1)
        return dealt, roll.replace(terms=Net((bonus._replace(note=""),)).working)


def quick_death_trait(hero: Hero) -> Trait:
    """The best trait with that mark. Raises `Refusal` if there is none to use."""
    marked = [trait for trait in hero.traits if trait.quick_death and trait.positive >= 1]
    if not marked:
        raise Refusal("A sneak attack needs a trait of +1 or more that is marked Quick Death.")
    if hero.in_heavy_armour:
        raise Refusal("Quick Death is unavailable in heavy armour.")
    return max(marked, key=lambda trait: trait.positive)


def foe_faced(hero: Hero, hd: int, ac: int) -> Foe:
    """Blows add up while the hero keeps to a foe of the same HD and AC."""
    last = hero.foe
    return last if last and (last.hd, last.ac) == (hd, ac) else Foe(hd=hd, ac=ac, left=hd)


def _wound(hero: Hero, foe: Foe, damage: int) -> tuple[Hero, str]:
    left = foe.left - damage
    if left > 0:
        wounded = foe.replace(left=left) if left < foe.hd else None
        return hero.replace(foe=wounded), f"{damage} damage, {left} HD left"
    spare = f", with {-left} to spare" if left else ""
    return hero.replace(foe=None), f"{damage} damage: the foe is killed{spare}"


class AttackPlan(Picking, RollAction):
    """How the hero attacks, whoever the foe is."""

    main: Hand = Hand()
    off: Hand = Hand()
    two_weapons: bool = False
    sneak: bool = False
    damage_from: Literal["other", "attack"] = "other"

    def strikes(self, hero: Hero) -> tuple[Strike, ...]:
        killer = quick_death_trait(hero) if self.sneak else None
        hands = [("Attack", self.main, 0)]
        if self.two_weapons:
            first, second = penalties(hero.two_weapon_rank)
            hands = [("First attack", self.main, first), ("Second attack", self.off, second)]
            self._check_both_hands(hero)
        strikes = []
        for name, hand, penalty in hands:
            weapon, throw = hand.weapon(hero)
            picked = self._net(hero, hand, killer).plus(ONE_OFF, self.modifier)
            placed = [modifier for modifier in picked.counted if modifier.placed]
            bonus = placed[0 if self.damage_from == "attack" else -1]
            strike = Strike(
                name=name,
                weapon=weapon,
                throw=throw,
                net=picked.plus("two weapons", penalty),
                foe_ac=BASE_AC,
                damage_bonus=bonus._replace(value=max(0, bonus.value)),
                quick_death=killer.positive if killer else 0,
            )
            strikes.append(strike)
        return tuple(strikes)

    def idle_weapons(self, hero: Hero) -> tuple[Item, ...]:
        """The chosen weapons whose own condition does not count, since they are not in hand."""
        chosen = (self.main.item, self.off.item if self.two_weapons else None)
        return tuple(w for w in hero.weapons if w.id in chosen and w.effect and not w.in_use)

    def _check_both_hands(self, hero: Hero) -> None:
        for item in hero.weapons:
            if item.id == self.main.item == self.off.item and item.quantity < 2:
                raise Refusal(f"One {item.name} cannot be both weapons. Choose another, or a fist.")

    def _picks_for(self, hero: Hero, hand: Hand) -> list[Pick]:
        """A weapon's own condition counts in its attack, picked or not, and in no other."""
        weapons = {item.id for item in hero.weapons}
        picks = [p for p in self.all_picks(hero) if p.part not in weapons or p.part == hand.item]
        own = [Pick(part=held.id) for held in conditions_in_play(hero) if held.id == hand.item]
        return own + picks

    def _net(self, hero: Hero, hand: Hand, killer: Trait | None) -> Net:
        trait, value, _ = attack_bonus(hero)
        assert trait is not None

        def is_of(held: Trait, pick: Pick) -> bool:
            return pick.part == held.id and held.side_for(pick.side) == held.sides[0]

        own = next((pick for pick in self.picks if is_of(trait, pick)), Pick(part=trait.id))
        halved = value != trait.value(trait.sides[0])
        if own.half and not halved and value > 0:
            value, halved = value // 2, True
        notes = ["attack bonus", *["half"] * halved, *["flipped"] * own.flip]
        value = -value if own.flip else value
        first = Modifier(hero.short_name(trait), value, trait.id, ", ".join(notes), placed=True)
        others = [pick for pick in self._picks_for(hero, hand) if not is_of(trait, pick)]
        if killer and killer.id != trait.id:
            # It takes the one bonus place, and is not counted a second time.
            others = [pick.replace(bonus=False) for pick in others if not is_of(killer, pick)]
            others.append(Pick(part=killer.id, bonus=True))
        return net(hero, others, first_place=first)


class RollAttack(AttackPlan):
    """Attack once, or twice with `two_weapons`. A `sneak` attack uses Quick Death."""

    foe_ac: Score = BASE_AC
    foe_hd: HitDice = 1

    def strikes(self, hero: Hero) -> tuple[Strike, ...]:
        return tuple(strike._replace(foe_ac=self.foe_ac) for strike in super().strikes(hero))

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        rolls, damage, hit, slain = [], 0, False, False
        for strike in self.strikes(hero):
            rolls.append(attack := strike.roll(dice))
            hit = hit or bool(attack.success)
            if attack.success and strike.kills(self.foe_hd):
                slain = True
            elif attack.success:
                dealt, roll = strike.roll_damage(dice)
                rolls.append(roll)
                damage += dealt
        if slain:
            hero, result = hero.replace(foe=None), "Quick Death: the foe is killed outright"
        elif hit:
            hero, result = _wound(hero, foe_faced(hero, self.foe_hd, self.foe_ac), damage)
        else:
            result = "No hit"
        name = f"{'Sneak attack' if self.sneak else 'Attack'} on a foe of {self.foe_hd} HD"
        return Outcome(hero, self.summary(name), result, tuple(rolls))


class RollFray(RollAction):
    """Roll the Fray die, which needs no attack roll. `foe_ac` only tells one foe from another."""

    foe_ac: Score = BASE_AC
    foe_hd: HitDice = 1

    def throw(self, hero: Hero) -> Throw:
        """Raises `Refusal` if the Fray die cannot harm this foe."""
        sides = fray_die(hero)
        if sides is None:
            raise Refusal("Choose a Fray class first: tap Fray, at the head of the sheet.")
        if not fray_harms_any_foe(hero) and self.foe_hd > hero.level:
            raise Refusal(
                f"The Fray die harms only foes whose HD are at most the hero’s level, "
                f"which is {hero.level}."
            )
        return Throw.of(1, sides)

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        damage, roll = roll_damage(dice, self.throw(hero), "Fray die")
        hero, result = _wound(hero, foe_faced(hero, self.foe_hd, self.foe_ac), damage)
        return Outcome(
            hero, self.summary(f"Fray die on a foe of {self.foe_hd} HD"), result, (roll,)
        )


class FaceNewFoe(Action):
    """Forget the damage done to the last foe."""

    phase = "play"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        return Outcome(hero.replace(foe=None), "Turned to a new foe")
