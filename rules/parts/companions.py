"""Those who travel with a hero. Each has a foe's figures, and wounds that outlast a fight."""

from typing import Self

from pydantic import model_validator

from rules.base.values import Part, Points
from rules.parts.foes import FoeKind


class Companion(Part):
    """`left` is the HD that it still has. One that is `kept_out` takes no part in fights."""

    kind: FoeKind
    left: Points
    kept_out: bool = False

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.left > self.kind.hd:
            raise ValueError("A companion cannot have more HD left than its full HD.")
        return self

    @property
    def name(self) -> str:
        return self.kind.name

    @property
    def stands(self) -> bool:
        return self.left > 0

    @property
    def fights(self) -> bool:
        return self.stands and not self.kept_out

    @property
    def is_hurt(self) -> bool:
        return self.left < self.kind.hd

    @property
    def figures(self) -> str:
        """A stat line without the name. When hurt, it begins as in `HD 1/2`."""
        figures = self.kind.figures
        return figures.replace("HD ", f"HD {self.left}/") if self.is_hurt else figures

    def with_left(self, left: int) -> Self:
        return self.replace(left=max(0, min(self.kind.hd, left)))
