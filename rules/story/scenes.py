"""Scenes, the headings of a story."""

from rules.actions import Action, Outcome
from rules.base.values import Line
from rules.dice import Dice
from rules.hero import Hero


class NewScene(Action):
    """Begin a scene. Its `title` is a heading in the story."""

    phase = "play"
    topic = "story"
    title: Line = ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        return Outcome(hero, self.title or "A new scene")
