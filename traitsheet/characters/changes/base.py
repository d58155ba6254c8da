"""The base of the changes that are not actions of the rules."""

from abc import abstractmethod
from typing import ClassVar

from pydantic import ConfigDict

from rules.actions import Action, Named, Outcome
from rules.dice import Dice, GivenDice, RandomDice
from rules.events import as_stored
from rules.hero import Hero
from rules.refusals import Refusal
from traitsheet.characters import rows, store
from traitsheet.characters.models import Character, Entry


class RecordChange(Named):
    """A change to what is stored about a hero, such as their notes or their history.

    A subclass's name, docstring and fields are its operation in the API.
    """

    model_config = ConfigDict(defer_build=True)
    # The operation's tag in the API.
    chapter: ClassVar[str] = "Outside the history"

    @classmethod
    def history_verb(cls) -> str:
        return cls.verb()

    @abstractmethod
    def carry_out(self, character: Character, key: str | None) -> Entry | None:
        """Change the locked character, and return the history entry if there is a new one."""


class RecordRoll(RecordChange):
    """A roll for the story on something stored, such as a table. Undo takes it back."""

    @abstractmethod
    def roll(self, character: Character, hero: Hero, dice: Dice) -> Outcome: ...

    def carry_out(
        self, character: Character, key: str | None, own_dice: GivenDice | None = None
    ) -> Entry:
        hero = rows.load(character)
        if not hero.in_play:
            raise Refusal("This hero is still a draft. Begin play first.")
        outcome = self.roll(character, hero, own_dice or RandomDice())
        if own_dice:
            own_dice.refuse_leftovers()
        entry = Entry(
            key=key,
            topic="story",
            verb=self.verb(),
            summary=outcome.summary,
            rolls=[roll.model_dump(mode="json") for roll in outcome.rolls],
            events=as_stored(outcome.events),
            own_dice=bool(own_dice and own_dice.any_used),
        )
        return store.commit_undoable(character, hero, hero, entry)


Change = Action | RecordChange
