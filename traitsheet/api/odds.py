"""The exact chance of a roll that has not been made. Nothing is stored."""

from ninja import Router
from pydantic import Field

from rules.fights.attacks import RollAttack, Strike
from rules.hero import Hero
from rules.play.checks import RollCheck, RollSave
from rules.refusals import Refusal
from traitsheet.api.answers import Answer
from traitsheet.api.core import HERO, TokenRequest
from traitsheet.characters import access, rows

router = Router(tags=["Odds"])
_CHECK, _SAVE, _ATTACK = RollCheck(), RollSave(), RollAttack()


class NetTerm(Answer):
    """One thing that was picked or brought in."""

    label: str
    value: int
    part: int | None
    note: str
    left_out: str = Field(description="Why it does not count. Empty if it does.")


class RollNet(Answer):
    """What is added to the dice."""

    total: int
    working: str
    modifiers: list[NetTerm]


class DiceTotal(Answer):
    """One total of the dice, and how many ways it comes up."""

    natural: int
    ways: int
    succeeds: bool


class RollOdds(Answer):
    """The roll succeeds in `ways` of `out_of` equally likely cases."""

    ways: int
    out_of: int
    percent: str
    bars: list[DiceTotal]


class TrialOdds(Answer):
    """A check or a save, before it is rolled."""

    name: str
    dc: int
    net: RollNet
    level: int = Field(description="What a save adds. 0 for a check.")
    odds: RollOdds


class DamageOdds(Answer):
    """The chance that a hit does this much."""

    damage: int
    ways: int
    out_of: int
    percent: str


class StrikeOdds(Answer):
    """One attack, before it is rolled."""

    name: str
    weapon: str
    net: RollNet
    odds: RollOdds
    damage: list[DamageOdds]
    kills_outright: bool = Field(description="Whether Quick Death makes any hit a kill.")


class AttackOdds(Answer):
    """One strike, or two with two weapons."""

    strikes: list[StrikeOdds]


def _hero(request: TokenRequest, hero_id: str) -> Hero:
    return rows.load(access.owned(request, hero_id))


def _trial(hero: Hero, check: RollCheck) -> TrialOdds:
    if reason := check.why_not(hero):
        raise Refusal(reason)
    return TrialOdds.model_validate(check.trial(hero))


def _strike(strike: Strike, foe_hd: int) -> StrikeOdds:
    return StrikeOdds(
        name=strike.name,
        weapon=strike.weapon,
        net=RollNet.model_validate(strike.net),
        odds=RollOdds.model_validate(strike.odds),
        damage=[DamageOdds.model_validate(chance) for chance in strike.damage_odds],
        kills_outright=strike.kills(foe_hd),
    )


@router.post(f"{HERO}/odds/check", response=TrialOdds)
def check_odds(request: TokenRequest, hero_id: str, body: RollCheck = _CHECK) -> TrialOdds:
    """The chance that `roll_check` succeeds with this body."""
    return _trial(_hero(request, hero_id), body)


@router.post(f"{HERO}/odds/save", response=TrialOdds)
def save_odds(request: TokenRequest, hero_id: str, body: RollSave = _SAVE) -> TrialOdds:
    """The chance that `roll_save` succeeds with this body."""
    return _trial(_hero(request, hero_id), body)


@router.post(f"{HERO}/odds/attack", response=AttackOdds)
def attack_odds(request: TokenRequest, hero_id: str, body: RollAttack = _ATTACK) -> AttackOdds:
    """The chance that `roll_attack` hits with this body, and of each amount of damage."""
    strikes = body.strikes(_hero(request, hero_id))
    return AttackOdds(strikes=[_strike(strike, body.foe_hd) for strike in strikes])
