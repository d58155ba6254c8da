"""Light, load, exposure and food, with scripted dice."""

import pytest

from rules.actions import perform
from rules.catalogue import parse_action
from rules.dice import GivenDice
from rules.parts.items import Item
from rules.parts.picks import Pick
from rules.play.conditions import alarms, called
from rules.refusals import Refusal
from rules.sheet.effects import LOAD_ID, conditions_in_play
from rules.sheet.encumbrance import encumbrance
from rules.sheet.net import net, standing_picks
from rules.travel.exposure import next_save, warning
from rules.travel.food import ration_save, starving
from rules.travel.light import light_check, weather_check
from tests.rules.heroes import named, playing, story

PASS, FAIL = (8, 7), (1, 2)


class Trip:
    """`trip.next_day(3, 4)` does that action with exactly those dice."""

    def __init__(self, coin=0, **house):
        self.hero = playing("hardy +2", "eyes +3", "wiry +2", "sly +3", "odd +1", **house)
        self.hero = self.hero.replace(coin=coin)

    def __getattr__(self, verb):
        def act(*faces, **values):
            dice = GivenDice(faces)
            outcome = perform(self.hero, parse_action(verb, values), dice)
            dice.refuse_leftovers()
            self.hero = outcome.hero
            return outcome

        return act

    def __getitem__(self, name):
        return called(self.hero, name)

    @property
    def hardy(self):
        return named(self.hero, "hardy").id


def lit(**house):
    trip = Trip(**house)
    trip.add_light()
    return trip


def torch(trip):
    return trip["torch"].value, light_check(trip["torch"]).dc


def test_a_torch_holds_dims_and_goes_out():
    trip = lit()
    assert trip.next_turn(4, 5).detail == "The torch holds at +1 (next DC 11)."
    assert torch(trip) == (1, 11)
    trip.next_turn(5, 5)
    assert torch(trip) == (0, 11)
    assert trip.next_turn(5, 5).detail == "The torch goes out."
    assert trip.hero.conditions == ()


def test_a_renamed_torch_keeps_its_dc():
    trip = lit()
    trip.next_turn(*PASS)
    trip.next_turn(*PASS)
    trip.edit_text(part=trip["torch"].id, was="torch", text="brand")
    assert light_check(trip["brand"]).dc == 13


def test_a_light_check_stops_at_heroic_and_can_reset_to_the_chosen_dc():
    trip = lit(dc_after_failure="resets")
    trip.change_light(condition=trip["torch"].id, dc=13)
    for _ in range(4):
        trip.next_turn(8, 8)
    assert torch(trip) == (1, 17)
    trip.next_turn(*FAIL)
    assert torch(trip) == (0, 13)


def test_the_brightest_light_and_darkness_count_and_only_flames_burn():
    trip = lit()
    trip.add_light()
    trip.add_light(source="spell", level=4, steady=True)
    trip.add_light(source="darkness", level=1)
    assert net(trip.hero, (), purpose="spotting").total == 3
    assert net(trip.hero, (), purpose="stealth").total == -3
    rolls = trip.next_turn(*PASS, *PASS).rolls
    assert [roll.label for roll in rolls] == ["Light check, torch", "Light check, torch (2)"]


def test_traits_count_in_wind_but_not_in_the_light_check():
    trip = lit()
    light = trip["torch"].id
    trip.remember_pick(condition=light, part=trip.hardy)
    assert weather_check(trip.hero, trip["torch"]).bonus == 2
    assert light_check(trip["torch"]).bonus == 0
    trip.shield_light(3, 4, condition=light)
    assert torch(trip) == (1, 9)
    trip.shield_light(3, 3, condition=light)
    assert trip["torch"] is None


@pytest.mark.parametrize(
    ("weight", "size", "rations", "animal", "total"),
    [
        (-2, -3, 1, False, -3),
        (-1, 0, 5, False, -2),
        (-1, 0, 5, True, -1),
        (0, 0, 1, False, 0),
        (0, 0, 2, True, -1),
        (0, 0, 4, False, -1),
        (-4, 0, 7, False, -6),
    ],
)
def test_encumbrance(weight, size, rations, animal, total):
    trip = Trip()
    trip.set_load(weight=weight, size=size)
    trip.find_rations(count=rations)
    trip.keep_pack_animal(on=animal)
    in_play = {held.id: held.value for held in conditions_in_play(trip.hero)}
    assert in_play == ({LOAD_ID: total} if total else {})
    assert alarms(trip.hero) == ()


@pytest.mark.parametrize(
    ("load", "step"), [(0, 0), (20, -1), (20.5, -2), (59, -2), (60, -3), (90, -3), (91, -4)]
)
def test_weights_give_the_step(load, step):
    assert Trip().weigh_load(load_weight=load, hero_weight=60).hero.load.weight == step


@pytest.mark.parametrize(
    ("weight", "used", "total"),
    [("light", True, 0), ("medium", False, -1), ("medium", True, 0), ("heavy", False, -2)],
)
def test_armour_encumbers_only_by_house_rule(weight, used, total):
    armour = Item(id=0, name="mail", kind="armour", in_use=True, weight=weight, accustomed=used)
    assert encumbrance(Trip(armour_encumbers=True).hero.add(armour)).total == total
    assert encumbrance(Trip().hero.add(armour)).total == 0


def test_a_heavy_load_can_stop_a_movement():
    trip = Trip()
    trip.set_load(weight=-3)
    picks = [{"part": trip.hardy}]
    assert "− 1 =" in trip.roll_check(4, 4, picks=picks, movement=True).rolls[0].working
    for name in ("lame", "dazed"):
        trip.add_condition(line=f"{name} -2")
        picks.append({"part": trip[name].id})
    with pytest.raises(Refusal, match=r"cannot be done.*the net is −5"):
        trip.roll_check(picks=picks, movement=True)


def freezing(**house):
    trip = Trip(**house)
    trip.add_condition(line="cold -2")
    trip.add_hazard(name="cold", severity=6)
    trip.remember_pick(condition=trip["cold"].id, part=trip.hardy)
    return trip


def cold(trip):
    save = next_save(trip.hero, trip["cold"])
    return save.dc, save.net.total


def test_a_success_raises_a_hazards_dc_and_severity_moves_it():
    trip = freezing()
    assert cold(trip) == (15, 0)
    trip.next_day(7, 7)
    assert cold(trip) == (16, 0)
    trip.change_hazard(condition=trip["cold"].id, severity=2)
    assert cold(trip) == (12, 0)


@pytest.mark.parametrize("collapse_at", [-4, -3])
def test_failures_bring_a_warning_and_then_collapse(collapse_at):
    trip = freezing(collapse_at=collapse_at)
    for total in range(-1, collapse_at - 1, -1):
        detail = trip.next_day(*FAIL).detail
        assert cold(trip) == (15, total)
        assert ("one more failure" in detail) == (total == collapse_at + 1)
        assert ("Collapsed" in detail) == (total == collapse_at)
    trip.remedy(condition=trip["cold"].id)
    assert "Collapsed" not in warning(trip.hero, trip["cold"])


@pytest.mark.parametrize(("rule", "dcs"), [("stays", (16, 10)), ("resets", (15, 9))])
def test_a_risen_dc_after_a_failure(rule, dcs):
    trip = freezing(dc_after_failure=rule)
    trip.find_rations(count=2)
    trip.next_day(*PASS, *PASS)
    trip.next_day(*FAIL, *FAIL)
    assert (cold(trip)[0], ration_save(trip.hero).dc) == dcs


def test_each_hazard_is_checked_when_it_is_due():
    trip = Trip()
    for due in ("turn", "day", "hand"):
        trip.add_hazard(name=due, due=due)
    trip.next_turn(*FAIL)
    assert [held.value for held in trip.hero.conditions] == [-1, 0, 0]
    trip.next_day(*FAIL)
    assert [held.value for held in trip.hero.conditions] == [-1, -1, 0]
    assert (trip.hero.clock.day, trip.hero.clock.turn) == (2, 0)


def test_a_save_counts_what_applies_to_every_roll_and_forgets_a_lost_trait():
    trip = freezing()
    trip.set_load(weight=-1)
    trip.mark_load()
    assert standing_picks(trip.hero) == (Pick(part=LOAD_ID),)
    assert cold(trip) == (15, -1)
    trip.hero = story(trip.hero, "lose", "hardy")
    assert cold(trip) == (15, -3)


def test_plain_changes_keep_a_tracked_condition_on_its_side_of_zero():
    trip = freezing()
    trip.add_condition(line="Cold +5")
    assert (trip["cold"].value, trip["cold"].track.severity) == (0, 6)
    with pytest.raises(Refusal, match="never rises above 0"):
        trip.step_condition(condition=trip["cold"].id, by=1)
    trip.add_light()
    trip.add_condition(line="torch -3")
    assert torch(trip) == (0, 9)


def test_rations_double_in_price_and_buying_starts_the_dc_over():
    trip = Trip(coin=30)
    trip.set_ration_price(price=2)
    assert trip.buy_rations(count=3).hero.coin == 16
    trip.next_day(*PASS)
    trip.keep_pack_animal()
    assert ration_save(trip.hero).dc == 11
    with pytest.raises(Refusal, match="would cost 48, and the purse holds 16"):
        trip.buy_rations(count=2)
    assert trip.buy_rations().hero.coin == 0
    assert ration_save(trip.hero).dc == 10


def hungry():
    trip = Trip()
    trip.find_rations()
    trip.next_day(*FAIL)
    return trip


def test_starving_begins_at_zero_and_counts_twice():
    trip = hungry()
    assert (trip.hero.food.rations, starving(trip.hero).value) == (0, 0)
    trip.next_day(*FAIL)
    trip.next_day(*FAIL)
    trip.next_day(8, 8)
    save = next_save(trip.hero, starving(trip.hero))
    assert (starving(trip.hero).value, save.bonus, save.dc) == (-2, -1, 15)


def test_the_starving_save_waits_for_the_next_day():
    trip = Trip()
    trip.find_rations()
    trip.lose_rations()
    assert trip.next_day().rolls == ()
    assert trip.next_day(*FAIL).rolls[0].label == "Save against starving"


def test_food_spares_the_starving_save_but_sleep_is_no_remedy():
    trip = hungry()
    trip.next_day(*FAIL)
    trip.mark_fed()
    assert not trip.next_day().hero.food.fed
    trip.find_rations()
    assert trip.next_day(*PASS).rolls[0].label == "Ration save"
    trip.add_condition(line="cold -1")
    trip.add_hazard(name="cold")
    trip.recuperate()
    assert (trip["cold"].value, trip["starving"].value) == (0, -1)


def test_erased_starving_returns_after_an_unfed_day():
    trip = hungry()
    trip.find_area(dc=5, attempts=1)
    trip.forage(*PASS)
    assert starving(trip.take_forage(reward="relief").hero) is None
    assert starving(trip.next_day().hero).value == 0


def test_an_area_has_its_attempts_and_a_day_has_two():
    trip = Trip()
    assert trip.find_area(9, 3, 1, 3).detail == "DC 7 (9 − 3 + 1), 3 attempts."
    assert "predator" in trip.forage(1, 1).detail
    trip.forage(3, 4)
    with pytest.raises(Refusal, match="Choose what the forage gave"):
        trip.next_day()
    assert trip.take_forage(reward="fed").hero.food.fed
    with pytest.raises(Refusal, match="one reward"):
        trip.take_forage(reward="ration")
    with pytest.raises(Refusal, match="at most 2 a day"):
        trip.forage()
    trip.next_day()
    trip.forage(*PASS)
    assert trip.take_forage(reward="ration").hero.food.rations == 1
    with pytest.raises(Refusal, match="no attempts left"):
        trip.forage()


@pytest.mark.parametrize(("start", "found"), [(Trip, (2, False)), (hungry, (1, True))])
def test_a_windfall(start, found):
    trip = start()
    trip.find_area(dc=30, attempts=1)
    food = trip.forage(8, 8).hero.food
    assert (food.rations, food.fed) == found
    assert not food.reward_due


@pytest.mark.parametrize(
    ("verb", "values", "rule"),
    [
        ("add_hazard", {"name": "heat", "severity": 11}, "severity cannot be above 10"),
        ("add_hazard", {"name": "Torch"}, "already tracked"),
        ("forage", {}, "needs an area"),
        ("lose_rations", {}, "has 0 rations"),
        ("recuperate", {}, "No hazard"),
        ("set_load", {"size": -1}, "size must be"),
        ("weigh_load", {"load_weight": 5, "hero_weight": 0}, "hero weight cannot be below 1"),
        ("weigh_load", {"load_weight": "nan", "hero_weight": 60}, "load weight"),
    ],
)
def test_impossible_input_is_refused(verb, values, rule):
    with pytest.raises(Refusal, match=rule):
        getattr(lit(), verb)(**values)


def test_rations_are_not_bought_above_the_price_that_was_agreed():
    trip = Trip(coin=100)
    assert trip.buy_rations(count=3, at_most=7).hero.coin == 93
    with pytest.raises(Refusal, match="has risen from 7 to 56"):
        trip.buy_rations(count=3, at_most=7)
