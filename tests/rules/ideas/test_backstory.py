import pytest

from rules.actions import perform
from rules.building.creation import FillIn
from rules.dice import GivenDice
from rules.hero import Hero


@pytest.mark.parametrize("seed", range(1, 20))
def test_a_backstory_can_be_left_out_and_asked_for_later(seed):
    bare = perform(Hero(), FillIn(backstory=False), GivenDice([seed])).hero
    assert bare.description == ""
    told = perform(bare, FillIn(), GivenDice([seed + 1]))
    assert told.detail == "Wrote a backstory."
    assert told.hero.replace(description="") == bare != told.hero


def test_the_outcome_lists_all_that_was_added():
    outcome = perform(Hero(), FillIn(), GivenDice([7]))
    hero = outcome.hero
    added = [hero.name, *map(hero.short_label, hero.traits), *(a.name for a in hero.abilities)]
    assert [name for name in (*added, hero.fray, "a backstory") if name not in outcome.detail] == []
