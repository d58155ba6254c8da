import pytest

from rules.actions import perform
from rules.catalogue import parse_action
from rules.notation import read_hero, write_hero
from rules.parts.xp_track import xp_for
from rules.refusals import Refusal
from tests.rules.heroes import levelled, playing


def after(hero, verb, **values):
    return perform(hero, parse_action(verb, values)).hero


def on_track(hero, track):
    return after(hero, "change_house_rules", xp_track=track)


@pytest.mark.parametrize(
    ("track", "totals"),
    [
        ("usual", [2, 5, 9, 14, 20]),
        ("2, 6, 12", [2, 6, 12, 18, 24]),
        ("3", [3, 6, 9, 12, 15]),
        ("none", [None] * 5),
    ],
)
def test_levels_two_to_six_are_due_by_the_track(track, totals):
    hero, seen = on_track(playing(), track), []
    for level in range(2, 7):
        seen.append(hero.next_xp)
        hero = after(hero, "level_up", level=level)
    assert seen == totals


def test_no_level_is_due_beyond_the_last():
    assert xp_for("usual", 100) is None
    assert on_track(playing(), "1").replace(xp=500).levels_due == 98


@pytest.mark.parametrize("typed", ["2 6 12", " 2,6 , 12, ", "2/6/12", "2, 6, 12…", [2, 6, 12]])
def test_a_list_is_read_as_people_type_it(typed):
    assert on_track(playing(), typed).rules.xp_track == "2, 6, 12"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("2, 6, 6", "must rise"),
        ("0, 3", "must rise"),
        ("2, -6", "whole numbers"),
        ("fast", "whole numbers"),
        ("1000000", "above 999,999"),
        (list(range(1, 100)), "past level 99"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(typed, why):
    with pytest.raises(Refusal, match=f"The XP track .*{why}"):
        on_track(playing(), typed)


def test_two_levels_can_be_due_and_one_given_up_is_due_again():
    hero = after(playing(), "change_xp", amount=5)
    assert hero.levels_due == 2
    hero = after(after(hero, "level_up", level=2), "level_up", level=3)
    assert (hero.levels_due, hero.next_xp) == (0, 9)
    assert after(hero, "go_back_level", level=3).levels_due == 1


@pytest.mark.parametrize("track", ["none", "3, 7"])
def test_a_players_threshold_stands_until_they_clear_it(track):
    hero = on_track(after(playing(), "level_up", level=2, next_xp=5), track)
    assert hero.next_xp == 5
    assert after(hero, "set_next_xp").next_xp == xp_for(track, 3)


def test_the_default_that_earlier_releases_stored_gives_way_to_a_track():
    hero = playing()
    assert on_track(hero.put(hero.levels[0].replace(next_xp=2)), "4, 8").next_xp == 4
    assert on_track(hero.put(hero.levels[0].replace(next_xp=3)), "4, 8").next_xp == 3


@pytest.mark.parametrize("track", ["none", "4", "100, 200, 300"])
def test_a_preset_and_the_text_keep_the_track_and_the_oracle(track):
    hero = after(playing(), "change_house_rules", xp_track=track, oracle_yes="even")
    assert hero.rules.preset == "standard"
    hero = after(hero, "change_house_rules", preset="flat")
    rules = hero.rules
    assert (rules.preset, rules.xp_track, rules.oracle_yes) == ("flat", track, "even")
    assert read_hero(write_hero(hero)).hero.rules == rules


def test_the_way_to_a_level_begins_where_the_last_was_due():
    first = playing()
    third = levelled(levelled(first))
    assert (first.level_xp, third.level_xp, third.next_xp) == (0, 5, 9)
    assert levelled(after(first, "set_next_xp", next_xp=4)).level_xp == 4
    assert after(third, "set_next_xp", next_xp=5).level_xp == 0
    assert on_track(third, "none").level_xp == 0


def test_a_blank_list_counts_as_not_given():
    with pytest.raises(Refusal, match="Give the house rule a value"):
        on_track(playing(), "")
