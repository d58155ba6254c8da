from rules.actions import perform
from rules.base import limits
from rules.hero import Condition
from rules.play.conditions import AddCondition, MarkCondition, StepCondition, alarms
from rules.sheet.budget import budget, problems
from rules.sheet.derived import armour_class
from tests.rules.heroes import do, draft, playing, refusal


def test_conditions_are_outside_the_budget_and_the_cap():
    hero = do(draft(), AddCondition(line="blessed +9"), AddCondition(line="cursed -9"))
    assert (budget(hero), problems(hero)) == (budget(draft()), ())


def test_the_alarm_sounds_at_minus_five():
    hero = do(playing(), AddCondition(line="poisoned 4", negative=True))
    assert alarms(hero) == ()
    worse = perform(hero, StepCondition(condition=hero.conditions[0].id, by=-1))
    assert [condition.value for condition in alarms(worse.hero)] == [-5]
    assert "attribute reaching 0" in worse.detail


def test_marking_a_condition_moves_ac_but_never_hp():
    hero = do(playing(), AddCondition(line="mired -2"))
    hero = do(hero, MarkCondition(condition=hero.conditions[0].id))
    assert (armour_class(hero).total, hero.max_hp) == (11, 6)


def test_a_condition_that_is_gone_cannot_be_stepped():
    message = refusal(playing(), StepCondition(condition=9, by=1))
    assert message == "That condition is no longer on the sheet."


def test_the_number_of_conditions_has_a_limit():
    hero = playing()
    for _ in range(limits.CONDITIONS):
        hero = hero.add(Condition(id=0, name="damp"))
    assert "at most 100" in refusal(hero, AddCondition(line="cold -1"))


def test_a_condition_gained_twice_adds_up():
    hero = do(playing(), AddCondition(line="chilled -3"), AddCondition(line="Chilled -2"))
    assert [(condition.name, condition.value) for condition in alarms(hero)] == [("chilled", -5)]
    assert len(hero.conditions) == 1


def test_starving_typed_twice_without_a_sign_gets_worse():
    hero = do(playing(), AddCondition(line="starving 2"), AddCondition(line="Starving"))
    assert [condition.value for condition in hero.conditions] == [-3]


def test_a_line_that_only_marks_a_held_condition_says_so():
    hero = do(playing(), AddCondition(line="cold -1"))
    assert perform(hero, AddCondition(line="cold 0 [ac]")).summary == "Marked cold for AC"
