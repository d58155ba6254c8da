import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.hero import Pool
from rules.notation import read_items, read_pool, write_item, write_pool
from rules.parts.items import Effect, Item
from rules.refusals import Refusal


def read(line):
    return [(item.name, item.quantity, item.figures) for item in read_items(line).items]


@pytest.mark.parametrize(
    ("line", "name", "quantity"),
    [
        ("arrows x1,200", "arrows", 1200),
        ("1,200 arrows", "arrows", 1200),
        ("arrows × 1 200", "arrows", 1200),
        ("20 arrows", "arrows", 20),
        ("20x arrows", "arrows", 20),
        ("x20 arrows", "arrows", 20),
        ("arrows (20)", "arrows", 20),
        ("arrows [20]", "arrows", 20),
        ("arrows (x20)", "arrows", 20),
        ("arrows: 20", "arrows", 20),
        ("arrows, 20", "arrows", 20),
        ("arrows - 20", "arrows", 20),
        ("arrows 20", "arrows", 20),
        ("２０ arrows", "arrows", 20),
        ("Three torches", "torches", 3),
        ("a dozen iron spikes", "iron spikes", 12),
        ("2 flasks of oil", "flasks of oil", 2),
        ("2 50' ropes", "50' ropes", 2),
        ("50 ft rope x2", "50 ft rope", 2),
        ("3 garlic bulbs", "garlic bulbs", 3),
    ],
)
def test_counts(line, name, quantity):
    assert read(line) == [(name, quantity, "")]


@pytest.mark.parametrize(
    "line",
    [
        "50' rope",
        "50’ rope",
        "10 foot pole",
        "10-foot pole",
        "ten foot pole",
        "rope, 50 ft",
        "rope, hempen, 50 feet",
        "rope (50 ft)",
        "rope x 50 ft",
        "15 m rope",
        "1.5 kg flour",
        "7 days of rations",
        "100 gp gem",
        "2 man tent",
        "key to room 12",
        "lantern, hooded",
        "flint and steel",
        "pouch (chalk, string)",
        "10 x 10 tarp",
        "leather belt",
        "silver chain",
        "sword belt",
        "scroll of shield",
    ],
)
def test_one_plain_item_keeps_its_words(line):
    assert read(line) == [(line, 1, "")]


@pytest.mark.parametrize(
    ("line", "items"),
    [
        ("2 daggers d4", [("daggers", 2, "d4")]),
        ("sword d8, shield", [("sword", 1, "d8"), ("shield", 1, "AC 1 better")]),
        ("rope, torch, and flint", [("rope", 1, ""), ("torch", 1, ""), ("flint", 1, "")]),
        ("rope, 50 ft; 3 torches", [("rope, 50 ft", 1, ""), ("torches", 3, "")]),
        ("bow d6,200 arrows", [("bow", 1, "d6"), ("arrows", 200, "")]),
        ("- rope\r\n- chalk x2", [("rope", 1, ""), ("chalk", 2, "")]),
        ('"bell, book, candle"', [("bell, book, candle", 1, "")]),
        ("flaming sword (1d8+1d6 damage)", [("flaming sword", 1, "d8+d6")]),
        ("axe (1d8 slashing)", [("axe (slashing)", 1, "d8")]),
        ("potion of healing 2d4 + 2", [("potion of healing", 1, "2d4+2")]),
        ("sword & shield", [("sword", 1, "d8"), ("shield", 1, "AC 1 better")]),
        ("quiver and 20 arrows.", [("quiver", 1, ""), ("arrows", 20, "")]),
        ("axe of fire and ice", [("axe of fire and ice", 1, "d8")]),
        ("scale mail armor", [("scale mail armor", 1, "AC 6, medium")]),
        ("2 handed sword", [("2 handed sword", 1, "d10")]),
    ],
)
def test_lists_and_dice(line, items):
    assert read(line) == items


@pytest.mark.parametrize(
    ("line", "kind", "figures", "told"),
    [
        ("healing potion (2d4+2) x3", "item", "2d4+2", "no weapon"),
        ("frying pan d4", "weapon", "d4", "since it has dice"),
        ("longsword", "weapon", "d8", "usual dice"),
        ("Father’s Battle-Axe of Woe", "weapon", "d8", "usual dice"),
        ("two daggers", "weapon", "d4", "usual dice"),
        ("crossbow, light", "weapon", "d6", "usual dice"),
        ("chain shirt", "armour", "AC 5, medium", "usual AC"),
        ("studded leather", "armour", "AC 7, light", "usual AC"),
        ("Studded Leather Armor", "armour", "AC 7, light", "usual AC"),
        ("suit of plate", "armour", "AC 3, heavy", "usual AC"),
        ("buckler", "shield", "AC 1 better", "a shield"),
    ],
)
def test_a_guessed_kind_is_told(line, kind, figures, told):
    (item,), _, (remark,) = read_items(line)
    assert (item.kind, item.figures) == (kind, figures) and told in remark


def test_a_mark_settles_the_kind():
    (wand, toy), _, remarks = read_items("wand 3d6 [item], toy sword [item]")
    assert (wand.kind, wand.dice, toy.kind, toy.dice, remarks) == ("item", "3d6", "item", "", ())


def test_coin_is_no_item():
    items, coin, _ = read_items("rope, 1,500 gp, gold: 5")
    assert (len(items), coin) == (1, 1505)


def test_a_second_armour_is_packed_and_the_player_told():
    items, _, (remark,) = read_items("leather [worn], plate [worn]")
    assert [item.in_use for item in items] == [True, False] and "plate is packed" in remark


@pytest.mark.parametrize(
    ("line", "cause"),
    [("arrows x1.200", "1.2 or 1,200"), ("3d6 gp", "purse"), (" , ", "Type an item")],
)
def test_refusals(line, cause):
    with pytest.raises(Refusal, match=cause):
        read_items(line)


@pytest.mark.parametrize(
    ("line", "name", "current", "maximum", "refills"),
    [
        ("Magic tokens: 9", "Magic tokens", 9, 9, True),
        ("9: Magic tokens", "Magic tokens", 9, 9, True),
        ("3 spells", "spells", 3, 3, True),
        ("luck (1 / 3)", "luck", 1, 3, True),
        ("luck – 1 of 3", "luck", 1, 3, True),
        ("mana 1,000", "mana", 1000, 1000, True),
        ("turn undead 3/day", "turn undead", 3, 3, True),
        ("wish 1 per year", "wish", 1, 1, False),
        ("charges 2/7 [no rest]", "charges", 2, 7, False),
    ],
)
def test_pools(line, name, current, maximum, refills):
    wanted = Pool(id=0, name=name, current=current, maximum=maximum, rest_refills=refills)
    assert read_pool(line).pool == wanted


def test_an_empty_pool_is_given_a_maximum_and_the_player_told():
    pool, remark = read_pool("0: Blood Tokens")
    assert (pool.name, pool.current, pool.maximum) == ("Blood Tokens", 0, 1)
    assert "taken as 1" in remark


WORDS = ["sword", "2", "d8", "+1", ",", "(", ")", "[ac]", '"', "“", "x3", "gp", "shield", "-", "|"]
WORDS += ["potion", "plate", "AC 5", "and", ":", "1/3", "[no rest]", "50'", "é", ";", "\\"]
names = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).flatmap(
    lambda words: st.sampled_from([" ".join(words), "".join(words)])
)


@given(
    st.builds(
        Item,
        id=st.just(0),
        name=names,
        kind=st.sampled_from(["item", "weapon", "armour", "shield"]),
        quantity=st.sampled_from([0, 1, 2, 1200]),
        in_use=st.booleans(),
        effect=st.none() | st.builds(Effect, ac=st.booleans(), always=st.booleans()),
        dice=st.sampled_from(["d8", "2d4-1", "d6x2", "(d8+1)x2", "3d6kl2-d4", "4dF", "-d4+d8"]),
        ac=st.integers(-3, 9),
        weight=st.sampled_from(["light", "medium", "heavy"]),
        accustomed=st.booleans(),
    ),
    st.booleans(),
)
def test_a_written_item_comes_back_whole(item, has_dice):
    item = (item if has_dice or item.kind == "weapon" else item.replace(dice="")).checked()
    assert read_items(write_item(item)) == ((item,), 0, ())


@given(names, st.integers(0, 2000), st.integers(1, 2000), st.booleans())
def test_a_written_pool_comes_back_whole(name, current, spent, refills):
    pool = Pool(id=0, name=name, current=current, maximum=current + spent, rest_refills=refills)
    assert read_pool(write_pool(pool)) == (pool, "")


@pytest.mark.parametrize("line", ["12 gold, 5 sp", "12 gp 5 sp"])
def test_small_change_does_not_swallow_the_coin_before_it(line):
    gear = read_items(line)
    assert (gear.coin, [item.name for item in gear.items]) == (12, ["5 sp"])


def test_a_slash_or_a_dot_parts_items():
    assert [name for name, _, _ in read("rope / flint · chalk (red / blue)")] == [
        "rope",
        "flint",
        "chalk (red / blue)",
    ]


def test_hand_axes_are_counted():
    assert read("two hand axes") == [("hand axes", 2, "d6")]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("2d6 arrows", "item"),
        ("1d4 flasks of oil", "item"),
        ("d6 claws", "weapon"),
        ("d4 daggers", "weapon"),
        ("arrows d6", "weapon"),
    ],
)
def test_dice_before_a_plural_are_a_count_to_roll(line, kind):
    gear = read_items(line)
    assert gear.items[0].kind == kind
    assert any("how many" in remark for remark in gear.remarks) == (kind == "item")


def test_a_number_after_a_short_name_is_a_count_and_the_guess_is_told():
    assert read("lantern oil 2") == [("lantern oil", 2, "")]
    assert "Took 2 for a count" in read_items("lantern oil 2").remarks[0]
    assert read('"key 12"') == [("key 12", 1, "")]


def test_a_length_of_chain_is_no_armour():
    assert read("chain, 10 ft") == [("chain, 10 ft", 1, "")]


@pytest.mark.parametrize(
    ("line", "meant", "told"),
    [
        ("bow + 20 arrows", [("bow", 1), ("arrows", 20)], False),
        ("12 spikes and a mirror", [("spikes", 12), ("a mirror", 1)], False),
        ("1. rope\n☐ ~20 arrows", [("rope", 1), ("arrows", 20)], False),
        ("100 paces of twine", [("100 paces of twine", 1)], False),
        ("3 knives (1d4 each)", [("knives", 3)], False),
        ("quiver of 20 arrows", [("quiver of 20 arrows", 1)], True),
        ("arrows 12/20", [("arrows 12/20", 1)], True),
        ("chain mail (AC 16)", [("chain mail", 1)], True),
    ],
)
def test_a_figure_is_used_or_pointed_out(line, meant, told):
    gear = read_items(line)
    assert [(item.name, item.quantity) for item in gear.items] == meant
    assert bool(gear.remarks) == told


@pytest.mark.parametrize("line", ["ring AC+1", "ring (+1 AC)", "ring, +1 to AC"])
def test_a_bonus_to_ac_is_not_an_armours_ac(line):
    (ring,) = read_items(line).items
    assert (ring.name, ring.kind, ring.effect.value, ring.effect.ac) == ("ring", "item", 1, True)


@pytest.mark.parametrize("line", ["luck 2 max 3", "luck: 2 (max 3)"])
def test_a_pools_maximum_may_follow_what_is_left(line):
    pool = read_pool(line).pool
    assert (pool.name, pool.current, pool.maximum) == ("luck", 2, 3)


@pytest.mark.parametrize(
    ("line", "name", "effect"),
    [
        ("sword -5 gp", "sword -5 gp", None),
        ("lamp -9 gold", "lamp -9 gold", None),
        ("+1 gold ring", "gold ring", 1),
    ],
)
def test_a_signed_price_is_no_condition(line, name, effect):
    (item,) = read_items(line).items
    assert (item.name, item.effect and item.effect.value) == (name, effect)
