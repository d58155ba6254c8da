"""What `net.js` needs to know of a hero, to work out a check, a save or the oracle's answer."""

from typing import Any

from rules.base import limits
from rules.dice import CHECK_DICE, DIFFICULTIES
from rules.hero import Hero
from rules.sheet.derived import POSITIVE_PLACES
from rules.sheet.effects import LOAD_ID, conditions_in_play, is_light
from rules.sheet.net import HEAVY_LOAD, LIGHT_SIGN, SLOWEST_NET
from rules.story.oracle import ANSWERS, FACES, LIKELIHOODS


def roll_figures(hero: Hero) -> dict[str, Any]:
    return {
        "level": hero.level,
        "traits": [
            {
                "id": trait.id,
                "name": hero.short_name(trait),
                "sides": [(side, trait.value(side)) for side in trait.sides],
            }
            for trait in hero.traits
        ],
        "conditions": [
            {
                "id": held.id,
                "name": held.name,
                "value": held.value,
                "light": is_light(held),
                "scene": held.scene,
            }
            for held in conditions_in_play(hero)
        ],
        "dice": CHECK_DICE,
        "difficulties": DIFFICULTIES,
        "highestDc": limits.VALUE,
        "places": POSITIVE_PLACES,
        "lightSigns": LIGHT_SIGN,
        "load": {"id": LOAD_ID, "heavy": HEAVY_LOAD, "slowest": SLOWEST_NET},
        "oracle": {
            "answers": ANSWERS,
            "faces": FACES[hero.rules.oracle_yes],
            "likelihoods": {step: one.name for step, one in LIKELIHOODS.items()},
        },
    }
