"""Every action, by its name on the wire."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

from rules.actions import Action, by_verb
from rules.building import abilities, clauses, creation, editing, marks
from rules.fights import adding_foes, attacks, fighting, keeping_companions
from rules.growth import advancement, purchases, story_changes
from rules.play import checks, conditions, gear, health, last_saves, pools, powers, recovery, spells
from rules.refusals import Refusal, refusing_invalid
from rules.story import heirs, oracle, scenes, sessions, table_rolls
from rules.travel import clock, exposure, food, foraging, light, load, repeated_rolls

# The API reference lists each action under its chapter.
CHAPTERS: Mapping[str, tuple[type[Action], ...]] = {
    "Abilities": (abilities.AddAbility, abilities.RestrictAbility, abilities.RemoveAbility),
    "Advancement": (
        advancement.ChangeXp,
        advancement.SetNextXp,
        advancement.LevelUp,
        advancement.GoBackLevel,
    ),
    "Attacks": (attacks.RollAttack, attacks.RollFray, attacks.FaceNewFoe),
    "Checks": (checks.RollCheck, checks.RollSave, checks.RollDice),
    "Clock": (clock.NextTurn, clock.NextDay),
    "Companions": (
        keeping_companions.AddCompanion,
        keeping_companions.DescribeCompanion,
        keeping_companions.WoundCompanion,
        keeping_companions.HealCompanion,
        keeping_companions.KeepCompanionOut,
        keeping_companions.RemoveCompanion,
    ),
    "Conditions": (
        conditions.AddCondition,
        conditions.StepCondition,
        conditions.MarkCondition,
        conditions.ClearCondition,
    ),
    "Creation": (
        creation.AddTrait,
        creation.TakeIdea,
        clauses.TakeClause,
        clauses.KeepSentence,
        creation.StepTrait,
        creation.ReshapeTrait,
        creation.RemoveTrait,
        creation.TrainTwoWeapons,
        creation.FillIn,
        creation.SetArrival,
        creation.BeginPlay,
    ),
    "Editing": (
        editing.EditText,
        editing.MarkTrait,
        marks.SetMarks,
        editing.MoveTrait,
        editing.ChooseFray,
        editing.SetFrayDie,
        editing.ChangeHouseRules,
    ),
    "Exposure": (
        exposure.AddHazard,
        exposure.ChangeHazard,
        exposure.SaveAgainstHazard,
        exposure.Remedy,
        exposure.Recuperate,
    ),
    "Fights": (
        adding_foes.AddFoes,
        adding_foes.EnterFoes,
        fighting.FightRound,
        fighting.AttackFoe,
        fighting.FrayFoe,
        fighting.CompanionsAttack,
        fighting.SetFoeOn,
        fighting.FoesAttack,
        fighting.CheckMorale,
        fighting.EndFight,
        adding_foes.WoundFoe,
        adding_foes.HealFoe,
        adding_foes.RenameFoe,
        adding_foes.SendOffFoe,
        adding_foes.RemoveFoe,
    ),
    "Food": (
        food.BuyRations,
        food.FindRations,
        food.LoseRations,
        food.SetRationPrice,
        food.KeepPackAnimal,
        food.MarkFed,
        food.StopTrackingFood,
    ),
    "Foraging": (foraging.FindArea, foraging.Forage, foraging.TakeForage),
    "Gear": (
        gear.AddItem,
        gear.UseItem,
        gear.StepItem,
        gear.CountItem,
        gear.DescribeItem,
        gear.RollItem,
        gear.HealWithItem,
        gear.RemoveItem,
        gear.GainCoin,
        gear.SpendCoin,
    ),
    "Health": (health.LoseHp, health.GainHp, health.CorrectMaxHp),
    "Heirs": (heirs.EndStory, heirs.ResumeStory),
    "Light": (light.AddLight, light.ChangeLight, light.CheckLight, light.ShieldLight),
    "Load": (load.SetLoad, load.WeighLoad, load.MarkLoad),
    "Pools": (
        pools.AddPool,
        pools.AddGrowingPool,
        pools.CountUses,
        pools.SpendPool,
        pools.RefillPool,
        pools.DescribePool,
        pools.RemovePool,
    ),
    "Powers": (powers.AddPower, powers.ChangePower, powers.UsePower, powers.RemovePower),
    "Purchases": (purchases.SpendPoint, purchases.CorrectPurchase),
    "Recovery": (recovery.Bandage, recovery.Rest, recovery.DefyDeath, recovery.NewAdventure),
    "Sessions": (sessions.StartSession, sessions.EndSession, sessions.LogSession),
    "Solo play": (oracle.AskOracle, scenes.NewScene, table_rolls.RollTable),
    "Spells": (
        spells.Cast,
        last_saves.RollLastSaves,
        last_saves.GiveSuccess,
        spells.AddSpecialty,
        spells.RemoveSpecialty,
        spells.StopCasting,
    ),
    "Story": (story_changes.StoryChange, story_changes.TakeSecondArchetype),
    "Upkeep": (repeated_rolls.RememberPick,),
}

ACTIONS: Mapping[str, type[Action]] = by_verb(chain.from_iterable(CHAPTERS.values()))


def parse_action(verb: str, values: Mapping[str, Any]) -> Action:
    """The action of that name with those values. Raises `Refusal`."""
    if verb not in ACTIONS:
        raise Refusal(f"There is no action called “{verb[:40]}”.")
    with refusing_invalid():
        return ACTIONS[verb].model_validate(values)
