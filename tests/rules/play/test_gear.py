import pytest

from rules.actions import perform
from rules.building.abilities import AddAbility, RestrictAbility
from rules.parts.items import COMMON_GEAR
from rules.play.gear import (
    AddItem,
    CountItem,
    DescribeItem,
    GainCoin,
    RemoveItem,
    SpendCoin,
    StepItem,
    UseItem,
    barred_by_armour,
)
from rules.sheet.derived import armour_class
from rules.sheet.effects import conditions_in_play
from tests.rules.heroes import do, playing, refusal


def carrying(*lines, traits=()):
    return do(playing(*traits), *(AddItem(line=line) for line in lines))


@pytest.mark.parametrize(
    ("line", "name", "kind", "figures", "quantity", "effect"),
    [
        ("10 foot pole", "10 foot pole", "item", "", 1, None),
        ("arrows x20", "arrows", "item", "", 20, None),
        ("3 × oil flask", "oil flask", "item", "", 3, None),
        ("leather belt", "leather belt", "item", "", 1, None),
        ("silver plate", "silver plate", "item", "", 1, None),
        ("Maul (2D6)", "Maul", "weapon", "2d6", 1, None),
        ("keen axe, d8+1", "keen axe", "weapon", "d8+1", 1, None),
        ("enchanted blade d8 +2", "enchanted blade", "weapon", "d8", 1, (2, False)),
        ("−1 cursed knife d4", "cursed knife", "weapon", "d4", 1, (-1, False)),
        ("dagger d6", "dagger", "weapon", "d6", 1, None),
        ("ring +1 [AC]", "ring", "item", "", 1, (1, True)),
        ("elven chainmail +1", "elven chainmail", "armour", "AC 5, medium", 1, (1, True)),
        ("scale coat AC 6, medium", "scale coat", "armour", "AC 6, medium", 1, None),
        ("plate AC -1", "plate", "armour", "AC −1, heavy", 1, None),
        ("oak shield", "oak shield", "shield", "AC 1 better", 1, None),
    ],
)
def test_typed_lines(line, name, kind, figures, quantity, effect):
    (item,) = carrying(line).items
    assert (item.name, item.kind, item.figures, item.quantity) == (name, kind, figures, quantity)
    assert (item.effect and (item.effect.value, item.effect.ac)) == effect


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("blade d8 + 2", "d8+2 to add to the damage die"),
        ("flail 11d6", "1 to 10 dice"),
        ("twig d1", "from 2 to"),
        ("sword d8 knife d4", "dice twice"),
        ("spiked coat d4 AC 6", "not both"),
        ("shield AC 8", "no AC of its own"),
        ("ring [ac]", "needs a value"),
        ("ring +100", "cannot be above 99"),
        ("d8", "name is needed"),
    ],
)
def test_bad_lines_name_the_cause(line, cause):
    assert cause in refusal(playing(), AddItem(line=line))


def test_each_common_item_is_read_from_its_name():
    hero = carrying(*(item.name for item in COMMON_GEAR))
    assert tuple(item.replace(id=0, in_use=False) for item in hero.items) == COMMON_GEAR


@pytest.mark.parametrize(
    ("line", "ac"), [("leather", 7), ("chain", 5), ("plate", 3), ("shield", 8)]
)
def test_common_armour(line, ac):
    assert armour_class(carrying(line)).total == ac


def test_armour_replaces_the_base_and_shows_its_terms():
    hero = carrying("leather", "shield", "ring +1 [ac]", traits=["quick +2 [ac]"])
    ac = armour_class(hero)
    assert (ac.total, ac.working) == (3, "leather 7 − shield 1 − quick 2 − ring 1")
    assert armour_class(do(hero, RemoveItem(item=hero.armour.id))).total == 5


def test_one_armour_and_one_shield_at_a_time():
    hero = carrying("leather", "plate", "shield", "buckler")
    _, plate, shield, buckler = hero.items
    assert [item.in_use for item in hero.items] == [True, False, True, False]
    hero = do(hero, UseItem(item=plate.id), UseItem(item=buckler.id))
    assert [item.in_use for item in hero.items] == [False, True, False, True]
    hero = do(hero, DescribeItem(item=plate.id, kind="shield"))
    assert (hero.armour, hero.shield.id, armour_class(hero).total) == (None, plate.id, 8)
    assert do(hero, UseItem(item=shield.id, on=False)) == hero


def test_heavy_armour_bars_abilities_while_it_is_worn():
    hero = do(carrying("chain", "plate", traits=["knives, quick death +2"]), AddAbility(name="hex"))
    hero = do(hero, RestrictAbility(ability=hero.abilities[0].id, no_heavy_armour=True))
    assert barred_by_armour(hero) == ()
    outcome = perform(hero, UseItem(item=hero.items[1].id))
    assert outcome.detail == "AC 5 → 3. Unavailable in heavy armour: hex, Quick Death"


def test_a_condition_lasts_while_its_item_is_in_use():
    hero = carrying("enchanted blade d8 +2")
    (blade,) = hero.items
    assert [(c.name, c.value) for c in conditions_in_play(hero)] == [("enchanted blade", 2)]
    for ending in (
        UseItem(item=blade.id, on=False),
        StepItem(item=blade.id, by=-1),
        DescribeItem(item=blade.id, kind="weapon", dice="d8"),
    ):
        assert conditions_in_play(do(hero, ending)) == ()


def test_plain_items_add_up_and_run_out():
    hero = carrying("oil x2", "Oil")
    (oil,) = hero.items
    hero = do(hero, StepItem(item=oil.id, by=-3))
    assert hero.items[0].quantity == 0
    assert "none left" in refusal(hero, StepItem(item=oil.id, by=-1))
    assert "none left" in refusal(hero, UseItem(item=oil.id))


def test_a_kind_needs_its_figures():
    hero = carrying("rope")
    assert "damage dice" in refusal(hero, DescribeItem(item=hero.items[0].id, kind="weapon"))
    assert "needs an AC" in refusal(hero, DescribeItem(item=hero.items[0].id, kind="armour"))


def test_the_purse_never_goes_into_debt():
    hero = do(playing(), GainCoin(amount=10), SpendCoin(amount=4))
    assert "holds 6 coin" in refusal(hero, SpendCoin(amount=7))
    assert do(hero, SpendCoin(amount=6)).coin == 0


def test_counting_an_item_changes_only_its_quantity():
    hero = carrying("enchanted blade d8 +2")
    (blade,) = hero.items
    assert do(hero, CountItem(item=blade.id, quantity=3)).items == (blade.replace(quantity=3),)


def test_an_item_counted_down_to_none_stays_listed_and_out_of_use():
    hero = carrying("oak shield")
    hero = do(hero, UseItem(item=hero.items[0].id, on=True))
    (shield,) = do(hero, CountItem(item=hero.items[0].id, quantity=0)).items
    assert (shield.quantity, shield.in_use) == (0, False)


def test_describing_an_item_leaves_its_quantity():
    hero = carrying("stakes x5")
    stakes = hero.items[0].id
    hero = do(hero, DescribeItem(item=stakes, kind="weapon", dice="d6", condition=1, always=True))
    (item,) = hero.items
    assert (item.quantity, item.figures, item.effect.value, item.effect.always) == (
        5,
        "d6",
        1,
        True,
    )
    (item,) = do(hero, DescribeItem(item=stakes)).items
    assert (item.quantity, item.kind, item.effect) == (5, "item", None)


def test_an_item_cannot_be_described_with_dice_that_are_none():
    hero = carrying("stakes x5")
    assert "Write dice as" in refusal(
        hero, DescribeItem(item=hero.items[0].id, kind="weapon", dice="banana")
    )
