"""Conditions that apply to every roll, in the API and in the tray."""

import re

import pytest

from tests.web.api.programs import Program, make_token


@pytest.fixture
def bot(owner, sheet):
    sheet.do("add_condition", line="cursed -1 [every roll]")
    return Program(make_token(owner))


@pytest.mark.parametrize(("roll", "plain"), [("check", 0), ("save", 0), ("attack", 3)])
def test_odds_count_them_once_unless_told_not_to(bot, sheet, roll, plain):
    def total(**body):
        odds = bot.post(f"{sheet.url}odds/{roll}", body)
        return odds.get("strikes", [odds])[0]["net"]["total"] - plain

    cursed = {"part": sheet.hero.conditions[0].id}
    assert total() == total(picks=[cursed]) == total(picks=[cursed], every_roll=False) == -1
    assert total(every_roll=False) == 0
    assert total(picks=[cursed | {"flip": True}]) == 1


@pytest.mark.parametrize(
    "verb",
    ["roll_check", "roll_save", "roll_attack", "attack_foe", "fight_round", "roll_last_saves"],
)
@pytest.mark.parametrize(("body", "counts"), [({}, True), ({"every_roll": False}, False)])
def test_rolls_count_them_unless_told_not_to(bot, sheet, verb, body, counts):
    sheet.do("add_foes", line="ogre HD 40, AC 5")
    if verb == "roll_last_saves":
        sheet.do("cast", trait=sheet.hero.archetype.id, cost=50)
    roll = bot.post(f"{sheet.url}do/{verb}", body)["entry"]["rolls"][0]
    assert ("cursed −1" in roll["terms"]) == counts


@pytest.mark.usefixtures("bot")
def test_the_tray_counts_only_what_is_ticked(sheet):
    tray = re.search(r'id="tray".*?</form>', sheet.visitor.read(sheet.url), re.DOTALL)[0]
    hidden = dict(re.findall(r'type="hidden" name="(every_roll)" value="(\w+)"', tray))
    assert "− 1 =" not in sheet.do("roll", **hidden).text
    ticked = {"picks.0.part": sheet.hero.conditions[0].id}
    assert "− 1 =" in sheet.do("roll", **hidden, **ticked).text
