"""Scenes, the headings of a story."""

from rules.actions import Action, Outcome
from rules.base.values import Line
from rules.dice import Dice
from rules.hero import Hero
from rules.play.conditions import end_scene

UNTITLED = "A new scene"


class NewScene(Action):
    """Begin a scene, under a `title`. Conditions that last for the scene end."""

    phase = "play"
    topic = "story"
    title: Line = ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        hero, ended = end_scene(hero)
        return Outcome(hero, self.title or UNTITLED, ended)
