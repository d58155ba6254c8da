"""What only the rulebook quotes of the rules, as in `rulebook.BASE_HP`."""

from rules.dice.damage import DAMAGE_TABLE
from rules.fights.attacks import ATTACK_DIE, HITS_AT
from rules.parts.foes import MORALE_DICE, USUAL_ATTACK
from rules.parts.items import COMMON_ARMOUR, SHIELD_BONUS
from rules.parts.road import Food
from rules.parts.xp_track import XP_FOR_LEVEL_TWO
from rules.play.checks import Trial
from rules.play.conditions import ALARM_AT
from rules.play.spells import (
    COST_PER_LEVEL,
    HP_PER_POINT,
    LAST_SAVES_DC,
    LEAST_COST,
    SPECIALTY_SAVES,
)
from rules.sheet.derived import BASE_HP, HP_PER_LEVEL
from rules.sheet.encumbrance import ARMOUR as ARMOUR_LOADS
from rules.sheet.encumbrance import PACK as PACK_LOAD
from rules.sheet.encumbrance import RATIONS_A_STEP, RATIONS_IN_A_PACK, RATIONS_THAT_WEIGH
from rules.sheet.net import Net
from rules.story.oracle import FACES as ORACLE_FACES
from rules.travel.exposure import STARVING_DC
from rules.travel.food import PACK_ANIMAL_DC, RATION_DC
from rules.travel.foraging import FORAGES_A_DAY, PREDATOR, WINDFALL, WINDFALL_RATIONS

__all__ = [
    "ALARM_AT",
    "ARMOUR_LOADS",
    "ATTACK_DIE",
    "BASE_HP",
    "COMMON_ARMOUR",
    "COST_PER_LEVEL",
    "DAMAGE_TABLE",
    "FORAGES_A_DAY",
    "HITS_AT",
    "HP_PER_LEVEL",
    "HP_PER_POINT",
    "LAST_SAVES_DC",
    "LEAST_COST",
    "MORALE_DICE",
    "ORACLE_FACES",
    "PACK_ANIMAL_DC",
    "PACK_LOAD",
    "PREDATOR",
    "RATIONS_A_STEP",
    "RATIONS_IN_A_PACK",
    "RATIONS_THAT_WEIGH",
    "RATION_DC",
    "SHIELD_BONUS",
    "SPECIALTY_SAVES",
    "STARVING_DC",
    "USUAL_ATTACK",
    "WINDFALL",
    "WINDFALL_RATIONS",
    "XP_FOR_LEVEL_TWO",
    "Food",
    "Net",
    "Trial",
]
