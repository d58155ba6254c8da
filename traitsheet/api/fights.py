"""A hero's own fight, and its forecast."""

from ninja import Router
from pydantic import Field

from rules.fights.fighting import FightRound, fight_of
from rules.fights.forecast import forecast
from rules.fights.morale import morale_due
from rules.parts.foes import FightFoe
from traitsheet.api.answers import Answer
from traitsheet.api.core import HERO, TokenRequest
from traitsheet.characters import access, rows

router = Router(tags=["Fights"])
_ROUND = FightRound()


class ListedFoe(Answer):
    """One foe in a fight."""

    id: int
    name: str
    hd: int
    left: int = Field(description="The HD that it still has. At 0 it has fallen.")
    ac: int
    bonus: int
    attacks: list[str] = Field(description="The damage dice of each attack.")
    morale: int | None
    fled: bool


class FightState(Answer):
    """With no fight, `round` is 0 and there are no foes."""

    round: int = Field(description="The round that comes next, from 1.")
    foes: list[ListedFoe]
    morale_due: list[int] = Field(description="A foe of each kind whose morale check is due.")


class FightOdds(Answer):
    """The forecast."""

    win: float = Field(description="The chance, from 0 to 1, of winning if fought to the end.")


def _listed(foe: FightFoe) -> ListedFoe:
    own = {"id": foe.id, "name": foe.name, "left": foe.left, "fled": foe.fled}
    return ListedFoe.model_validate(foe.kind.model_dump() | own)


@router.get(f"{HERO}/fight", response=FightState)
def read_fight(request: TokenRequest, hero_id: str) -> FightState:
    """The foes that the hero faces, in the order in which they attack."""
    if not (fight := rows.load(access.owned(request, hero_id)).fight):
        return FightState(round=0, foes=[], morale_due=[])
    due = [wavering.foe.id for wavering in morale_due(fight)]
    return FightState(round=fight.round, foes=list(map(_listed, fight.foes)), morale_due=due)


@router.post(f"{HERO}/odds/fight", response=FightOdds, tags=["Odds"])
def fight_odds(request: TokenRequest, hero_id: str, body: FightRound = _ROUND) -> FightOdds:
    """The chance of winning if every round is a `fight_round` with this body."""
    hero = rows.load(access.owned(request, hero_id))
    return FightOdds(win=forecast(hero, fight_of(hero), body, body.target))
