"""A form does what it shows, with all that was typed in it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    act,
    button,
    field,
    open_draft,
    open_sheet,
    pause,
    stored,
    wait_until_saved,
)


def spend_on_new_trait(page, point, name):
    page.select_option(f"#point-{point}", "new=")
    page.fill(f"#point-{point}-new", name)


def test_confirm_shows_a_missing_reason_in_the_closed_fold(open_page):
    page = open_page()
    address = open_sheet(page)
    act(page, address, "level_up", level=2)
    page.goto(f"{address}level-up/")
    page.click("#kept-points > summary")
    spend_on_new_trait(page, 2, "swims")
    page.click("#kept-points > summary")
    button(page, "Confirm level 3").click()
    expect(page.locator("#point-2-reason")).to_be_focused()
    page.keyboard.type("the weir")
    button(page, "Confirm level 3").click()
    page.wait_for_url(address)
    assert stored(address).trait("swims")


def test_after_an_undo_the_level_on_offer_can_be_confirmed(open_page):
    page = open_page()
    address = open_sheet(page)
    act(page, address, "level_up", level=2)
    page.goto(f"{address}level-up/")
    spend_on_new_trait(page, 0, "swims")
    page.fill("#point-0-reason", "the weir")
    button(page, "Undo").click()
    expect(page.locator("#preview")).to_contain_text("1 → 2")
    pause(page)
    button(page, "Confirm level 2").click()
    page.wait_for_url(address)
    assert stored(address).hero.level == 2 and stored(address).trait("swims")


def test_enter_in_a_reason_moves_on_to_the_next_point(open_page):
    page = open_page()
    address = open_sheet(page)
    page.goto(f"{address}level-up/")
    spend_on_new_trait(page, 0, "swims")
    page.fill("#point-0-reason", "the weir")
    page.keyboard.press("Enter")
    expect(page.locator("#point-1")).to_be_focused()
    wait_until_saved(page)
    assert stored(address).hero.level == 1


def test_the_item_dialog_saves_every_field_and_reopens_fresh(open_page):
    page = open_page()
    address = open_sheet(page)
    act(page, address, "add_item", line="arrows x20")
    page.goto(f"{address}gear/")
    button(page, "Edit arrows").click()
    field(page, "Quantity").fill("12")
    page.get_by_label("Private notes").fill("Barbed")
    field(page, "Condition in use").fill("+1")
    page.keyboard.press("Escape")
    expect(page.locator("#panel-gear")).to_contain_text("condition +1")
    pause(page)
    button(page, "One fewer: arrows").click()
    button(page, "Edit arrows").click()
    expect(field(page, "Quantity")).to_have_value("11")
    field(page, "Condition in use").fill("+2")
    page.keyboard.press("Escape")
    wait_until_saved(page)
    (item,) = stored(address).hero.items
    assert (item.quantity, item.description, item.effect.value) == (11, "Barbed", 2)


@pytest.mark.parametrize("name", ["Begin play", "Fill in the rest"])
def test_what_is_typed_but_not_added_is_added_first(open_page, name):
    page = open_page()
    address = open_draft(page, "Name: Odile\nFray: thief\nArchetype: tinker +2")
    field(page, "Trait").fill("wiry +2")
    field(page, "Special ability").fill("Mends anything")
    button(page, name).click()
    expect(page.locator("#undo")).to_have_attribute("title", re.compile("Began play|Filled"))
    hero = stored(address).hero
    assert stored(address).trait("wiry") and hero.abilities[0].name == "Mends anything"
    assert hero.in_play == (name == "Begin play")


def test_begin_play_adds_an_archetype_that_is_only_typed(open_page):
    page = open_page()
    address = open_draft(page, "Name: Odile\nFray: thief")
    page.locator("#panel-draft_archetypes").get_by_role("textbox").first.fill("tinker")
    button(page, "Begin play").click()
    expect(button(page, "Lose 1 HP")).to_be_visible()
    assert stored(address).hero.archetype.name == "tinker"


def test_play_does_not_begin_without_a_typed_line_that_is_refused(open_page):
    page = open_page()
    address = open_draft(page)
    field(page, "Trait").fill("lucky +99999")
    button(page, "Begin play").click()
    expect(page.locator("#notices")).to_contain_text("“Begin play” was not done")
    expect(field(page, "Trait")).to_have_value("lucky +99999")
    assert not stored(address).hero.in_play


def test_a_draft_with_a_condition_begins_play(open_page):
    page = open_page()
    open_draft(page, "Mara Voss\nArchetype: river smuggler +3\nCondition: chilled -1")
    button(page, "Begin play").click()
    expect(page.locator("#play")).to_contain_text("chilled")


def test_a_level_is_previewed_before_its_reasons_and_with_no_long_address(open_page):
    page = open_page()
    address = open_sheet(page)
    lengths = []
    page.on("request", lambda request: lengths.append(len(request.url)))
    page.goto(f"{address}level-up/")
    spend_on_new_trait(page, 0, "swims")
    expect(page.locator("#preview")).to_contain_text("swims")
    spend_on_new_trait(page, 1, "dives")
    for point in (0, 1):
        page.fill(f"#point-{point}-reason", "川" * 200)
    page.fill("#point-1-new", "rows")
    expect(page.locator("#preview")).to_contain_text("rows")
    act(page, address, "lose_hp", amount=1)
    expect(page.locator("#hp")).to_have_text("7/8")
    assert max(lengths) < 2200
