"""No keystroke is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    CHANGES,
    SlowLine,
    another_device,
    button,
    condition_field,
    keep_stale,
    make_share_link,
    open_dialog,
    open_draft,
    open_sheet,
    reach,
    reload_when_saved,
    wait_until_answered,
    wait_until_saved,
)

ODD_NAME = 'Jinx "Chef" O\'Hare & <b>影</b>'


def test_typing_goes_on_through_a_save(open_page):
    page = open_page()
    open_sheet(page)
    line = SlowLine(page)
    reach(page, "#next-xp").select_text()
    page.keyboard.type("1")
    line.let_one_through()
    wait_until_saved(page)
    page.keyboard.type("2")
    expect(page.locator("#next-xp")).to_have_value("12")

    page.keyboard.press("Escape")
    page.click("#edit-hero")
    line.let_one_through()
    page.fill("#hero-name", "Mara ")
    line.wait_for_change()
    page.keyboard.type("Reed")
    page.keyboard.press("Tab")
    page.keyboard.type("Tall and ")
    line.let_one_through()
    line.let_one_through()
    line.wait_for_change()
    page.keyboard.type("grey")
    line.clear()
    wait_until_saved(page)
    expect(page.locator("#hero-description")).to_be_focused()
    page.reload()
    expect(page.locator("#next-xp")).to_have_value("12")
    expect(page.locator("header h1")).to_have_text("Mara Reed")
    expect(page.locator("#panel-notes .prose")).to_have_text("Tall and grey")


def test_a_reload_halfway_through_building_keeps_even_the_half_typed_line(open_page):
    page = open_page()
    open_draft(page, "Archetype: tinker +2")
    page.fill("#add-trait-text", "wiry +2")
    page.keyboard.press("Enter")
    page.keyboard.type("afraid of ge")
    wait_until_saved(page)
    page.fill("#hero-name", "Odile")
    page.reload()
    expect(page.locator("#hero-name")).to_have_value("Odile")
    expect(page.get_by_label("Wording of wiry")).to_be_visible()
    expect(page.locator("#add-trait-text")).to_have_value("afraid of ge")


def test_a_reload_prefers_the_mended_text_to_the_refused_one(open_page):
    page = open_page()
    open_draft(page)
    page.fill("#hero-name", "x" * 500)
    expect(page.locator("#hero-name")).to_have_attribute("aria-invalid", "true")
    line = SlowLine(page)
    page.fill("#hero-name", "Odile")
    page.reload()
    assert page.input_value("#hero-name") == "Odile"
    line.clear()
    reload_when_saved(page)
    expect(page.locator("#hero-name")).to_have_value("Odile")


def test_an_odd_name_is_shown_as_typed(open_page):
    page = open_page()
    address = open_draft(page)
    page.fill("#hero-name", ODD_NAME)
    button(page, "Begin play").click()
    expect(page.locator("header h1")).to_have_text(ODD_NAME)
    open_dialog(page, "share")
    expect(page.locator("#dialog-title")).to_have_text(f"Share {ODD_NAME}")
    for path in (make_share_link(page), f"{address}level-up/", f"{address}journal/"):
        page.goto(path)
        expect(page.locator("header h1")).to_have_text(ODD_NAME)
        assert ODD_NAME in page.title()
    expect(page.locator(".log")).to_contain_text(ODD_NAME)
    page.goto("/")
    expect(page.get_by_role("link", name=ODD_NAME)).to_be_visible()


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (None, "cannot be reached"),
        ({"status": 500, "body": "<h1>Intruder</h1>"}, "error (500)"),
        ({"status": 200, "body": "<h1>Intruder</h1> Sign in"}, "changes are kept"),
    ],
    ids=["down", "fault", "sign-in page"],
)
def test_a_failure_is_shown_and_the_text_is_sent_later(open_page, answer, message):
    page = open_page()
    open_sheet(page)
    page.route(CHANGES, lambda route: route.fulfill(**answer) if answer else route.abort())
    page.fill("#notes", "Owes")
    expect(page.locator("#notices")).to_contain_text(message)
    page.keyboard.type(" the ferryman")
    expect(page.locator("#status")).to_contain_text("Not saved")
    assert "Intruder" not in page.content()
    page.unroute(CHANGES)
    wait_until_saved(page)
    expect(page.locator("#notices")).to_be_empty()
    page.reload()
    expect(page.locator("#notes")).to_have_value("Owes the ferryman")


def test_text_waits_for_a_lost_cookie_to_come_back(open_page):
    page = open_page()
    open_sheet(page)
    cookies = page.context.cookies()
    page.context.clear_cookies()
    page.fill("#notes", "Owes the ferryman")
    expect(page.locator("#notices")).to_contain_text("changes are kept")
    expect(page.locator("header h1")).to_have_text("Mara Voss")
    page.context.add_cookies(cookies)
    reload_when_saved(page)
    expect(page.locator("#notes")).to_have_value("Owes the ferryman")


def test_two_tabs_that_edit_one_text_are_offered_both(open_page):
    page = open_page()
    keep_stale(page)
    open_sheet(page)
    other = another_device(open_page, page)
    for choice, theirs, mine, kept in (
        ("Keep both", "north", "south", "north\n\nsouth"),
        ("Keep mine", "east", "west", "west"),
        ("Keep that", "up", "down", "up"),
    ):
        other.fill("#notes", theirs)
        wait_until_saved(other)
        page.fill("#notes", mine)
        expect(page.locator("#notices")).to_contain_text(theirs)
        expect(page.locator("#notes")).to_have_value(mine)
        button(page, choice).click()
        wait_until_saved(page)
        other.reload()
        for tab in (page, other):
            expect(tab.locator("#notes")).to_have_value(kept)


def test_a_name_that_was_undone_can_be_typed_again(open_page):
    page = open_page()
    open_sheet(page)
    for name in ("Odile", "Bryn"):
        open_dialog(page, "hero")
        page.fill("#hero-name", name)
        wait_until_saved(page)
        expect(page.locator("header h1")).to_have_text(name)
        page.keyboard.press("Escape")
        page.click("#undo")
        expect(page.locator("header h1")).to_have_text("Mara Voss")


def test_refused_lines_stay_in_sight_while_the_player_types_on(open_page):
    page = open_page()
    open_sheet(page)
    line = SlowLine(page)
    refused = ["cursed +99999", "blessed +88888"]
    condition_field(page).focus()
    page.keyboard.type("\n".join([*refused, "wet"]))
    line.clear()
    wait_until_answered(page)
    page.keyboard.type(" -1\n")
    expect(page.locator("#panel-conditions .pick")).to_have_text("wet −1")
    for text in refused:
        expect(page.locator("#notices")).to_contain_text(text)
