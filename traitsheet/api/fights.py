"""A hero's fight, and its forecast."""

from django.http import QueryDict
from ninja import Router
from pydantic import Field

from rules.fights.fighting import FightRound
from rules.fights.forecast import forecast
from rules.fights.morale import morale_due
from rules.fights.shared import NO_FORECAST
from rules.parts.foes import FightFoe
from rules.refusals import Refusal
from traitsheet.api.answers import Answer
from traitsheet.api.core import HERO, TokenRequest
from traitsheet.characters import access
from traitsheet.sheet.context import SheetContext

router = Router(tags=["Fights"])
_ROUND = FightRound()


class ListedFoe(Answer):
    """One foe in a fight. In a party's, its figures are null until the referee reveals them."""

    id: int
    name: str
    state: str = Field(description="`unhurt`, `wounded`, `slain` or `fled`.")
    hd: int | None = None
    left: int | None = Field(None, description="The HD that it still has. At 0 it has fallen.")
    ac: int | None = None
    bonus: int | None = None
    attacks: list[str] | None = Field(None, description="The damage dice of each attack.")
    morale: int | None = None
    fled: bool
    set_on: int | None = Field(None, description="The companion that it attacks, if not the hero.")


class FightState(Answer):
    """With no fight, `round` is 0 and there are no foes."""

    id: str = Field("", description="Send it as a step's `fight`, to mean this one and no other.")
    round: int = Field(description="The round that comes next, from 1.")
    foes: list[ListedFoe]
    morale_due: list[int] = Field(description="A foe of each kind whose morale check is due.")


class FightOdds(Answer):
    """The forecast."""

    win: float = Field(description="The chance, from 0 to 1, of winning if fought to the end.")


def _listed(foe: FightFoe) -> ListedFoe:
    own = {"id": foe.id, "name": foe.name, "state": foe.state, "fled": foe.fled}
    own["set_on"] = foe.set_on
    figures = {} if foe.veiled else foe.kind.model_dump() | {"left": foe.left}
    return ListedFoe.model_validate(figures | own)


def _sheet(request: TokenRequest, hero_id: str) -> SheetContext:
    return SheetContext(request, access.owned(request, hero_id), QueryDict())


@router.get(f"{HERO}/fight", response=FightState)
def read_fight(request: TokenRequest, hero_id: str) -> FightState:
    """The foes that the hero faces, in order: their own, or else their party's."""
    sheet = _sheet(request, hero_id)
    if not (fight := sheet.fight):
        return FightState(round=0, foes=[], morale_due=[])
    due = [wavering.foe.id for wavering in morale_due(fight)] if sheet.hero.fight else []
    foes = list(map(_listed, fight.foes))
    return FightState(id=fight.id, round=fight.round, foes=foes, morale_due=due)


@router.post(f"{HERO}/odds/fight", response=FightOdds, tags=["Odds"])
def fight_odds(request: TokenRequest, hero_id: str, body: FightRound = _ROUND) -> FightOdds:
    """The chance of winning if every round is a `fight_round` with this body."""
    sheet = _sheet(request, hero_id)
    if not (hero := sheet.hero).fight and sheet.fight:
        raise Refusal(NO_FORECAST)
    return FightOdds(win=forecast(hero, body.fight_of(hero), body, body.target))
