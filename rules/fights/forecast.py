"""The chance that the last foe falls before the hero does.

What the hero does to the foes does not depend on the hero's HP. So the fight is followed from the
foes at full strength down to none, and each state of the foes carries the chances of the HP lost
on the way there. That is exact. Only where a mixed crowd has too many states with the same HD
left in all are the least likely of them joined to their neighbours.

Companions are never hurt in a fight that is forecast, so their attacks only lead from state to
state. Each is a stage of its own, which keeps the work in proportion to their number.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, reduce
from itertools import compress, product
from math import prod
from typing import NamedTuple

from rules.dice.damage import Chance, damage_odds
from rules.dice.odds import percent
from rules.dice.throws import Throw
from rules.fights.attacks import AttackPlan, Strike
from rules.fights.companions import companions_attacks, quarry
from rules.fights.foe_attacks import Threat
from rules.fights.losses import CERTAIN, Losses, fixed
from rules.fights.rounds import attack_path, fray_harms, fray_path
from rules.fights.thinning import Thinner
from rules.hero import Hero
from rules.parts.foes import Fight, FightFoe
from rules.refusals import Refusal
from rules.sheet.derived import fray_die

# The HD that each foe has left.
_State = bytes
_Chances = dict[_State, float]

# Of states with the same HD left in all.
_KEPT = 12
# Companions spread the harm over more states. Up to this many foes, there is time to keep more.
_SMALL_CROWD = 20
_NEGLIGIBLE = 1e-7
_MOST_HP = 4096
# In products of two lanes: a few seconds, which only absurd figures reach.
_MOST_WORK = 2e9
_WORK_OF_A_STEP = 1000
_TOO_LONG = "This fight is too long to forecast."


class _Effect(NamedTuple):
    """What a step does when aimed at one foe: each damage's chance, and who takes it in turn."""

    damage: list[tuple[int, float]]
    path: list[int]


def _on_a_hit(hit: float, chances: Iterable[Chance]) -> list[tuple[int, float]]:
    return [(0, 1 - hit), *((each.damage, hit * each.ways / each.out_of) for each in chances)]


class _Walk:
    """One forecast, with all that it has worked out so far."""

    def __init__(self, hero: Hero, fight: Fight, target: FightFoe) -> None:
        self.hero, self.fight, self.foes = hero, fight, fight.standing
        self.places = {foe.id: at for at, foe in enumerate(self.foes)}
        self.target = self.places[target.id]
        self.frays = [fray_harms(hero, foe) for foe in self.foes]
        self.frayed = list(compress(range(len(self.foes)), self.frays))
        self.losses = Losses(min(hero.hp, _MOST_HP))
        self.work = 0
        threats = {kind: self._threat(Threat.to(hero, kind)) for kind in fight.kinds}
        self.threats = list(dict.fromkeys(threats.values()))
        self.threat_of = [self.threats.index(threats[foe.kind]) for foe in self.foes]
        self.effects: dict[tuple[int, int], _Effect] = {}
        self.steps: dict[tuple[int, _State], _Chances] = {}
        self.aids = tuple(companions_attacks(hero))
        self.aid_damage = cache(self._aid_damage)
        self.onslaught = cache(self._onslaught)
        self.stay = cache(self._stay)

    def _threat(self, threat: Threat) -> int:
        hit = threat.odds.ways / threat.odds.out_of
        each = (self.losses.of(_on_a_hit(hit, damage_odds(throw))) for throw in threat.throws)
        return reduce(self.both, each)

    def both(self, first: int, second: int) -> int:
        self.spend(Losses.width(first) * Losses.width(second))
        return self.losses.both(first, second)

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > _MOST_WORK:
            raise Refusal(_TOO_LONG)

    def standing(self, state: _State) -> bytes:
        return bytes(compress(self.threat_of, state))

    def _onslaught(self, standing: bytes) -> int:
        """The HP lost to one turn of these foes."""
        if not standing:
            return CERTAIN
        return self.both(self.threats[standing[0]], self.onslaught(standing[1:]))

    def _stay(self, standing: bytes, no_change: float) -> int:
        """The HP lost to these foes before the hero next harms one."""
        losses = self.losses.repeated(self.onslaught(standing), no_change)
        self.spend(8 * Losses.width(losses) ** 2)
        return losses

    def _effect(self, strike: Strike | None, foe: FightFoe) -> _Effect:
        if strike is None:
            damage = _on_a_hit(1, damage_odds(Throw.of(1, fray_die(self.hero) or 0)))
            path = fray_path(self.hero, self.fight, foe)
        else:
            odds = strike._replace(foe_ac=foe.kind.ac).odds
            dealt = [Chance(foe.left, 1, 1)] if strike.kills(foe.kind.hd) else strike.damage_odds
            damage = _on_a_hit(odds.ways / odds.out_of, dealt)
            path = attack_path(self.fight, foe, strike)
        return _Effect([each for each in damage if each[1]], [self.places[f.id] for f in path])

    def _step(self, strike: Strike | None, state: _State) -> _Chances:
        """One strike, or with none the Fray die."""
        at = self.target if state[self.target] else len(state) - len(state.lstrip(b"\0"))
        if strike is None and at < len(state) and not self.frays[at]:
            at = next(compress(self.frayed, compress(state, self.frays)), len(state))
        if at == len(state):
            return {state: 1}
        if (key := (id(strike), at)) not in self.effects:
            self.effects[key] = self._effect(strike, self.foes[at])
        effect, after = self.effects[key], defaultdict[_State, float](float)
        for damage, chance in effect.damage:
            left = bytearray(state)
            for at in effect.path:
                if damage <= left[at]:
                    left[at] -= damage
                    break
                damage, left[at] = damage - left[at], 0
            after[bytes(left)] += chance
        return after

    def turn(self, strikes: tuple[Strike, ...], state: _State) -> _Chances:
        chances: _Chances = {state: 1}
        for strike in (*strikes, None) if self.frayed else strikes:
            after: _Chances = defaultdict(float)
            for before, chance in chances.items():
                if (step := self.steps.get(key := (id(strike), before))) is None:
                    step = self.steps[key] = self._step(strike, before)
                for reached, further in step.items():
                    after[reached] += chance * further
                self.spend(_WORK_OF_A_STEP * len(step))
            chances = after
        return chances

    def aim(self, state: _State) -> int:
        """Where the companions begin to look for a foe, in a round that opens in this state."""
        return self.target if self.aids and state[self.target] else 0

    def _aid_damage(self, stage: int, at: int) -> list[tuple[int, float]]:
        attack = self.aids[stage]
        odds = attack.odds(self.foes[at].kind.ac)
        return _on_a_hit(odds.ways / odds.out_of, damage_odds(attack.throw))

    def aid(self, stage: int, aim: int, state: _State) -> _Chances:
        """One attack of a companion. A foe must be standing."""
        at = len(state) - len(state[aim:].lstrip(b"\0") or state.lstrip(b"\0"))
        after: _Chances = defaultdict(float)
        for damage, chance in self.aid_damage(stage, at):
            after[state[:at] + bytes([max(0, state[at] - damage)]) + state[at + 1 :]] += chance
        self.spend(_WORK_OF_A_STEP * len(after))
        return after


class _Waiting:
    """The states still to be followed, each with the HP lost by then.

    They are kept by the HD left in all, the companions' attack that comes next, and where that
    is aimed. At the `last` stage, the foes' turn comes next.
    """

    def __init__(self, walk: _Walk, thinner: Thinner) -> None:
        self._losses, self._thinner, self.last = walk.losses, thinner, len(walk.aids)
        self._states: dict[tuple[int, int, int], dict[_State, int]] = {}
        self.won = 0

    def add(self, stage: int, aim: int, chances: _Chances, losses: int, scale: float = 1) -> None:
        aim = aim if stage < self.last else 0
        for state, likely in chances.items():
            share = losses * fixed(likely * scale)
            if total := sum(state):
                states = self._states.setdefault((total, stage, aim), {})
                states[state] = states.get(state, 0) + share
            else:
                self.won += share

    def take(self, total: int, stage: int, aim: int = 0) -> dict[_State, int]:
        products = self._states.pop((total, stage, aim), {})
        settled = ((state, self._losses.settled(sums)) for state, sums in products.items())
        return self._thinner.thinned({state: losses for state, losses in settled if losses})


def _fight_on(
    walk: _Walk, waiting: _Waiting, strikes: tuple[Strike, ...], state: _State, losses: int
) -> None:
    """From the foes' turn in this state, through any idle rounds, to the next harm done them."""
    aim = walk.aim(state)
    steps = [walk.turn(strikes, state), *(walk.aid(n, aim, state) for n in range(waiting.last))]
    idle = [step.pop(state, 0) for step in steps]
    if not any(steps):
        return
    no_change = prod(idle)
    losses = walk.both(losses, walk.stay(walk.standing(state), no_change))
    scale = 1 / (1 - no_change)
    for stage, step in enumerate(steps):
        waiting.add(stage, aim, step, losses, scale)
        scale *= idle[stage]


def _effort(hero: Hero, strikes: tuple[Strike, ...], foe: FightFoe) -> float:
    """Roughly, the rounds that one HD of this foe takes. The Fray die does half the work."""
    chances = (strike._replace(foe_ac=foe.kind.ac).odds for strike in strikes)
    return (0.5 if fray_harms(hero, foe) else 1) / sum(odds.ways / odds.out_of for odds in chances)


def forecast_percent(win: float) -> str:
    """A long fight is never quite certain."""
    return percent(max(1, min(9999, round(win * 10_000))), 10_000)


def forecast(
    hero: Hero, fight: Fight, plan: AttackPlan, target: int | None = None, kept: int = _KEPT
) -> float:
    """From 0 to 1, if every round is fought to this plan, with Quick Death in the first only.

    `kept` is about how many states are followed at a time. Raises `Refusal` if there is none.
    """
    first = fight.target(target)
    if hero.hp == 0 or first is None:
        return float(first is None)
    for foe in fight.standing:
        if companion := quarry(hero, foe):
            raise Refusal(f"There is no forecast while {foe.name} is set on {companion.name}.")
    opening, later = plan.strikes(hero), plan.replace(sneak=False).strikes(hero)
    walk = _Walk(hero, fight, first)
    start = bytes(foe.left for foe in walk.foes)
    tough = [not frays for frays in walk.frays]
    kept *= 3 if walk.aids and len(start) <= _SMALL_CROWD else 1
    thinner = Thinner(kept, tough, [_effort(hero, later, foe) for foe in walk.foes])
    waiting = _Waiting(walk, thinner)
    waiting.add(0, walk.aim(start), walk.turn(opening, start), CERTAIN)
    for total in range(sum(start), 0, -1):
        for stage, aim in product(range(waiting.last), {0, walk.target}):
            for state, losses in waiting.take(total, stage, aim).items():
                waiting.add(stage + 1, aim, walk.aid(stage, aim, state), losses)
        for state, losses in waiting.take(total, waiting.last).items():
            if Losses.chance(losses) >= _NEGLIGIBLE:
                _fight_on(walk, waiting, later, state, losses)
    win = Losses.chance(walk.losses.settled(waiting.won))
    if hero.hp > _MOST_HP and win < 0.995:
        raise Refusal(_TOO_LONG)
    return min(1, round(win, 4))
