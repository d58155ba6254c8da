"""net.js is the one rule that is written twice, so it is held to `rules` on random heroes."""

import itertools
import json
import random
from collections import Counter
from pathlib import Path
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from rules.dice import GivenDice
from rules.hero import Arrival, Condition, Hero
from rules.ideas.filling import random_hero
from rules.parts.house_rules import PRESETS, HouseRules
from rules.parts.tracks import Track
from rules.sheet.effects import conditions_in_play
from rules.sheet.encumbrance import SIZES, WEIGHTS
from rules.story.oracle import FACES, LIKELIHOODS, AskOracle
from traitsheet.sheet import tray
from traitsheet.sheet.roll_figures import roll_figures

NET = Path(__file__).parents[2] / "static/js/site/net.js"
HEROES = 2000
HOW = ("", "", "", "flip=true", "half=true", "bonus=true", "flip=true&half=true")
CHECKS = """async (cases) => {
  const { trialOf, oddsOf, rollOf } = await import("/net.js");
  return JSON.stringify(JSON.parse(cases).map(([figures, form, faces]) => {
    const trial = trialOf(figures, new URLSearchParams(form));
    const { net, problem, isRoutine } = trial;
    const leftOut = trial.leftOut.map((term) => [term.label, term.leftOut]);
    return { net, problem, isRoutine, leftOut, odds: oddsOf(trial), roll: rollOf(trial, faces) };
  }));
}"""
ANSWERS = """async ([figures, cases]) => {
  const { answerOf, oracleDice } = await import("/net.js");
  return cases.map(([step, faces]) => [oracleDice(figures, step), answerOf(figures, step, faces)]);
}"""


@pytest.fixture
def page(browser):
    """A page that has nothing but the module."""
    with browser.new_context() as context:
        context.route("**/*", lambda route: route.fulfill(content_type="text/html", body=""))
        context.route("**/net.js", lambda route: route.fulfill(path=NET))
        page = context.new_page()
        page.goto("http://127.0.0.1/")
        yield page


def any_hero(rng):
    hero = random_hero(rng.choice(list(PRESETS.values())), rng)
    conditions = tuple(
        Condition(
            id=hero.next_id + at,
            name=f"condition {at}",
            value=rng.randint(-3, 3),
            track=rng.choice([None, Track(kind="light")]),
        )
        for at in range(rng.randint(0, 5))
    )
    load = hero.load.replace(weight=rng.choice(list(WEIGHTS)), size=rng.choice([0, *SIZES]))
    return hero.replace(
        conditions=conditions,
        next_id=hero.next_id + len(conditions),
        load=rng.choice([hero.load, load]),
        arrival=rng.choice([None, Arrival(level=rng.randint(2, 10))]),
    )


def any_form(hero, rng):
    """As the tray sends it, where the rows stand in any order, and some pick has been lost."""
    rows = [(trait.id, side) for trait in hero.traits for side in trait.sides]
    rows += [(held.id, "positive") for held in conditions_in_play(hero)] + [(999, "positive")]
    fields = [("every_roll", "false"), ("mode", rng.choice(["check", "save"]))]
    for part, side in rng.sample(rows, rng.randint(0, len(rows))):
        name = f"picks.{2 * part + (side == 'negative')}.*"
        fields += [(name, f"part={part}&side={side}"), (name, rng.choice(HOW))]
    fields += [
        ("dc", rng.choice(["", " 13 ", "−2", "+9", "１５", *map(str, range(1, 25))])),
        ("modifier", rng.choice([0, rng.randint(-10, 10)])),
        ("purpose", rng.choice(["other", "other", "spotting", "stealth", "wandering"])),
    ]
    return urlencode(fields + rng.choice([[], [("movement", "true")]]))


def by_the_rules(hero, form, faces):
    check = tray.without_lost_picks(hero, tray.action_from(QueryDict(form)))
    trial = check.trial(hero)
    return {
        "net": trial.net.total,
        "problem": check.why_not(hero),
        "isRoutine": trial.net.is_routine,
        "leftOut": [[term.label, term.left_out] for term in trial.net.modifiers if term.left_out],
        "odds": {
            "bars": [{"ways": bar.ways, "wins": bar.succeeds} for bar in trial.odds.bars],
            "ways": trial.odds.ways,
            "outOf": trial.odds.out_of,
            "percent": trial.odds.percent,
        },
        "roll": as_in_the_browser(trial.roll(GivenDice(faces), trial.name)),
    }


def as_in_the_browser(roll):
    return roll.model_dump(mode="json", exclude={"parts", "mixed_sides"})


def test_checks_and_saves_come_out_as_the_rules_say(page):
    rng = random.Random(23)
    heroes = [any_hero(rng) for _ in range(HEROES)]
    rolls = [(hero, any_form(hero, rng), [rng.randint(1, 8) for _ in "ab"]) for hero in heroes]
    cases = [(roll_figures(hero), form, faces) for hero, form, faces in rolls]
    worked_out = json.loads(page.evaluate(CHECKS, json.dumps(cases)))
    for roll, result in zip(rolls, worked_out, strict=True):
        assert result == by_the_rules(*roll), roll[1]
    every_kind = (
        *("flipped", "half", "bonus trait)", "encumbered", "one-off", "level", "a natural"),
        *("positives count", "only one bonus", "brightest light", "cannot be done"),
    )
    met = Counter(kind for result in worked_out for kind in every_kind if kind in str(result))
    assert all(met[kind] >= 10 for kind in every_kind), met


@pytest.mark.parametrize("yes", FACES)
def test_the_oracle_gives_the_same_answer_on_every_throw(page, yes):
    hero = Hero(rules=HouseRules(oracle_yes=yes))
    cases = [
        (step, faces)
        for step, likelihood in LIKELIHOODS.items()
        for faces in itertools.product(range(1, 7), repeat=likelihood.dice)
    ]
    answers = page.evaluate(ANSWERS, json.loads(json.dumps([roll_figures(hero), cases])))
    for (step, faces), answer in zip(cases, answers, strict=True):
        (roll,) = AskOracle(likelihood=step).apply(hero, GivenDice(faces)).rolls
        assert answer == [[len(faces), 6], as_in_the_browser(roll)]
