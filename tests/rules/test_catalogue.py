"""Actions as a form sends them: by name, with every value as text."""

import inspect

import pytest

from rules.actions import Action, by_verb
from rules.building.creation import SetArrival, StepTrait
from rules.building.editing import ChangeHouseRules, EditText, MarkTrait
from rules.catalogue import ACTIONS, parse_action
from rules.growth.advancement import HpMark, LevelUp, SetNextXp
from rules.growth.purchases import Spend
from rules.refusals import Refusal
from tests.rules.heroes import do, draft, playing
from tests.rules.test_package import MODULES


@pytest.mark.parametrize(
    ("values", "action"),
    [
        ({"collapse_at": "-3"}, ChangeHouseRules(collapse_at=-3)),
        ({"collapse_at": "−4"}, ChangeHouseRules(collapse_at=-4)),
        ({"armour_encumbers": "on", "cap": " 4 "}, ChangeHouseRules(armour_encumbers=True, cap=4)),
        ({"trait": "1", "by": "+1", "side": ""}, StepTrait(trait=1, by=1)),
        ({"trait": "1", "by": "−1"}, StepTrait(trait=1, by=-1)),
        ({"trait": "1", "mark": "hp", "on": "false"}, MarkTrait(trait=1, mark="hp", on=False)),
        ({"next_xp": ""}, SetNextXp()),
        ({"part": "", "text": "a − b"}, EditText(text="a − b")),
        (
            {"level": "2", "points": [{"trait": ""}], "hp_marks": [{"trait": "1", "side": ""}]},
            LevelUp(level=2, points=[Spend()], hp_marks=[HpMark(trait=1)]),
        ),
    ],
)
def test_text_from_a_form_is_read_as_the_value_it_stands_for(values, action):
    assert parse_action(action.verb(), values) == action


def test_emptying_one_box_of_an_arrival_leaves_the_others():
    hero = do(draft(), SetArrival(level=3, max_hp=20), parse_action("set_arrival", {"max_hp": ""}))
    assert (hero.arrival.level, hero.arrival.max_hp) == (3, None)


def test_an_empty_box_for_a_new_trait_does_not_spoil_another_choice():
    spend = parse_action("spend_point", {"trait": "1", "new": "", "reason": "practice"})
    assert do(playing(), spend).archetype.positive == 3


@pytest.mark.parametrize(
    ("verb", "values", "message"),
    [
        ("fly", {}, "There is no action called “fly”."),
        ("lose_hp", {}, "The amount is needed."),
        ("lose_hp", {"amount": ""}, "The amount is needed."),
        (
            "lose_hp",
            {"amount": "1.5"},
            "The amount must be a whole number, a sum or dice, such as 5+3 or 2d6.",
        ),
        ("lose_hp", {"amount": "0"}, "The amount cannot be below 1."),
        ("lose_hp", {"amount": "1", "luck": "1"}, "The luck is not a known field."),
        ("level_up", {"level": "100"}, "The level cannot be above 99."),
        ("change_house_rules", {"collapse_at": "-2"}, "The collapse at must be -4 or -3."),
    ],
)
def test_a_bad_value_is_refused_by_name(verb, values, message):
    with pytest.raises(Refusal) as refused:
        parse_action(verb, values)
    assert str(refused.value) == message


def test_every_action_of_any_module_is_in_the_catalogue():
    written = {
        member
        for module in MODULES
        for _, member in inspect.getmembers(module, inspect.isclass)
        if issubclass(member, Action) and not inspect.isabstract(member)
    }
    assert written == set(ACTIONS.values())


def test_a_second_action_with_the_same_verb_is_an_error():
    class LoseHp(Action):
        pass

    with pytest.raises(TypeError, match="both called lose_hp"):
        by_verb([*ACTIONS.values(), LoseHp])
