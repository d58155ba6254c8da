import pytest

from rules.building.editing import MarkTrait
from rules.parts.two_weapons import penalties
from rules.play.conditions import AddCondition, ClearCondition
from rules.sheet.derived import armour_class, attack_bonus, class_bonus, maximum_hp, starting_hp
from tests.rules.heroes import do, draft, levelled, named, playing


@pytest.mark.parametrize(
    ("lines", "first", "later"),
    [
        (("wiry +3 [hp]", "stout +2 [hp]", "dogged +1 [hp]", "frail -1 [hp]"), 10, 7),
        (("frail -3 [hp]", "sickly -3 [hp]"), 1, 1),
        (("wiry +3", "frail -2"), 6, 3),
    ],
)
def test_hp_counts_the_best_two_marked_positives_and_every_marked_negative(lines, first, later):
    hero = playing(*lines)
    assert hero.max_hp == first
    hero = levelled(levelled(hero))
    assert hero.max_hp == maximum_hp(hero).total == first + 2 * later


def test_ac_follows_marked_conditions_as_they_come_and_go():
    hero = playing("quick +3 [ac]", "wary +3 [ac]")
    assert armour_class(hero).total == 3
    hero = do(hero, AddCondition(line="mired -2 [ac]"), AddCondition(line="glum -1"))
    assert armour_class(hero).total == 5
    assert armour_class(hero).working == "9 − quick 3 − wary 3 + mired 2"
    assert armour_class(do(hero, ClearCondition(condition=hero.conditions[0].id))).total == 3


def test_a_helpful_condition_takes_neither_of_the_two_places():
    hero = do(playing("quick +3 [ac]", "wary +3 [ac]"), AddCondition(line="cover +2 [ac]"))
    assert armour_class(hero).total == 1


def test_a_split_trait_is_marked_on_its_positive_side_unless_the_player_says_otherwise():
    hero = draft("huge +2/-1")
    huge = named(hero, "huge").id
    hero = do(hero, MarkTrait(trait=huge, mark="hp"))
    hero = do(hero, MarkTrait(trait=huge, mark="ac", side="negative"))
    assert (starting_hp(hero).total, armour_class(hero).total) == (8, 10)


def test_the_working_says_when_the_floor_applies():
    hero = draft("frail -3 [hp]", "sickly -3 [hp]")
    assert starting_hp(hero).working == "6 − frail 3 − sickly 3, at least 1"


def test_the_better_archetype_is_the_class_bonus_and_the_attack_bonus():
    hero = draft(second="sailor 4")
    assert class_bonus(hero).value == attack_bonus(hero).value == 4
    assert attack_bonus(draft(archetype=None)).value == 0


def test_the_latest_earmarked_trait_is_the_attack_bonus():
    hero = draft("archer +1", "brawler +3", archetype="wanderer 5")
    for name, value in (("brawler", 3), ("archer", 1)):
        hero = do(hero, MarkTrait(trait=named(hero, name).id, mark="attack"))
        assert (attack_bonus(hero).value, class_bonus(hero).value) == (value, 5)


def test_half_an_attack_bonus_is_rounded_down():
    assert attack_bonus(draft(archetype="wanderer 5", attack_bonus="half")).value == 2


def test_each_two_weapon_rank_eases_both_penalties():
    assert [penalties(rank) for rank in range(5)] == [(-2, -4), (-1, -3), (0, -2), (0, -1), (0, 0)]
