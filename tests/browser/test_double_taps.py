"""A double tap acts once, whatever slides under the finger. A second intent always counts."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.helpers import (
    PHONE,
    SlowLine,
    act,
    button,
    delay_answers,
    field,
    keep_stale,
    middle,
    open_dialog,
    open_draft,
    open_sheet,
    pause,
    reach,
    stored,
    tap_in_place,
    wait_until_saved,
)
from traitsheet.characters.models import Character

DEVICES = {"phone": PHONE, "desktop": {}}
SLOW_MS = 300
# The answer comes before the second tap, after it, and just before it.
TIMINGS = [("phone", 250, 0), ("desktop", 120, SLOW_MS), ("phone", 450, SLOW_MS)]
timings = pytest.mark.parametrize(("device", "gap", "latency"), TIMINGS)


def conditions(page):
    address = open_sheet(page)
    for name in ("cold", "wet", "lost"):
        act(page, address, "add_condition", line=f"{name} -1")
    page.reload()
    field(page, "Edit conditions").click()
    return address, button(page, "Clear cold")


def purchases(page):
    address = open_sheet(page)
    points = {"0.new": "swims", "0.reason": "the weir", "1.new": "rows", "1.reason": "the ferry"}
    act(page, address, "level_up", level=2, **{f"points.{k}": v for k, v in points.items()})
    page.goto(f"{address}growth/")
    return address, page.get_by_role("button", name="Correct the purchase").first


def rations(page):
    address = open_sheet(page)
    act(page, address, "gain_coin", amount=100)
    open_dialog(page, "food")
    return address, button(page, "Buy 3 for 7")


def forage(page):
    address = open_sheet(page)
    act(page, address, "find_area", dc=2, attempts=3)
    page.reload()
    return address, page.locator("#forage")


def defy_death(page):
    address = open_sheet(page)
    act(page, address, "lose_hp", amount=2)
    open_dialog(page, "defy_death")
    return address, page.locator("#defy")


def idea(page):
    address = open_draft(page, "Archetype: tinker +1")
    return address, page.locator("#panel-ideas button[data-do]").first


def session(page):
    address = open_sheet(page)
    page.goto(f"{address}#sheet")
    return address, button(page, "Start session")


def damage(page):
    address = open_sheet(page)
    open_dialog(page, "hp")
    field(page, "Amount").fill("2")
    return address, button(page, "Take damage")


@timings
@pytest.mark.parametrize(
    "scene", [conditions, purchases, rations, forage, defy_death, idea, session, damage]
)
def test_a_double_tap_makes_one_change(open_page, scene, device, gap, latency):
    page = open_page(**DEVICES[device])
    address, control = scene(page)
    before = len(stored(address).history)
    delay_answers(page, latency)
    tap_in_place(control, gap)
    page.wait_for_timeout(latency + 100)
    wait_until_saved(page)
    assert len(stored(address).history[before:]) == 1
    expect(page.locator("dialog[open]")).to_have_count(1 if scene is rations else 0)


@timings
def test_a_double_tap_retires_one_hero(open_page, device, gap, latency):
    page = open_page(**DEVICES[device])
    for _ in range(3):
        open_draft(page)
    page.goto("/")
    delay_answers(page, latency)
    tap_in_place(page.get_by_role("button", name="Retire").first, gap)
    page.wait_for_timeout(latency + 300)
    page.wait_for_load_state()
    assert Character.objects.filter(shelf="retired").count() == 1


@timings
def test_a_double_tap_makes_one_token_and_shows_its_secret(open_page, device, gap, latency):
    page = open_page(**DEVICES[device])
    open_draft(page)
    page.goto(reverse("tokens"))
    field(page, "Name for a new token").fill("Dice bot")
    delay_answers(page, latency)
    tap_in_place(button(page, "Make a token"), gap)
    page.wait_for_timeout(latency + 300)
    expect(field(page, "Your new token")).not_to_have_value("")
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)


@timings
def test_the_minus_of_a_stack_of_weapons_stays_to_the_last(open_page, device, gap, latency):
    page = open_page(**DEVICES[device])
    address = open_sheet(page)
    act(page, address, "add_item", line="javelin d6 x3")
    page.reload()
    delay_answers(page, latency)
    tap_in_place(button(page, "One fewer: javelin"), gap, times=3)
    wait_until_saved(page)
    assert [item.quantity for item in stored(address).hero.items] == [0]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize(
    ("control", "gap"), [("#lose-hp", 120), ("#gain-xp", 120), ("#roll", 250), ("#next-turn", 450)]
)
def test_a_control_that_repeats_counts_every_tap(open_page, device, control, gap):
    page = open_page(**DEVICES[device])
    address = open_sheet(page)
    act(page, address, "add_light", name="torch")
    page.reload()
    before = len(stored(address).history)
    tap_in_place(reach(page, control), gap, times=4)
    wait_until_saved(page)
    assert len(stored(address).history[before:]) == 4


@pytest.mark.parametrize("device", DEVICES)
def test_taps_at_a_readers_pace_clear_one_condition_each(open_page, device):
    page = open_page(**DEVICES[device])
    address, cross = conditions(page)
    tap_in_place(cross, 1000, times=3)
    wait_until_saved(page)
    assert not stored(address).hero.conditions


def test_two_controls_tapped_in_one_breath_both_count(open_page):
    page = open_page(**PHONE)
    address = open_sheet(page)
    controls = [reach(page, one) for one in ("#lose-hp", "#roll", "#next-day")]
    controls[-1].scroll_into_view_if_needed()
    for place in list(map(middle, reversed(controls))):
        page.touchscreen.tap(*place)
    wait_until_saved(page)
    assert len(stored(address).history[2:]) == 3


def test_a_tap_on_what_another_device_has_just_moved_there_does_nothing(open_page):
    page = open_page()
    keep_stale(page)
    address, cross = conditions(page)
    cross.scroll_into_view_if_needed()
    place, stale_cross = middle(cross), cross.element_handle()
    act(page, address, "clear_condition", condition=stored(address).hero.conditions[0].id)
    page.unroute("**/poll/?*")
    page.wait_for_function("(cross) => !cross.isConnected", arg=stale_cross)
    page.mouse.click(*place)
    pause(page)
    assert [held.name for held in stored(address).hero.conditions] == ["wet", "lost"]
    page.mouse.click(*place)
    wait_until_saved(page)
    assert [held.name for held in stored(address).hero.conditions] == ["lost"]


def test_a_second_purchase_on_a_slow_line_never_costs_more_than_its_button_said(open_page):
    page = open_page()
    address, offer = rations(page)
    line = SlowLine(page)
    tap_in_place(offer, 800)
    line.clear()
    expect(page.locator("#notices")).to_contain_text("has risen from 7 to 56")
    assert stored(address).hero.coin == 93
