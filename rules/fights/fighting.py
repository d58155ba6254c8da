"""The actions of a hero's own fight: a round, its steps alone, morale and the end."""

from collections import Counter

from pydantic import Field

from rules.actions import Action, Outcome
from rules.base.values import Line, PartId, counted
from rules.dice import Dice
from rules.events import FightEnded
from rules.fights import rounds
from rules.fights.attacks import AttackPlan
from rules.fights.companions import fighting
from rules.fights.morale import check_morale
from rules.hero import Hero
from rules.parts.companions import Companion
from rules.parts.foes import Fight, called
from rules.play.checks import RollAction
from rules.play.health import hp_change
from rules.refusals import Refusal


def refuse_another_fight(meant: str, fight: Fight | None) -> None:
    """A tap can wait in a queue or an old tab while one fight gives way to the next."""
    if meant and (fight is None or fight.id != meant):
        why = "is not the one now under way" if fight else "is over"
        raise Refusal(f"That was meant for a fight that {why}, so nothing was done.")


class FightAction(Action):
    phase = "play"
    fight: Line = Field("", description="A fight's `id`. If given, any other fight is refused.")

    def fight_of(self, hero: Hero) -> Fight:
        refuse_another_fight(self.fight, hero.fight)
        if hero.fight is None:
            raise Refusal("There is no fight. Add foes first.")
        return hero.fight


def _outcome(before: Hero, exchange: rounds.Exchange, summary: str) -> Outcome:
    hero, fight = exchange.hero, exchange.fight
    notes = [hp_change(before, hero)] if hero.hp != before.hp else []
    for was, now in zip(before.companions, hero.companions, strict=True):
        if now.left != was.left:
            state = f"{was.left} → {now.left} HD" if now.stands else "is down"
            notes.append(f"{now.name} {state}")
    if hero.hp == 0:
        notes.append("The hero is down")
    elif not fight.standing:
        notes.append("No foe is left standing")
    return Outcome(hero.replace(fight=fight), summary, ". ".join(notes), exchange.rolls)


class FightRound(AttackPlan, FightAction):
    """Attack, roll the Fray die, have companions attack, and take the standing foes' attacks.

    The `target` is a foe's id. Without one, or once it is down, it is the first foe standing.
    """

    target: PartId | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        fight = self.fight_of(hero)
        exchange = rounds.whole_round(hero, fight, self, dice, self.target)
        return _outcome(hero, exchange, self.summary(f"Round {fight.round}"))


class AttackFoe(AttackPlan, FightAction):
    """Only the hero's attack, or both with `two_weapons`, on a foe in the fight."""

    target: PartId | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        fight = self.fight_of(hero)
        exchange = rounds.attack(hero, fight, self, dice, self.target)
        foe = fight.target(self.target)
        assert foe
        name = f"{'Sneak attack' if self.sneak else 'Attack'} on {foe.name}"
        return _outcome(hero, exchange, self.summary(name))


class FrayFoe(RollAction, FightAction):
    """Only the Fray die, on the `target` if it can be harmed, else on the first foe that can."""

    target: PartId | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        exchange = rounds.fray(hero, self.fight_of(hero), dice, self.target)
        return _outcome(hero, exchange, self.summary("Fray die"))


class CompanionsAttack(RollAction, FightAction):
    """Only the attacks of the companions who fight, on the `target` and then on the next foe."""

    target: PartId | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        exchange = rounds.companions_turn(hero, self.fight_of(hero), dice, self.target)
        return _outcome(hero, exchange, self.summary(self.title(hero)))

    def title(self, hero: Hero) -> str:
        names = [companion.name for companion in fighting(hero)]
        verb = "attack" if names[1:] else "attacks"
        return f"{rounds.listed(names, 'companion')} {verb}"


class SetFoeOn(FightAction):
    """Have one `foe` attack this `companion` from now on. With none, it turns to the hero."""

    foe: PartId
    companion: PartId | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        fight = self.fight_of(hero)
        if not (foe := fight.foe(self.foe)).stands:
            raise Refusal("A foe that has fallen or fled cannot attack.")
        whom = hero.title
        if self.companion is not None:
            companion = hero.companion(self.companion)
            whom = companion.name
            if not companion.fights:
                why = "kept out of the fight" if companion.stands else "down"
                raise Refusal(f"{whom} is {why}, so no foe can be set on them.")
        after = fight.put(foe.replace(set_on=self.companion))
        return Outcome(hero.replace(fight=after), f"{foe.name} turned on {whom}")


class FoesAttack(FightAction):
    """Only the attacks of every standing foe, or of one `foe`."""

    topic = "roll"
    foe: PartId | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        fight, only = self.fight_of(hero), None if self.foe is None else [self.foe]
        who = "The foes attack" if self.foe is None else f"{fight.foe(self.foe).name} attacks"
        return _outcome(hero, rounds.foes_turn(hero, fight, dice, only), who)


class CheckMorale(FightAction):
    """Roll morale for the kind of this `foe`, or else for the first kind whose check is due."""

    topic = "roll"
    foe: PartId | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        fight, roll = check_morale(self.fight_of(hero), dice, self.foe)
        return Outcome(hero.replace(fight=fight), roll.label, rolls=(roll,))


def ending(fight: Fight, hp: int) -> FightEnded:
    """How the fight ends for a hero who has this `hp` left."""
    return FightEnded(
        result="won" if not fight.standing else "undecided" if hp else "lost",
        foes=fight.roll_call,
        slain=called((foe for foe in fight.foes if foe.state == "slain"), with_counts=True),
        fled=called((foe for foe in fight.foes if foe.state == "fled"), with_counts=True),
    )


def _as_left(companion: Companion) -> str:
    state = f"{companion.left} of {companion.kind.hd} HD" if companion.stands else "down"
    return f"{companion.name} ({state})" if companion.is_hurt else companion.name


class EndFight(FightAction):
    """Put the foes away, and write one summary of the fight."""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        fight = self.fight_of(hero)
        ended = ending(fight, hero.hp)
        fates = Counter(
            "still standing" if foe.stands else "fled" if foe.left else "slain"
            for foe in fight.foes
        )
        foes = ", ".join(f"{count} {fate}" for fate, count in fates.items())
        # Single steps count no round.
        length = f"{counted(fight.rounds, 'round')}, " if fight.rounds else ""
        detail = f"{length}{fight.hp_lost} HP lost. {foes}"
        if beside := [_as_left(one) for one in hero.companions if one.id in fight.companions]:
            detail += f". With {', '.join(beside)}"
        return Outcome(hero.replace(fight=None), ended.words, detail, events=(ended,))
