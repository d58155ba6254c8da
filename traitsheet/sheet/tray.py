"""The roll tray: one form that stands for one of several rolls."""

from typing import NamedTuple

from django.http import QueryDict

from rules.actions import Action
from rules.catalogue import ACTIONS, parse_action
from rules.dice.expressions import read_throw
from rules.dice.throws import Throw
from rules.fights import shared
from rules.fights.attacks import AttackPlan, RollAttack, RollFray, Strike
from rules.fights.companions import fighting
from rules.fights.fighting import FightRound
from rules.fights.rounds import fray_target, listed, refuse_unless_fighting
from rules.hero import Hero
from rules.parts.foes import Fight, FightFoe
from rules.parts.items import Item
from rules.play.checks import RollCheck, RollDice
from rules.play.last_saves import RollLastSaves
from rules.refusals import Refusal
from rules.sheet.derived import fray_die
from rules.sheet.net import Net, still_held
from traitsheet.lib.caches import MemoryCache
from traitsheet.live.forms import nested

_MODES = ("check", "save", "attack", "fray", "dice")
_WORKED_OUT_IN_THE_BROWSER = ("check", "save")
# The steps of a fight, whose buttons send their verb as the mode.
_STEPS = ("attack_foe", "fray_foe", "companions_attack")
# The form comes again, unchanged, with every tap on the page.
_forms: MemoryCache[str, tuple[str, Action | str]] = MemoryCache(megabytes=2)


def _mode(form: QueryDict) -> str:
    # A button may set the mode together with other values, under the name `*`.
    mode = QueryDict(form.get("*")).get("mode") or form.get("mode", "")
    return mode if mode in _MODES else _MODES[0]


def _verb(form: QueryDict) -> str:
    """An attack is a whole round if the page showed foes at the tap."""
    if form.get("mode") in _STEPS:
        return str(form["mode"])
    mode = _mode(form)
    return FightRound.verb() if mode == "attack" and "against" in form else f"roll_{mode}"


def round_from(form: QueryDict) -> FightRound:
    plan = action_from(form, FightRound.verb())
    assert isinstance(plan, FightRound)
    return plan


def action_from(form: QueryDict, verb: str = "") -> Action:
    """The form holds the fields of every mode, and the options of rows that are not picked."""
    verb = verb or _verb(form)
    values = {name: v for name, v in nested(form).items() if name in ACTIONS[verb].model_fields}
    if isinstance(picks := values.get("picks"), list):
        values["picks"] = [pick for pick in picks if isinstance(pick, dict) and "part" in pick]
    return parse_action(verb, values)


class Tray(NamedTuple):
    """What the unsent roll would come to. If it cannot be rolled, `problem` says why."""

    mode: str
    problem: str = ""
    strikes: tuple[Strike, ...] = ()
    throw: Throw | None = None
    # None for a veiled foe, against which the strikes have no known odds.
    foe_hd: int | None = 1
    # What follows the attack in a round.
    then: tuple[str, ...] = ()
    idle_weapons: tuple[Item, ...] = ()

    @property
    def net(self) -> Net | None:
        return self.strikes[0].net if self.strikes else None


def preview(hero: Hero, sent: str | None, fight: Fight | None = None) -> Tray:
    if not sent:
        return Tray(_MODES[0])
    mode, action = _forms.get(sent) or _forms.put(sent, _read(sent))
    if isinstance(action, str):
        return Tray(mode, action)
    return _preview_of(hero, mode, action, fight)


def without_lost_picks(hero: Hero, action: Action) -> Action:
    """A page may have queued a roll before it heard that a picked row had gone."""
    if not isinstance(action, RollCheck | AttackPlan | RollLastSaves):
        return action
    held = still_held(hero, action.picks)
    return action if held == action.picks else action.replace(picks=held)


def _preview_of(hero: Hero, mode: str, action: Action, fight: Fight | None) -> Tray:
    # The same answer is about to take the row of a lost part off the page.
    action = without_lost_picks(hero, action)
    try:
        if fight and isinstance(action, AttackPlan):
            return (_round if hero.fight else _shared_round)(hero, fight, action)
        return _work_out(hero, mode, action)
    except Refusal as refusal:
        return Tray(mode, str(refusal))


def _read(sent: str) -> tuple[str, Action | str]:
    """The mode, and the action to preview or else the words to show in its place."""
    form = QueryDict(sent)
    if (mode := _mode(form)) in _WORKED_OUT_IN_THE_BROWSER:
        return mode, ""
    try:
        return mode, action_from(form)
    except Refusal as refusal:
        return mode, str(refusal)


def _target(fight: Fight, plan: AttackPlan) -> FightFoe:
    chosen = plan.target if isinstance(plan, FightRound) else None
    return next((foe for foe in fight.standing if foe.id == chosen), fight.standing[0])


def _companions(hero: Hero) -> tuple[str, ...]:
    names = [companion.name for companion in fighting(hero)]
    return (listed(names, "companion"),) if names else ()


def _round(hero: Hero, fight: Fight, plan: AttackPlan) -> Tray:
    refuse_unless_fighting(hero, fight)
    foe = _target(fight, plan)
    fray = (f"Fray d{fray_die(hero)}",) if fray_target(hero, fight) else ()
    return Tray(
        "attack",
        strikes=tuple(strike._replace(foe_ac=foe.kind.ac) for strike in plan.strikes(hero)),
        foe_hd=foe.kind.hd,
        then=(*fray, *_companions(hero), "the foes"),
        idle_weapons=plan.idle_weapons(hero),
    )


def _shared_round(hero: Hero, fight: Fight, plan: AttackPlan) -> Tray:
    shared.refuse_unless_fighting(hero, fight)
    tray, foe = _round(hero, fight, plan), _target(fight, plan)
    may_fray = fray_target(hero, fight) or any(one.veiled for one in fight.standing)
    fray = (f"Fray d{fray_die(hero)}",) if fray_die(hero) and may_fray else ()
    tray = tray._replace(then=(*fray, *_companions(hero)))
    return tray._replace(strikes=plan.strikes(hero), foe_hd=None) if foe.veiled else tray


def _work_out(hero: Hero, mode: str, action: Action) -> Tray:
    match action:
        case AttackPlan():
            hd = action.foe_hd if isinstance(action, RollAttack) else 1
            idle = action.idle_weapons(hero)
            return Tray(mode, strikes=action.strikes(hero), foe_hd=hd, idle_weapons=idle)
        case RollFray():
            return Tray(mode, throw=action.throw(hero))
    assert isinstance(action, RollDice)
    return Tray(mode, throw=read_throw(action.dice))
