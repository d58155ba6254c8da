"""A game night, from its start to the level that it earns."""

from playwright.sync_api import expect

from tests.browser.helpers import (
    act,
    axe_findings,
    button,
    open_dialog,
    open_sheet,
    pause,
    reload_when_saved,
    tab,
    wait_until_saved,
)


def test_a_game_night_on_a_phone(open_page):
    page = open_page(width=390, height=844)
    address = open_sheet(page)
    act(page, address, "set_next_xp", next_xp=1)
    tab(page, "Story").click()
    button(page, "Start session").click()
    expect(button(page, "End session")).to_be_visible()
    act(page, address, "roll_check", about="slip the chain", **{"picks.0.part": 2})

    page.goto(f"{address}journal/")
    button(page, "Deed").first.click()
    expect(button(page, "A deed for wiry")).to_be_visible()
    page.get_by_label("New entry").fill("# The toll house\nWe owe **Oswin** a boat.")
    reload_when_saved(page)
    button(page, "Add entry").click()
    expect(page.locator(".written strong")).to_have_text("Oswin")
    expect(page.get_by_label("New entry")).to_have_value("")
    assert axe_findings(page) == []
    button(page, "Edit this entry").click()
    page.locator("#dialog textarea").fill("Cut the ferry rope")
    page.locator("#dialog").get_by_label("river smuggler").check()
    wait_until_saved(page)
    assert axe_findings(page) == []
    button(page, "Close").click()
    expect(page.locator(".written")).to_have_text("Cut the ferry rope")

    page.goto(f"{address}#story")
    pause(page)
    open_dialog(page, "end_session")
    expect(page.locator("#dialog")).to_contain_text("That makes level 2 due.")
    assert axe_findings(page) == []
    button(page, "End and write the recap").click()
    expect(page.get_by_text("XP 0 → 1.").filter(visible=True).first).to_be_visible()
    tab(page, "Sheet").click()
    page.reload()
    expect(page.locator("#panel-traits li").first).to_be_in_viewport(ratio=1)
    assert axe_findings(page) == []

    page.click("#level-up")
    button(page, "Cut the ferry rope").click()
    expect(page.get_by_label("Reason for river smuggler")).to_have_value("Cut the ferry rope")
    page.get_by_role("button", name="slip the chain").dblclick()
    expect(page.locator("#preview")).to_contain_text("wiry +2 → +3")
    expect(page.locator("#preview")).to_contain_text("7 points kept")
    assert axe_findings(page) == []
    page.locator("#level-form").evaluate("(form) => form.requestSubmit()")
    expect(page.locator("#panel-log")).to_contain_text("smuggler to +5 (Cut the ferry rope)")


def test_a_deed_is_the_reason_for_a_kept_point(open_page):
    page = open_page(width=390, height=844)
    address = open_sheet(page)
    act(page, address, "roll_check", about="slip the chain", **{"picks.0.part": 2})
    page.goto(f"{address}journal/")
    button(page, "Deed").first.click()
    wait_until_saved(page)
    page.goto(f"{address}growth/")
    button(page, "Spend a point").click()
    page.get_by_role("button", name="slip the chain").click()
    expect(page.locator("#spend-on option:checked")).to_contain_text("wiry")
    assert axe_findings(page) == []
    button(page, "Spend the point").click()
    expect(page.locator("#panel-levels")).to_contain_text("slip the chain")


def test_a_refused_entry_goes_back_in_its_field(open_page):
    page = open_page()
    page.goto(f"{open_sheet(page)}journal/")
    too_long = "word " * 10_001
    page.get_by_label("New entry").fill(too_long)
    button(page, "Add entry").click()
    expect(page.locator(".notice")).to_be_visible()
    expect(page.get_by_label("New entry")).to_have_value(too_long)
