"""Builders for the rules' tests. Heroes are made by actions, as a player makes them."""

import pytest

from rules.actions import perform
from rules.building.creation import AddTrait, BeginPlay
from rules.growth.advancement import LevelUp
from rules.growth.purchases import Spend
from rules.growth.story_changes import StoryChange
from rules.hero import Hero
from rules.parts.house_rules import PRESETS
from rules.refusals import Refusal


def do(hero, *actions):
    for action in actions:
        hero = perform(hero, action).hero
    return hero


def refusal(hero, action):
    """The message with which the action is refused."""
    with pytest.raises(Refusal) as refused:
        perform(hero, action)
    return str(refused.value)


def draft(*lines, archetype="wanderer 2", second=None, preset="standard", **settings):
    hero = Hero(name="Mira", rules=PRESETS[preset].replace(**settings))
    if archetype:
        hero = do(hero, AddTrait(line=archetype, kind="archetype"))
    if second:
        hero = do(hero, AddTrait(line=second, kind="second_archetype"))
    return do(hero, *(AddTrait(line=line) for line in lines))


def playing(*lines, **options):
    return do(draft(*lines, **options), BeginPlay())


def named(hero, name):
    (trait,) = (trait for trait in hero.traits if trait.name == name)
    return trait


def scores(hero):
    return {trait.name: trait.score for trait in hero.traits}


def on(hero, name, side="positive"):
    return Spend(trait=named(hero, name).id, side=side, reason="practice")


def new(name):
    return Spend(new=name, reason="a deed")


def levelled(hero, *points, **options):
    return do(hero, LevelUp(level=hero.level + 1, points=points, **options))


def story(hero, change, name, **options):
    """`name` is the trait to change, or the line of the one gained."""
    target = {"line": name} if change == "gain" else {"trait": named(hero, name).id}
    return do(hero, StoryChange(change=change, reason="fate", **target, **options))
