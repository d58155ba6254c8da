"""Open pages follow a hero without being disturbed."""

from playwright.sync_api import expect

from tests.browser.helpers import (
    act,
    another_tab,
    axe_findings,
    button,
    condition_field,
    make_share_link,
    open_sheet,
    wait_until_saved,
)


def test_a_viewer_follows_the_game_until_the_link_is_revoked(open_page):
    owner, viewer = open_page(), open_page(width=390, height=500)
    address = open_sheet(owner)
    make_share_link(owner)
    owner.get_by_label("The log", exact=True).check()
    wait_until_saved(owner)
    viewer.goto(owner.input_value("#share-link"))
    owner.keyboard.press("Escape")
    viewer.evaluate("scrollTo(0, 40)")

    button(owner, "Lose 1 HP").click()
    button(owner, "Roll").click()
    expect(viewer.locator("#hp")).to_have_text("7/8")
    expect(viewer.locator(".log")).to_contain_text("against 11")
    assert viewer.evaluate("scrollY") == 40
    assert axe_findings(viewer) == []

    act(owner, address, "revoke_share")
    expect(viewer.locator("h1")).to_have_text("There is nothing here for you")


def test_a_half_typed_condition_and_the_picks_outlast_a_change_elsewhere(open_page):
    page = open_page()
    open_sheet(page)
    other = another_tab(page)
    page.bring_to_front()
    page.get_by_label("Roll with wiry").check()
    field = condition_field(page)
    field.press_sequentially("behind co")

    condition_field(other).fill("chilled -1")
    other.keyboard.press("Enter")
    expect(page.locator("#panel-conditions")).to_contain_text("chilled")
    expect(field).to_be_focused()
    page.keyboard.type("ver +2")
    expect(field).to_have_value("behind cover +2")
    expect(page.get_by_label("Roll with wiry")).to_be_checked()
    expect(page.locator("#net")).to_have_text("+2")
