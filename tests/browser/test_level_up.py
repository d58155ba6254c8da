"""The level-up page: one list, a foot that shows what changes, and nothing typed is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    PHONE,
    act,
    another_tab,
    axe_findings,
    button,
    field,
    fits_the_width,
    keep_stale,
    open_sheet,
    pause,
    stored,
)
from tests.web.visitors import MARA

# With no points left over from creation.
HERO = MARA.replace("reads people, never learned letters", "sly +2\nswift +2\ncalm +3\nproud")


def open_level_up(page, kept_a_level=False):
    address = open_sheet(page, HERO, pane="sheet")
    if kept_a_level:
        act(page, address, "level_up", level=2)
    page.goto(f"{address}level-up/")
    return address


def press(page, name):
    pause(page)
    button(page, name).click()


def spend(page, name, reason):
    press(page, f"Raise {name}")
    field(page, f"Reason for {name}").fill(reason)


def confirm(page, address, level):
    press(page, f"Confirm level {level}")
    page.wait_for_url(address)
    return stored(address)


def bought(sheet):
    return [(purchase.name, purchase.reason) for purchase in sheet.hero.purchases]


def test_points_go_on_rows_as_far_as_the_cap_and_the_points_allow(open_page):
    page = open_page()
    address = open_level_up(page)
    expect(page.locator("#at-the-cap")).to_have_text("At the cap of +3: knife work; calm.")
    expect(button(page, "Raise knife work")).to_be_hidden()
    spend(page, "wiry", "the weir")
    expect(button(page, "Raise wiry")).to_be_disabled()
    press(page, "Raise proud (negative side)")
    expect(page.locator("#preview")).to_contain_text("+2/−2 → +2/−1")
    button(page, "Raise river smuggler").press("Enter")
    expect(page.locator("#notices")).to_contain_text("Every point is spent")
    press(page, "Lower wiry")
    expect(button(page, "Raise wiry")).to_be_focused()
    press(page, "Raise proud (negative side)")
    press(page, "Confirm level 2")
    expect(field(page, "Reason for proud")).to_be_focused()
    page.keyboard.type("knelt")
    page.keyboard.press("Enter")
    expect(page.locator("#level-next-xp")).to_be_focused()
    page.keyboard.type("9")
    sheet = confirm(page, address, 2)
    assert bought(sheet) == [("proud", "knelt")] * 2
    assert (sheet.trait("proud").score, sheet.trait("wiry").score) == ("+2", "+2")
    assert sheet.hero.levels[-1].next_xp == 9


def test_a_new_trait_is_previewed_before_its_name_and_can_count_for_hp(open_page):
    page = open_page()
    address = open_level_up(page, kept_a_level=True)
    lengths = []
    page.on("request", lambda request: lengths.append(len(request.url)))
    spend(page, "two-weapon training", "川" * 200)
    press(page, "+ New trait")
    expect(page.locator("#preview")).to_contain_text("2 points kept")
    press(page, "Raise new trait")
    field(page, "It counts for HP").check()
    expect(page.locator("#preview")).to_contain_text("HP 13 → 20")
    field(page, "Reason for new trait").fill("川" * 200)
    press(page, "Confirm level 3")
    expect(field(page, "Name of the new trait")).to_be_focused()
    page.keyboard.type("swims")
    page.click("#level-hp > summary")
    page.get_by_role("checkbox", name="wiry").uncheck()
    expect(page.locator("#preview")).to_contain_text("HP 13 → 18")
    sheet = confirm(page, address, 3)
    assert (sheet.trait("swims").score, sheet.trait("swims").hp) == ("+2", "positive")
    assert (sheet.hero.max_hp, sheet.hero.two_weapon_rank, sheet.hero.bank) == (18, 1, 1)
    assert max(lengths) < 2200


def test_choices_outlast_a_reload_and_a_closed_tab(open_page):
    page = open_page()
    address = open_level_up(page)
    spend(page, "wiry", "the weir")
    page.reload()
    expect(field(page, "Reason for wiry")).to_have_value("the weir")
    later = page.context.new_page()
    page.close()
    later.goto(f"{address}level-up/")
    expect(later.locator("#preview")).to_contain_text("wiry +2 → +3")
    assert bought(confirm(later, address, 2)) == [("wiry", "the weir")]
    later.goto(f"{address}level-up/")
    pause(later)
    expect(button(later, "Confirm level 3")).to_be_visible()
    expect(later.locator(".raised")).to_have_count(0)


@pytest.mark.parametrize("heard_by", ["poll", "reload", "refusal"])
def test_a_level_confirmed_elsewhere_is_said_and_the_choices_wait(open_page, heard_by):
    page = open_page()
    if heard_by != "poll":
        keep_stale(page)
    address = open_level_up(page)
    spend(page, "wiry", "the weir")
    pause(page)
    act(page, address, "level_up", level=2)
    if heard_by == "reload":
        page.reload()
    elif heard_by == "refusal":
        press(page, "Confirm level 2")
    expect(page.locator("#level-passed")).to_contain_text("Level 2 was confirmed elsewhere")
    expect(page.locator("#confirm-level")).to_be_hidden()
    expect(field(page, "Reason for wiry")).to_have_value("the weir")
    button(page, "Use them for level 3").press("Enter")
    assert bought(confirm(page, address, 3)) == [("wiry", "the weir")]


def test_a_reason_stays_in_view_when_its_trait_reaches_the_cap_elsewhere(open_page):
    page = open_page()
    address = open_level_up(page)
    spend(page, "wiry", "the weir")
    other = another_tab(page)
    spend(other, "wiry", "the mill")
    confirm(other, address, 2)
    page.bring_to_front()
    expect(page.locator("#at-the-cap")).to_contain_text("wiry")
    expect(field(page, "Reason for wiry")).to_have_value("the weir")
    assert axe_findings(page) == []
    press(page, "Clear my choices")
    assert bought(confirm(page, address, 3)) == [("wiry", "the mill")]


def test_after_an_undo_the_level_on_offer_can_be_confirmed(open_page):
    page = open_page()
    address = open_level_up(page, kept_a_level=True)
    spend(page, "wiry", "the weir")
    press(page, "Undo")
    expect(page.locator("#preview")).to_contain_text("HP 8 → 14")
    sheet = confirm(page, address, 2)
    assert sheet.hero.level == 2 and bought(sheet) == [("wiry", "the weir")]


def test_a_deed_of_no_trait_goes_to_a_raised_one_but_not_over_typed_words(open_page):
    page = open_page()
    address = open_level_up(page)
    act(page, address, "write_entry", text="Held the bridge")
    act(page, address, "mark_deed", entry=stored(address).character.version, on="true")
    spend(page, "wiry", "the weir")
    press(page, "Held the bridge")
    expect(page.locator("#notices")).to_contain_text("Your own reason stays")
    press(page, "Raise river smuggler")
    press(page, "Held the bridge")
    expect(field(page, "Reason for river smuggler")).to_have_value("Held the bridge")
    expect(field(page, "Reason for wiry")).to_have_value("the weir")


def test_it_fits_a_narrow_phone_with_confirm_in_view(open_page):
    page = open_page(**PHONE | {"width": 320})
    open_level_up(page)
    spend(page, "dreads closed spaces", "the culvert")
    press(page, "+ New trait")
    expect(page.locator("#confirm-level")).to_be_in_viewport(ratio=1)
    assert fits_the_width(page)
    assert axe_findings(page) == []


def test_what_is_typed_after_a_click_on_plus_is_the_reason(open_page):
    page = open_page()
    address = open_level_up(page)
    press(page, "Raise river smuggler")
    page.keyboard.type("ran the sluice unseen")
    assert bought(confirm(page, address, 2)) == [("river smuggler", "ran the sluice unseen")]
    expect(page.locator("#notice-news > :first-child")).to_have_text("Reached level 2.")


def test_a_phone_offers_the_level_where_the_session_ended(open_page):
    page = open_page(**PHONE)
    address = open_sheet(page, HERO, pane="story")
    act(page, address, "start_session")
    act(page, address, "end_session", xp=2)
    page.locator("#story-pane").get_by_role("link", name="Level 2 is due").tap()
    page.wait_for_url(f"{address}level-up/")
