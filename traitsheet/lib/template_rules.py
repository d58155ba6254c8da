"""All of the rules that a template may use, as in `game.armour_class(hero)`."""

from rules.base.limits import COMPANIONS, NAME_LENGTH, PASTED_BYTES
from rules.building.clauses import offered_clauses
from rules.building.review.standing import review_rows
from rules.dice import CHECK_DICE, DIFFICULTIES
from rules.dice.damage import damage_odds
from rules.fights.attacks import COMMON_DICE, UNARMED
from rules.fights.bestiary import BESTIARY
from rules.fights.companion_forms import figures_in, one_of_each, reading_of
from rules.fights.forecast import forecast_percent
from rules.fights.keeping_companions import EXAMPLE as COMPANION_EXAMPLE
from rules.fights.stat_lines import EXAMPLE as FOE_EXAMPLE
from rules.growth.advancement import POINTS_PER_LEVEL, XP_PER_SESSION
from rules.growth.ledger import bank as kept_points
from rules.growth.purchases import bought_name, ids_at_cap, is_lost, room_to_raise, why_not_raised
from rules.hero import MAX_TWO_WEAPON_RANK, Hero
from rules.ideas import ABILITIES as ABILITY_IDEAS
from rules.ideas import archetype_ideas, trait_ideas
from rules.parts.fray import FRAY_DIE, USUAL_FRAY_SIDES
from rules.parts.house_rules import COLLAPSE_CHOICES, PRESETS
from rules.parts.items import COMMON_GEAR
from rules.parts.road import Clock
from rules.parts.tracks import SEVERITIES
from rules.parts.traits import FREE_ARCHETYPE_POINTS, STATS
from rules.parts.two_weapons import penalties as two_weapon_penalties
from rules.parts.xp_track import xp_for
from rules.play.conditions import alarms as alarming_conditions
from rules.play.conditions import condition_range
from rules.play.last_saves import WAKING_HP, usual_save_picks
from rules.play.pools import loose_pools, pool_of, spent_pools
from rules.play.powers import power_cost, power_effect
from rules.play.recovery import (
    BANDAGE_HP,
    DEFIANCE_DICE,
    HP_AFTER_FAILURE,
    defiance,
    defiance_chance,
)
from rules.play.spells import is_caster, levels_offered, magic_pool, usual_cast
from rules.sheet.budget import briefs as problem_briefs
from rules.sheet.budget import budget, legal_presets, likely_archetypes, points_kept
from rules.sheet.budget import problems as draft_problems
from rules.sheet.comparison import differences
from rules.sheet.derived import (
    BASE_AC,
    POSITIVE_PLACES,
    armour_class,
    attack_bonus,
    class_bonus,
    fray_die,
    fray_reach,
    maximum_hp,
    starting_hp,
)
from rules.sheet.effects import LOAD_ID, conditions_in_play, is_light
from rules.sheet.encumbrance import SIZES, WEIGHTS, encumbrance
from rules.sheet.net import HEAVY_LOAD, SLOWEST_NET
from rules.sheet.pool_sizes import pool_captions, pool_name, pool_size
from rules.story.oracle import ANSWERS as ORACLE_ANSWERS
from rules.story.oracle import LIKELIHOODS
from rules.story.sessions import session_told
from rules.story.table_rolls import OUR_TABLES
from rules.travel.exposure import HAZARD_DC, has_felled, next_save
from rules.travel.exposure import WHEN as WHEN_DUE
from rules.travel.exposure import suffered as hazards_suffered
from rules.travel.exposure import warning as collapse_warning
from rules.travel.food import cost as ration_cost
from rules.travel.food import ration_save, starving
from rules.travel.foraging import AREA_DIE, ATTEMPTS_DIE, SWING_DIE, forage_check
from rules.travel.foraging import why_not as why_not_forage
from rules.travel.light import SOURCES as LIGHT_SOURCES
from rules.travel.light import light_check, weather_check
from rules.travel.repeated_rolls import remembered as remembered_pick

__all__ = [
    "ABILITY_IDEAS",
    "AREA_DIE",
    "ATTEMPTS_DIE",
    "BANDAGE_HP",
    "BASE_AC",
    "BESTIARY",
    "CHECK_DICE",
    "COLLAPSE_CHOICES",
    "COMMON_DICE",
    "COMMON_GEAR",
    "COMPANIONS",
    "COMPANION_EXAMPLE",
    "DEFIANCE_DICE",
    "DIFFICULTIES",
    "FOE_EXAMPLE",
    "FRAY_DIE",
    "FREE_ARCHETYPE_POINTS",
    "HAZARD_DC",
    "HEAVY_LOAD",
    "HP_AFTER_FAILURE",
    "LIGHT_SOURCES",
    "LIKELIHOODS",
    "LOAD_ID",
    "MAX_TWO_WEAPON_RANK",
    "NAME_LENGTH",
    "ORACLE_ANSWERS",
    "OUR_TABLES",
    "PASTED_BYTES",
    "POINTS_PER_LEVEL",
    "POSITIVE_PLACES",
    "PRESETS",
    "SEVERITIES",
    "SIZES",
    "SLOWEST_NET",
    "STATS",
    "SWING_DIE",
    "UNARMED",
    "USUAL_FRAY_SIDES",
    "WAKING_HP",
    "WEIGHTS",
    "WHEN_DUE",
    "XP_PER_SESSION",
    "Clock",
    "Hero",
    "alarming_conditions",
    "archetype_ideas",
    "armour_class",
    "attack_bonus",
    "bought_name",
    "budget",
    "class_bonus",
    "collapse_warning",
    "condition_range",
    "conditions_in_play",
    "damage_odds",
    "defiance",
    "defiance_chance",
    "differences",
    "draft_problems",
    "encumbrance",
    "figures_in",
    "forage_check",
    "forecast_percent",
    "fray_die",
    "fray_reach",
    "has_felled",
    "hazards_suffered",
    "ids_at_cap",
    "is_caster",
    "is_light",
    "is_lost",
    "kept_points",
    "legal_presets",
    "levels_offered",
    "light_check",
    "likely_archetypes",
    "loose_pools",
    "magic_pool",
    "maximum_hp",
    "next_save",
    "offered_clauses",
    "one_of_each",
    "points_kept",
    "pool_captions",
    "pool_name",
    "pool_of",
    "pool_size",
    "power_cost",
    "power_effect",
    "problem_briefs",
    "ration_cost",
    "ration_save",
    "reading_of",
    "remembered_pick",
    "review_rows",
    "room_to_raise",
    "session_told",
    "spent_pools",
    "starting_hp",
    "starving",
    "trait_ideas",
    "two_weapon_penalties",
    "usual_cast",
    "usual_save_picks",
    "weather_check",
    "why_not_forage",
    "why_not_raised",
    "xp_for",
]
