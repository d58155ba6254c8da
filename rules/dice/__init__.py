"""Dice: where their results come from, how they are written, their odds and the damage table."""

from rules.dice.sources import CHECK_DICE, DIFFICULTIES, Dice, DiceNeeded, GivenDice, RandomDice

__all__ = ["CHECK_DICE", "DIFFICULTIES", "Dice", "DiceNeeded", "GivenDice", "RandomDice"]
