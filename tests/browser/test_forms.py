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


def test_the_item_dialog_saves_every_field_and_reopens_fresh(open_page):
    page = open_page()
    address = open_sheet(page)
    act(page, address, "add_item", line="arrows x20")
    page.reload()
    page.get_by_role("button", name="Edit arrows").click()
    field(page, "Quantity").fill("12")
    page.locator("#dialog").get_by_label("Private notes").fill("Barbed")
    field(page, "Condition in use").fill("+1")
    page.keyboard.press("Escape")
    expect(page.locator("#panel-gear")).to_contain_text("+1")
    pause(page)
    button(page, "One fewer: arrows").click()
    page.get_by_role("button", name="Edit arrows").click()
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
    page.click("#draft-ability > summary")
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
