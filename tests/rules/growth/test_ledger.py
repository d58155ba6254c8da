from rules.building.editing import EditText
from rules.growth.advancement import GoBackLevel
from rules.growth.ledger import accounts, bank
from rules.growth.purchases import Spend
from rules.sheet.comparison import differences
from tests.rules.heroes import do, levelled, named, new, on, playing, story


def table(first, hero):
    return {account.name: account[1:] for account in accounts(first, hero)}


def seasoned():
    first = playing("wiry +2", "proud +2/-2", "rich +3", archetype="scout +3")
    hero = levelled(first, on(first, "wiry"), on(first, "proud", "negative"))
    hero = levelled(hero, new("swims"), Spend(two_weapons=True, reason="drill"), on(hero, "scout"))
    hero = story(story(hero, "gain", "lame -1"), "lose", "rich")
    return first, story(hero, "lower", "wiry")


def test_every_point_is_creation_bought_free_or_story():
    assert table(*seasoned()) == {
        "scout": (3, 1, 2, 0, False),
        "wiry": (2, 1, 0, -1, False),
        "proud": (2, 0, 0, 0, False),
        "proud (drawback)": (-2, 1, 0, 0, False),
        "swims": (0, 1, 0, 0, False),
        "lame": (0, 0, 0, -1, False),
        "rich": (3, 0, 0, -3, True),
        "two-weapon training": (0, 1, 0, 0, False),
    }


def test_the_kept_points_add_up():
    first, hero = seasoned()
    assert (first.bank, bank(hero).total) == (5, hero.bank)
    assert bank(hero).working == "kept at the start 5 + from levels 4 − spent 5"


def test_a_bought_trait_that_the_story_took_stays_in_the_ledger():
    first, hero = seasoned()
    assert table(first, story(hero, "lose", "swims"))["swims"] == (0, 1, 0, -1, True)


def test_a_level_given_up_leaves_the_ledger():
    first = playing(archetype="scout +3")
    assert table(first, do(levelled(first), GoBackLevel(level=2))) == {"scout": (3, 0, 0, 0, False)}


def test_a_copy_is_accounted_for_from_its_own_first_record():
    _, hero = seasoned()
    rows = table(hero, hero)
    assert (rows["scout"], rows["lame"]) == ((3, 1, 2, 0, False), (0, 0, 0, -1, False))


def test_a_comparison_follows_a_trait_through_its_rewording():
    first, hero = seasoned()
    hero = do(hero, EditText(part=named(hero, "wiry").id, was="wiry", text="lean"))
    found = differences(first, hero)
    assert {("lean", "wiry +2", "+2"), ("rich", "+3", ""), ("lame", "", "−1")} <= set(found)
    assert ("Level", "1", "3") in found
    assert differences(hero, hero) == []
