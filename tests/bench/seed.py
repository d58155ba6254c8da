"""Fills a data folder with the heroes that the benchmark asks for. Django must be set up."""

from typing import NamedTuple

from django.db import transaction

from rules.catalogue import parse_action
from rules.notation import read_hero
from traitsheet.accounts.keys import issue_key
from traitsheet.accounts.models import Player
from traitsheet.characters import rows, store
from traitsheet.characters.changes.pipeline import apply_change
from traitsheet.characters.models import Character
from traitsheet.sharing.changes import Share, ShowOnLink

TRAITS = 15
ENTRIES = 200


class Seeded(NamedTuple):
    url: str
    link: str
    key: str
    # The ids of the traits, and of the conditions.
    traits: list[int]
    conditions: list[int]


def _text():
    values = ("+2 [hp, ac]", "+1", "+3 [ac]", "-1", "+2/-1", "+1", "-2 [hp]")
    lines = [f"knows the ferry trick number {n} {values[n % 7]}" for n in range(1, TRAITS)]
    lines += [f"Condition: {name} -1" for name in ("chilled", "wet", "footsore", "shaken")]
    head = "Name: Mara Voss\nLevel: 3\nHP: 500\nFray: thief\nArchetype: river smuggler +5"
    return "\n".join([head, *lines, "Ability: charm of safe passage"])


@transaction.atomic
def usual_hero(entries=ENTRIES, in_play=True):
    """Four conditions, a light, rations and a history, half of it rolls. The log is shared."""
    player = Player.objects.create(knows_of_key=True)
    character = store.create(player, read_hero(_text()).hero, "Read a pasted hero")
    hero = rows.load(character)
    picks = [{"part": trait.id} for trait in hero.traits[:3]]
    if in_play:
        steps = [("begin_play", {}), ("add_light", {}), ("find_rations", {"count": 3})]
        roll = ("roll_check", {"picks": picks})
        cycle = [roll, ("lose_hp", {"amount": 1}), roll, ("gain_hp", {"amount": 1})]
    else:
        steps, cycle = [], [("step_trait", {"trait": 2, "by": by}) for by in (1, -1)]
    steps += [cycle[n % len(cycle)] for n in range(entries - len(steps) - 1)]
    for number, (verb, values) in enumerate(steps):
        apply_change(character, parse_action(verb, values), key=f"seed-{number}")
    apply_change(character, Share())
    apply_change(character, ShowOnLink(extra="log"))
    return Seeded(
        f"/heroes/{character.id}/",
        f"/s/{character.share_token}/",
        issue_key(player),
        [trait.id for trait in hero.traits],
        [condition.id for condition in hero.conditions],
    )


def equipped_hero():
    """The usual hero, with a pool and a quiver."""
    hero = usual_hero()
    character = Character.objects.get(id=hero.url.split("/")[2])
    for verb, line in (("add_pool", "luck 5/9"), ("add_item", "arrows x20")):
        apply_change(character, parse_action(verb, {"line": line}))
    return hero
