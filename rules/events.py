"""What happened in an action, as data. The history keeps these beside its words."""

from typing import Literal

from rules.base.values import Value


class HpChanged(Value):
    kind: Literal["hp"] = "hp"
    before: int
    after: int


Event = HpChanged
