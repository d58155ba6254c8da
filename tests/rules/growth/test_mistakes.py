"""Correcting a purchase, and going back a level."""

from rules.growth.advancement import GoBackLevel
from rules.growth.purchases import CorrectPurchase, Spend
from rules.play.health import LoseHp
from tests.rules.heroes import do, levelled, new, on, playing, refusal, scores, story


def with_empty_bank():
    hero = playing("wiry +2 [hp]", "sly +1", "blunt +1/-1", starting_points=2, attribute_points=1)
    assert hero.bank == 0
    return hero


def correct(hero, place):
    return CorrectPurchase(purchase=hero.purchases[place].id)


def back(hero):
    return do(hero, GoBackLevel(level=hero.level))


def test_going_back_takes_only_that_levels_points_archetype_raise_and_hp():
    second = with_empty_bank()
    second = levelled(second, on(second, "sly"), new("rider"))
    third = levelled(second, on(second, "wiry"), new("swimmer"))
    hero = back(story(third, "gain", "lame -1"))
    assert scores(hero) == scores(second) | {"lame": "−1"}
    assert (hero.levels, hero.purchases) == (second.levels, second.purchases)
    assert (hero.hp, hero.bank) == (second.hp, 0)


def test_going_back_uses_kept_points_before_it_touches_a_purchase():
    hero = levelled(with_empty_bank(), Spend(), new("rider"))
    hero = back(levelled(hero, new("swimmer"), new("cook")))
    assert [(p.name, p.level) for p in hero.purchases] == [("rider", 2), ("swimmer", 2)]
    assert "cook" not in scores(hero)
    assert hero.bank == 0


def test_going_back_writes_off_a_point_that_the_story_took():
    second = levelled(with_empty_bank(), new("rider"), new("rider"))
    hero = back(story(levelled(second, new("cook"), new("cook")), "lose", "cook"))
    assert (scores(hero), hero.bank) == (scores(second), 0)


def test_going_back_leaves_what_the_story_added_to_a_bought_trait():
    hero = story(levelled(with_empty_bank(), new("rider"), new("rider")), "raise", "rider")
    assert scores(back(hero))["rider"] == "+1"


def test_going_back_stops_an_archetype_at_zero():
    hero = with_empty_bank()
    hero = story(levelled(hero, on(hero, "wanderer")), "lower", "wanderer", by=4)
    assert back(hero).archetype.positive == 0


def test_going_back_keeps_wounds_but_never_fells_the_hero():
    hero = levelled(playing())
    assert back(do(hero, LoseHp(amount=2))).hp == 4
    assert back(do(hero, LoseHp(amount=8))).hp == 1
    assert back(do(hero, LoseHp(amount=9))).hp == 0


def test_correcting_an_old_purchase_changes_nothing_else():
    hero = with_empty_bank()
    hero = levelled(hero, on(hero, "wiry"), on(hero, "sly"))
    hero = do(story(levelled(hero, new("rider")), "gain", "lame -1"), LoseHp(amount=4))
    corrected = do(hero, correct(hero, 0))
    assert scores(corrected) == scores(hero) | {"wiry": "+2"}
    assert (corrected.bank, corrected.purchases) == (hero.bank + 1, hero.purchases[1:])
    assert corrected.replace(traits=hero.traits, bank=hero.bank, purchases=hero.purchases) == hero


def test_a_purchase_is_corrected_once():
    hero = levelled(playing(), new("rider"))
    corrected = do(hero, correct(hero, 0))
    assert "rider" not in scores(corrected)
    assert "no longer on the sheet" in refusal(corrected, correct(hero, 0))


def test_correcting_brings_back_a_negative_side_that_was_bought_off():
    hero = with_empty_bank()
    hero = levelled(hero, on(hero, "blunt", "negative"))
    assert scores(hero)["blunt"] == "+1"
    assert scores(do(hero, correct(hero, 0)))["blunt"] == "+1/−1"


def test_correcting_gives_back_a_two_weapon_rank():
    hero = levelled(with_empty_bank(), Spend(two_weapons=True, reason="drill"))
    hero = do(hero, correct(hero, 0))
    assert (hero.two_weapon_rank, hero.bank) == (0, 2)


def test_a_trait_that_the_story_removed_gives_no_refund():
    hero = story(levelled(playing(), new("rider")), "lose", "rider")
    assert "no refunds" in refusal(hero, correct(hero, 0))


def test_a_side_that_the_story_removed_is_not_taken_from_the_other_side():
    hero = with_empty_bank()
    hero = story(levelled(hero, on(hero, "blunt")), "lower", "blunt", by=2)
    assert "no refunds" in refusal(hero, correct(hero, 0))
    assert scores(back(hero))["blunt"] == "0/−1"
