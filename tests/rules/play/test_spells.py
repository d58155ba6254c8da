"""Spells, powers, debts and maximums that follow the hero."""

import pytest

from rules.actions import perform
from rules.dice import GivenDice
from rules.parts.picks import Pick
from rules.play.conditions import AddCondition
from rules.play.health import CorrectMaxHp, LoseHp
from rules.play.last_saves import GiveSuccess, RollLastSaves
from rules.play.pools import (
    AddGrowingPool,
    AddPool,
    DescribePool,
    RefillPool,
    RemovePool,
    SpendPool,
)
from rules.play.powers import AddPower, UsePower
from rules.play.recovery import Rest
from rules.play.spells import (
    AddSpecialty,
    Cast,
    RemoveSpecialty,
    StopCasting,
    is_caster,
    usual_cast,
)
from rules.sheet.net import net
from rules.sheet.pool_sizes import pool_size
from rules.story.sessions import EndSession, StartSession
from tests.rules.heroes import do, levelled, named, playing, refusal, story

MAGIC = 2


def caster(hp=40):
    hero = playing("magic +2", "blood +3", "wise +1", "frail -1")
    assert named(hero, "magic").id == MAGIC
    return do(hero, CorrectMaxHp(max_hp=hp))


def with_pool(line, **settings):
    hero = do(caster(), AddPool(line=line))
    return do(hero, DescribePool(pool=hero.pools[0].id, **settings)), hero.pools[0].id


@pytest.mark.parametrize(("level", "hp"), [(0, 1), (1, 1), (2, 3), (3, 5), (4, 15)])
def test_a_specialty_adds_to_the_trait_and_takes_one_off(level, hp):
    hero = do(caster(), AddSpecialty(line="healing 1"))
    assert do(hero, Cast(trait=MAGIC, level=level, specialty=hero.specialties[0].id)).hp == 40 - hp


@pytest.mark.parametrize(
    ("spell", "hp", "working"),
    [
        ({"level": 2, "outside_scope": True}, 8, "2 × level 2 = 4; × 2 outside its scope = 8"),
        ({"level": 4}, 32, "2 × level 4 = 8; × 4 for 2 levels above magic 2 = 32"),
        ({"level": 2, "cost": 0}, 0, "2 × level 2 = 4; overruled = 0"),
    ],
)
def test_the_cost_shows_its_arithmetic(spell, hp, working):
    outcome = perform(caster(), Cast(trait=MAGIC, **spell))
    assert outcome.hero.hp == 40 - hp
    assert outcome.detail.startswith(working)
    assert outcome.detail.splitlines()[0] == working


@pytest.mark.parametrize("may_owe", [False, True])
def test_the_pool_pays_first_and_each_point_short_costs_two_hp(may_owe):
    hero, _ = with_pool("mana 4", magic=True, may_owe=may_owe)
    hero = do(hero, Cast(trait=named(hero, "blood").id, level=3))
    assert (hero.pools[0].left, hero.hp) == (0, 36)


def test_a_maximum_of_level_times_a_trait_follows_both():
    hero = caster()
    hero = do(
        hero, AddGrowingPool(name="tokens", follows="level", traits=[named(hero, "blood").id])
    )
    hero = levelled(do(hero, SpendPool(pool=hero.pools[0].id, amount=2)))
    (pool,) = hero.pools
    assert (pool.current, pool.maximum, pool_size(hero, pool).working) == (
        4,
        6,
        "level 2 × blood 3",
    )
    assert story(hero, "lower", "blood").pools[0].maximum == 4
    assert [(p.left, p.maximum) for p in story(hero, "lose", "blood").pools] == [(0, 1)]
    assert levelled(do(hero, DescribePool(pool=pool.id, maximum=5))).pools[0].maximum == 5


def test_a_magic_pool_is_half_the_hp_with_the_best_two_and_the_negatives():
    hero = caster(hp=9)
    chosen = [trait.id for trait in hero.regular_traits]
    hero = do(hero, AddGrowingPool(name="mana", follows="magic", traits=chosen))
    assert pool_size(hero, hero.pools[0]) == (8, "half HP 4 + blood 3 + magic 2 − frail 1")
    assert perform(hero, CorrectMaxHp(max_hp=12)).detail == "Maximum of mana 8 → 10"


def test_any_amount_is_spent_or_regained_at_once():
    hero, pool = with_pool("tokens 9")
    hero = do(hero, SpendPool(pool=pool, amount=7))
    assert "only 2 left" in refusal(hero, SpendPool(pool=pool, amount=3))
    assert perform(hero, RefillPool(pool=pool, amount="d6"), GivenDice([5])).hero.pools[0].left == 7


def test_a_debt_is_paid_off_first():
    hero, pool = with_pool("favours 2", may_owe=True, rest_refills=True)
    hero = do(hero, SpendPool(pool=pool, amount=5))
    assert (hero.pools[0].current, hero.pools[0].debt) == (0, 3)
    assert "Pay off" in refusal(hero, DescribePool(pool=pool))
    assert do(hero, RefillPool(pool=pool, amount=4)).pools[0].left == 1
    assert do(hero, RefillPool(pool=pool)).pools[0].left == do(hero, Rest()).pools[0].left == 2


def test_a_power_counts_besides_its_trait_until_the_scene_ends():
    hero, pool = with_pool("tokens 5")
    hero = do(hero, AddPower(name="surge", pool=pool, cost=2, trait=MAGIC), StartSession())
    use = UsePower(power=hero.powers[0].id)
    hero = do(hero, use, AddCondition(line="cold -1"), AddCondition(line="hidden 1", scene=True))
    picks = [Pick(part=id_) for id_ in (MAGIC, named(hero, "blood").id, hero.conditions[0].id)]
    assert (net(hero, picks).total, hero.pools[0].left) == (7, 3)
    assert "in effect already" in refusal(hero, use)
    assert "outlasts the scene" in refusal(hero, AddCondition(line="cold -1", scene=True))
    ended = perform(hero, EndSession())
    assert [held.name for held in ended.hero.conditions] == ["cold"]
    assert ended.detail == "Ended with the scene: surge +2, hidden +1"
    assert do(hero, RemovePool(pool=pool)).powers == ()


def test_a_healing_power_reads_its_dice_on_the_table():
    hero, pool = with_pool("tokens 5")
    hero = do(hero, AddPower(name="mend", pool=pool, heals="2d6"))
    use = UsePower(power=hero.powers[0].id)
    assert "maximum" in refusal(hero, use)
    healed = perform(do(hero, LoseHp(amount=9)), use, GivenDice([6, 3])).hero
    assert (healed.hp, healed.pools[0].left) == (34, 4)


@pytest.mark.parametrize(
    ("faces", "to", "hp", "words"),
    [
        ((7, 7, 7, 7), None, 1, "better than meant, and the caster wakes later with 1 HP"),
        ((7, 6, 7, 6), None, 0, "goes wild, and the caster is dying"),
        ((7, 7, 7, 6), "spell", 0, "better than meant, and the caster is dying"),
        ((7, 6, 7, 7), "caster", 1, "goes wild, and the caster wakes later with 1 HP"),
    ],
)
def test_a_caster_who_spends_their_last_saves_twice(faces, to, hp, words):
    hero = do(caster(hp=5), Cast(trait=MAGIC, level=2, outside_scope=True))
    assert (hero.hp, hero.last_saves.dc) == (0, 17)
    assert "Roll the two" in refusal(hero, GiveSuccess(to="spell"))
    assert "Settle" in refusal(hero, Cast(trait=MAGIC))
    outcome = perform(hero, RollLastSaves(picks=[Pick(part=MAGIC)]), GivenDice(faces))
    if to:
        assert "are rolled" in refusal(outcome.hero, RollLastSaves())
        outcome = perform(outcome.hero, GiveSuccess(to=to))
    assert (outcome.hero.hp, outcome.hero.last_saves) == (hp, None)
    assert words in outcome.summary + outcome.detail


def test_the_choices_are_remembered_but_not_an_overruling():
    hero = do(caster(), AddSpecialty(line="healing 1"))
    cast = Cast(spell="Mend", trait=MAGIC, level=2, specialty=hero.specialties[0].id)
    hero = do(hero, cast.replace(cost=1))
    assert usual_cast(hero) == cast
    changed = story(do(hero, RemoveSpecialty(specialty=cast.specialty)), "lose", "magic")
    assert usual_cast(changed) == cast.replace(trait=hero.archetype.id, specialty=None)
    assert is_caster(hero) and not is_caster(do(hero, StopCasting()))
