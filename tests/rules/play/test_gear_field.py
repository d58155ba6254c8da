import pytest

from rules.actions import perform
from rules.play.gear import AddItem
from rules.refusals import Refusal
from tests.rules.fights.fighters import veteran


def typed(line):
    archer = perform(veteran(), AddItem(line="20 arrows, 3 torches, 9 gp")).hero
    return archer, perform(archer, AddItem(line=line))


@pytest.mark.parametrize(
    "line", ["-5 gp", "−5gp", "gold: -5", "rope, -5 coins", "-5 sp", "-2 arrows", "-1 ration"]
)
def test_a_loss_is_refused_and_makes_no_condition(line):
    with pytest.raises(Refusal, match=r"Spend|a count"):
        typed(line)


@pytest.mark.parametrize(
    ("line", "rations"),
    [("3 rations", 3), ("a ration", 1), ("iron rations (7 days)", 7), ("2 days of rations", 2)],
)
def test_rations_reach_the_road(line, rations):
    before, outcome = typed(line)
    assert (outcome.hero.food.rations, outcome.hero.items) == (rations, before.items)
    assert "on the road" in outcome.detail


def test_rations_in_quotes_are_an_item():
    hero = typed('"rations" x3')[1].hero
    assert (hero.food.rations, hero.items[-1].quantity) == (None, 3)


@pytest.mark.parametrize(
    ("line", "counts"), [("1 arrow", [21, 3]), ("an Arrow", [21, 3]), ("torch x2", [20, 5])]
)
def test_one_of_a_thing_joins_its_row(line, counts):
    before, outcome = typed(line)
    assert len(outcome.hero.items) == len(before.items)
    assert [item.quantity for item in outcome.hero.items[-2:]] == counts


def test_coin_beside_an_item_is_told_of():
    before, outcome = typed("lantern, 10 gp")
    assert outcome.hero.coin == before.coin + 10
    assert "10 coin in the purse" in outcome.detail and "price" in outcome.detail
