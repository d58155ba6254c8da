import pytest

from rules.building.creation import BeginPlay, SetArrival, TrainTwoWeapons
from rules.growth.advancement import ChangeXp, GoBackLevel, HpMark, LevelUp, SetNextXp
from rules.growth.purchases import Spend, SpendPoint
from rules.play.conditions import AddCondition
from rules.play.health import LoseHp
from rules.sheet.derived import attack_bonus
from tests.rules.heroes import do, draft, levelled, named, new, on, playing, refusal, scores, story

ALL_SPENT = {"starting_points": 0, "attribute_points": 0}


def spend(point):
    return SpendPoint(**dict(point))


def test_two_levels_three_purchases_and_a_loss_leave_archetype_five_and_bank_five():
    hero = playing("wiry +3", "quick +3", "sly +2", "blunt +2/-2", "vain -2", archetype="scout 3")
    hero = levelled(hero, on(hero, "sly"), new("rider"))
    hero = story(levelled(hero, on(hero, "rider")), "lose", "wiry")
    assert (hero.archetype.positive, hero.bank) == (5, 5)


def test_only_the_first_archetype_rises_free():
    hero = levelled(playing(second="sailor 1"))
    assert scores(hero) == {"wanderer": "+3", "sailor": "+1"}


def test_hp_is_counted_after_the_raises_and_then_fixed():
    hero = do(playing("wiry +2 [hp]"), LoseHp(amount=3))
    hero = levelled(hero, on(hero, "wiry"))
    assert (hero.hp, hero.max_hp) == (11, 14)
    assert story(hero, "lose", "wiry").max_hp == 14


def test_marks_can_be_revised_and_a_new_trait_counted():
    hero = playing("wiry +2 [hp]", "stout +3")
    marks = [
        HpMark(trait=named(hero, "wiry").id),
        HpMark(trait=named(hero, "stout").id, side="positive"),
    ]
    assert levelled(hero, new("dogged"), hp_marks=marks, hp_points=[0]).levels[-1].hp == 3 + 3 + 1


def test_a_mark_for_a_side_that_the_trait_lacks_falls_on_the_side_it_has():
    hero = playing("frail -1")
    mark = HpMark(trait=named(hero, "frail").id, side="positive")
    assert levelled(hero, hp_marks=[mark]).levels[-1].hp == 2


def test_a_condition_counts_for_hp_once_and_only_when_chosen():
    hero = do(playing(), AddCondition(line="blessed +2"))
    hero = levelled(levelled(hero, hp_conditions=[hero.conditions[0].id] * 2))
    assert [level.hp for level in hero.levels] == [6, 5, 3]


def test_the_preview_is_what_the_level_gives_and_needs_no_reasons():
    hero = playing("wiry +2 [hp]")
    unexplained = LevelUp(level=2, points=[on(hero, "wiry").replace(reason="")])
    assert unexplained.preview(hero).hero.traits == levelled(hero, on(hero, "wiry")).traits
    assert unexplained.preview(hero).hp.total == 6
    assert "needs a reason" in refusal(hero, unexplained)


def test_a_level_cannot_be_taken_twice():
    assert "at level 2, so the next is 3" in refusal(levelled(playing()), LevelUp(level=2))


def test_the_cap_holds_only_the_trait_being_bought():
    hero = story(playing("wiry +3", "sly +1"), "raise", "wiry", by=2)
    assert "cap of 3" in refusal(hero, spend(on(hero, "wiry")))
    assert scores(do(hero, spend(on(hero, "sly"))))["sly"] == "+2"


def test_an_archetype_can_be_bought_past_the_cap():
    hero = playing(second="sailor 3")
    assert scores(do(hero, spend(on(hero, "sailor"))))["sailor"] == "+4"


def test_a_point_moves_a_negative_toward_zero():
    hero = playing("vain -2", "blunt +3/-2")
    hero = levelled(hero, on(hero, "vain"), on(hero, "blunt", "negative"))
    assert (scores(hero)["vain"], scores(hero)["blunt"]) == ("−1", "+3/−1")


def test_a_point_meant_for_a_negative_side_never_lands_on_the_positive_one():
    hero = playing("blunt +2/-1")
    twice = LevelUp(level=2, points=[on(hero, "blunt", "negative")] * 2)
    assert "no negative side left" in refusal(hero, twice)


def test_two_points_can_go_on_one_new_trait():
    assert scores(levelled(playing(), new("rider"), new("Rider")))["rider"] == "+2"


def test_a_new_trait_keeps_the_attack_mark_that_was_typed():
    hero = levelled(playing("brawler +2 [attack]"), new("archer [attack]"))
    assert attack_bonus(hero).trait.name == "archer"


@pytest.mark.parametrize(
    ("point", "message"),
    [
        (Spend(reason="why not"), "Choose one thing"),
        (Spend(trait=1, two_weapons=True, reason="both"), "Choose one thing"),
        (Spend(trait=99, reason="gone"), "no longer on the sheet"),
        (Spend(trait=1), "needs a reason"),
        (new(""), "Give the new trait a name"),
        (new("rider +2"), "at +1, not +2"),
        (new("lame -1"), "a new negative is a story change"),
    ],
)
def test_a_point_that_cannot_be_spent_says_why(point, message):
    assert message in refusal(playing(), spend(point))


def test_no_more_points_are_spent_than_the_bank_holds():
    hero = playing(**ALL_SPENT)
    assert "no points to spend" in refusal(hero, spend(new("rider")))
    assert "no points to spend" in refusal(hero, LevelUp(level=2, points=[new("rider")] * 3))


def test_two_weapon_training_is_outside_the_cap_and_stops_at_rank_four():
    train = SpendPoint(two_weapons=True, reason="drill")
    hero = do(draft(), TrainTwoWeapons(by=3), BeginPlay(), train)
    assert hero.two_weapon_rank == 4
    assert "stops at rank 4" in refusal(hero, train)


def test_level_two_is_due_at_two_xp_and_the_player_can_set_the_next():
    hero = do(playing(), ChangeXp(amount=1))
    assert not hero.level_is_due
    hero = do(hero, ChangeXp(amount=1))
    assert hero.level_is_due
    hero = levelled(hero)
    assert (hero.xp, hero.next_xp, hero.level_is_due) == (2, 5, False)
    assert do(hero, SetNextXp(next_xp=4), ChangeXp(amount=2)).level_is_due


def test_xp_cannot_fall_below_zero():
    assert refusal(playing(), ChangeXp(amount=-1)) == "The XP cannot be below 0."


def test_there_is_no_going_back_past_the_level_at_which_play_began():
    hero = do(draft(), SetArrival(level=4), BeginPlay())
    assert "Play began at level 4" in refusal(hero, GoBackLevel(level=4))
    assert "at level 4, not 5" in refusal(hero, GoBackLevel(level=5))


def test_two_points_for_one_reason_are_told_once():
    hero = playing("sly +1")
    weir, toll = (Spend(trait=named(hero, "sly").id, reason=why) for why in ("weir", "toll"))
    assert LevelUp(level=2, points=[weir, weir]).preview(hero).raises[1:] == ("sly to +3 (weir)",)
    assert LevelUp(level=2, points=[weir, toll]).preview(hero).raises[1:] == (
        "sly to +2 (weir)",
        "sly to +3 (toll)",
    )
