"""The base of the changes that are not actions of the rules."""

from abc import abstractmethod
from typing import ClassVar

from pydantic import ConfigDict

from rules.actions import Action, Named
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


Change = Action | RecordChange
