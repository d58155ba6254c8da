"""The roll tray: one form that stands for one of several rolls."""

from django.http import QueryDict

from rules.actions import Action
from rules.attacks import RollAttack, RollFray, Strike, foe_faced
from rules.catalogue import ACTIONS, parse_action
from rules.checks import RollCheck, RollDice, Trial
from rules.damage import Chance, damage_odds
from rules.hero import Foe, Hero
from rules.net import standing_picks, still_held
from rules.refusals import Refusal
from rules.throws import Throw, read_throw
from traitsheet.characters.forms import nested

_MODES = ("check", "save", "attack", "fray", "dice")


def _mode(form: QueryDict) -> str:
    return mode if (mode := form.get("mode", "")) in _MODES else _MODES[0]


def action_from(form: QueryDict) -> Action:
    """The form holds the fields of every mode, and the options of rows that are not picked."""
    verb = f"roll_{_mode(form)}"
    values = {name: v for name, v in nested(form).items() if name in ACTIONS[verb].model_fields}
    if isinstance(picks := values.get("picks"), list):
        values["picks"] = [pick for pick in picks if isinstance(pick, dict) and "part" in pick]
    return parse_action(verb, values)


class Tray:
    """What the unsent roll would come to. If it cannot be rolled, `problem` says why."""

    def __init__(self, hero: Hero, sent: str | None) -> None:
        form = QueryDict(sent)
        self.mode = _mode(form)
        self.problem = ""
        self.trial: Trial | None = None
        self.strikes: tuple[Strike, ...] = ()
        self.throw: Throw | None = None
        self.damage: tuple[Chance, ...] = ()
        self.foe: Foe | None = None
        try:
            # A page that has just opened has only what comes picked.
            self._work_out(
                hero, action_from(form) if sent else RollCheck(picks=standing_picks(hero))
            )
        except Refusal as refusal:
            self.problem = str(refusal)

    def _work_out(self, hero: Hero, action: Action) -> None:
        if isinstance(action, RollCheck | RollAttack):
            # The same answer is about to take the row of a lost part off the page.
            action = action.replace(picks=still_held(hero, action.picks))
        if isinstance(action, RollAttack | RollFray):
            self.foe = foe_faced(hero, action.foe_hd, action.foe_ac)
        match action:
            case RollCheck():
                self.trial, self.problem = action.trial(hero), action.why_not(hero)
            case RollAttack():
                self.strikes = action.strikes(hero)
            case RollFray():
                self.throw = action.throw(hero)
                self.damage = damage_odds(self.throw)
            case RollDice():
                self.throw = read_throw(action.dice)
