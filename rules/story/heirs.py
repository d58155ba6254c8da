"""The end of a hero's story, and what passes to the hero who comes next."""

from rules.actions import Action, Outcome
from rules.base.values import Line, Value
from rules.dice import Dice
from rules.hero import Hero
from rules.parts.ending import Ending, Fate
from rules.parts.road import Food
from rules.refusals import Refusal


class EndStory(Action):
    """End the hero's story, or reword its end. Anyone who sees the sheet can read `how`."""

    phase = "play"
    fate: Fate = "died"
    how: Line = ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        ending = Ending(fate=self.fate, how=self.how)
        summary = "Reworded the story’s end" if hero.ending else "The story ended"
        return Outcome(hero.replace(ending=ending), summary, ending.words)


class ResumeStory(Action):
    """Take back the end of the hero's story, however long ago it came."""

    phase = "play"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if not hero.ending:
            raise Refusal(f"The story of {hero.title} has not ended.")
        return Outcome(hero.replace(ending=None), "The story goes on after all")


class Bequest(Value):
    """What passes on, besides the people and the open threads. Rations count as gear."""

    gear: bool = False
    coin: bool = False
    companions: bool = False


def successor(hero: Hero, bequest: Bequest) -> Hero:
    """An ordinary draft under the same house rules."""
    heir = Hero(rules=hero.rules, coin=hero.coin if bequest.coin else 0)
    if bequest.gear:
        food = Food(rations=hero.food.rations, pack_animal=hero.food.pack_animal)
        heir = heir.replace(food=food)
        for item in hero.items:
            # Being used to armour belongs to the one who wore it.
            heir = heir.add(item.replace(accustomed=False))
    if bequest.companions:
        for companion in hero.companions:
            heir = heir.add(companion)
    return heir
