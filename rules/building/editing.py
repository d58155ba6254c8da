"""Changes that are free at any time: wording, marks, order, the Fray die and house rules."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, TypeAdapter

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.values import LongLine, Part, PartId, Points, Prose, Value, number
from rules.building import idea_class
from rules.building.merging import edited_text
from rules.dice import Dice
from rules.hero import Hero
from rules.parts.fray import FRAY_DIE, FrayClass, FrayReach, FraySides
from rules.parts.house_rules import HouseRules, OracleYes, Preset, setting_name
from rules.parts.traits import Side, Trait
from rules.parts.xp_track import XP_FOR_LEVEL_TWO, XpTrack
from rules.refusals import Refusal
from rules.sheet.derived import fray_die, fray_reach
from rules.sheet.twins import refuse_twin

_LINE: TypeAdapter[str] = TypeAdapter(LongLine)


class EditText(Action):
    """Reword the hero, or the `part` with that id. `was` is the text that the edit began from."""

    field: Literal["name", "description", "source", "restriction", "note", "own_short_name"] = (
        "name"
    )
    part: PartId | None = None
    was: Prose = ""
    text: Prose = ""

    @property
    def field_edited(self) -> str:
        return f"{self.field}:{self.part}"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        owner: Value = hero if self.part is None else hero.part(self.part)
        words = self.field.removeprefix("own_").replace("_", " ")
        if self.field not in type(owner).model_fields:
            raise Refusal(f"There is no {words} to edit there.")
        text, was = self.text, self.was
        if self.field != "description":
            text = getattr(owner.model_validate(dict(owner) | {self.field: text}), self.field)
            was = _LINE.validate_python(was)
        one_line = self.field != "description"
        longest = limits.TRAIT_NOTE_LENGTH if self.field == "note" else None
        text = edited_text(
            getattr(owner, self.field), was, text, one_line=one_line, longest=longest
        )
        edited = owner.replace(**{self.field: text})
        if isinstance(edited, Hero):
            named = f"Named the hero “{text}”" if text else "Cleared the name"
            return Outcome(edited, named if self.field == "name" else "Edited the description")
        assert isinstance(edited, Part)
        refuse_twin(hero, edited)
        if isinstance(owner, Trait) and owner.kind == "archetype" and text != owner.name:
            hero = idea_class.after_rewording(hero, owner.name, text)
        noun = type(edited).__name__.lower()
        summary = f"Changed the {noun}’s {words} to “{text}”"
        if isinstance(edited, Trait) and self.field != "name":
            name = hero.short_name(edited.replace(own_short_name="") if words != "note" else edited)
            summary = f"Edited the {words} of {name}"
        if self.field == "description":
            # An item's notes are private, and the log can be shared.
            summary = f"Edited the notes on an {noun}"
        return Outcome(hero.put(edited), summary)


_MARK_NAMES = {"hp": "HP", "ac": "AC", "attack": "attack", "quick_death": "Quick Death"}


class MarkTrait(Action):
    """Mark a trait for HP, AC, attack or Quick Death, or take the mark off."""

    trait: PartId
    mark: Literal["hp", "ac", "attack", "quick_death"]
    on: bool = True
    side: Side | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        trait = hero.trait(self.trait)
        name = hero.short_name(trait)
        if self.mark in ("hp", "ac"):
            side = trait.side_for(self.side)
            trait = trait.replace(**{self.mark: side if self.on else None})
            name = f"the {side} side of {name}" if trait.is_split and self.on else name
        else:
            trait = trait.replace(**{self.mark: self.on})
        if self.mark == "attack" and self.on:
            hero = hero.replace(traits=tuple(held.replace(attack=False) for held in hero.traits))
        verb = "Marked" if self.on else "Unmarked"
        return Outcome(hero.put(trait), f"{verb} {name} for {_MARK_NAMES[self.mark]}")


class MoveTrait(Action):
    """Move a trait one place up or down the list. Archetypes stay at the top."""

    trait: PartId
    direction: Literal["up", "down"]

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        trait, regular = hero.trait(self.trait), list(hero.regular_traits)
        if trait.is_archetype:
            raise Refusal("Archetypes stay at the top.")
        place = regular.index(trait) + (-1 if self.direction == "up" else 1)
        if not 0 <= place < len(regular):
            return Outcome(hero, "")
        regular.remove(trait)
        regular.insert(place, trait)
        moved = hero.replace(traits=(*hero.archetypes, *regular))
        return Outcome(moved, f"Moved {hero.short_name(trait)} {self.direction}")


class ChooseFray(Action):
    """Choose the Fray class."""

    fray: FrayClass

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        summary = f"Chose the {self.fray}’s Fray die, d{FRAY_DIE[self.fray]}"
        if hero.own_fray_die:
            summary = f"Chose the Fray class {self.fray}, keeping the d{hero.own_fray_die}"
        return Outcome(hero.replace(fray=self.fray, fray_from_idea=False), summary)


class SetFrayDie(Action):
    """Set the Fray die or its reach apart from the class. A null gives it back to the class."""

    sides: FraySides | None = None
    reach: FrayReach | None = None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if not self.model_fields_set:
            raise Refusal("Give the Fray die’s sides, or its reach.")
        if "sides" in self.model_fields_set:
            hero = hero.replace(own_fray_die=self.sides)
        if "reach" in self.model_fields_set:
            hero = hero.replace(own_fray_reach=self.reach)
        die = f"d{sides}" if (sides := fray_die(hero)) else "that of the class"
        return Outcome(hero, f"Set the Fray die to {die}, against {fray_reach(hero)}")


def _none_if_blank(given: object) -> object:
    return None if isinstance(given, str) and not given.strip() else given


class ChangeHouseRules(Action):
    """Take a preset, or change single settings. Nothing already gained is counted again."""

    preset: Preset | None = None
    starting_points: Points | None = None
    cap: Points | None = None
    negative_allowance: Points | None = None
    attribute_points: Points | None = None
    abilities: Points | None = None
    attack_bonus: Literal["full", "half"] | None = None
    collapse_at: Literal[-4, -3] | None = None
    dc_after_failure: Literal["stays", "resets"] | None = None
    armour_encumbers: bool | None = None
    xp_track: Annotated[XpTrack | None, BeforeValidator(_none_if_blank)] = None
    oracle_yes: OracleYes | None = None

    @property
    def field_edited(self) -> str | None:
        return None if self.preset else ",".join(sorted(self.model_fields_set))

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        settings = self.model_dump(exclude_none=True, exclude={"preset"})
        if not settings and not self.preset:
            raise Refusal("Give the house rule a value, or choose a preset.")
        rules = hero.rules.with_preset(self.preset) if self.preset else hero.rules
        rules = HouseRules.model_validate(dict(rules) | settings)
        changes: list[str] = [self.preset] if self.preset else []
        changes += [_describe(setting, value) for setting, value in settings.items()]
        if hero.rules.xp_track == "usual" != rules.xp_track:
            hero = _without_stored_default(hero)
        return Outcome(hero.replace(rules=rules), f"Changed the house rules: {', '.join(changes)}")


def _without_stored_default(hero: Hero) -> Hero:
    """Earlier releases stored the usual XP for level 2 as if the player had set it."""
    for level in hero.levels[:1]:
        if (level.number, level.next_xp) == (1, XP_FOR_LEVEL_TWO):
            return hero.put(level.replace(next_xp=None))
    return hero


def _describe(setting: str, value: object) -> str:
    if isinstance(value, bool):
        value = "on" if value else "off"
    spoken = number(value) if isinstance(value, int) else value
    return f"{setting_name(setting)} {spoken}"
