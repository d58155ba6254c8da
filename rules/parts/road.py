"""What a hero remembers of the road, apart from conditions."""

from typing import Literal

from rules.base.values import Count, Line, Points, Score, Value
from rules.parts.picks import Picks
from rules.parts.tracks import Rising

WeightStep = Literal[0, -1, -2, -3, -4]
SizeStep = Literal[0, -2, -3, -4]


class Clock(Value):
    day: Count = 1
    turn: Count = 0


class Load(Value):
    weight: WeightStep = 0
    size: SizeStep = 0
    # The encumbrance comes picked for every roll.
    always: bool = False


class Area(Value):
    """Where the hero is foraging, and the attempts that are left in it."""

    name: Line = ""
    dc: Score
    attempts: Points


class Food(Rising):
    """`rations` is None until the hero first gets some. `picks` are for the ration save."""

    rations: Points | None = None
    price: Count = 1
    pack_animal: bool = False
    fed: bool = False
    area: Area | None = None
    forage_picks: Picks = ()
    forages_today: Points = 0
    # A forage has succeeded, and the player has yet to say what it gave.
    reward_due: bool = False
