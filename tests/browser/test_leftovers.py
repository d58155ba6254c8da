"""Nothing of an earlier dialog, fight, roll or player is left to act on the next."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    CHANGES,
    PHONE,
    SlowLine,
    act,
    another_tab,
    button,
    field,
    open_dialog,
    open_sheet,
    pause,
    reach,
    stored,
    tap_in_place,
    wait_until_saved,
)


@pytest.fixture
def page(open_page):
    page = open_page()
    open_sheet(page)
    return page


def test_a_second_session_starts_with_no_dialog(page):
    for number in (1, 2):
        button(page, "Start session").click()
        expect(page.locator("#panel-session h2")).to_have_text(f"Session {number}")
        expect(page.locator("#session")).to_be_focused()
        expect(page.locator("dialog[open]")).to_have_count(0)
        pause(page)
        button(page, "End session").click()
        button(page, "End and write the recap").click()
        expect(page.locator("dialog[open]")).to_have_count(0)
        pause(page)


def test_the_backdrop_closes_a_dialog_but_not_at_the_second_half_of_a_double_tap(open_page):
    page = open_page(**PHONE)
    open_sheet(page)
    tap_in_place(page.locator("#portrait"), 200)
    expect(page.locator("#dialog-title")).to_have_text("Portrait")
    pause(page)
    page.tap("#dialog-title")
    expect(page.locator("#dialog")).to_be_visible()
    pause(page)
    page.touchscreen.tap(2, 2)
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_the_backdrop_cancels_a_prompt_for_dice(page):
    reach(page, "#own-dice").check()
    button(page, "Roll").click()
    expect(page.locator("#dice-dialog")).to_be_visible()
    pause(page)
    page.mouse.click(2, 2)
    expect(page.locator("dialog[open]")).to_have_count(0)
    wait_until_saved(page)


def test_a_target_does_not_pass_to_the_next_fight(page):
    address = page.url
    act(page, address, "add_foes", line="4 rats, HD 1, AC 9")
    page.get_by_role("radio", name="Fight").check()
    page.locator("#foe-4 label").click()
    expect(page.locator("#foe-4 input")).to_be_checked()
    act(page, address, "end_fight")
    act(page, address, "add_foes", line="4 bats, HD 1, AC 9")
    expect(page.locator("#foe-4")).to_contain_text("Bat")
    expect(page.locator("#foes :checked")).to_have_count(0)
    page.reload()
    expect(page.locator("#foes :checked")).to_have_count(0)


def test_a_closed_dialog_keeps_its_words_and_forgets_its_figures_and_ticks(page):
    open_dialog(page, "hp")
    page.keyboard.type("1")
    page.keyboard.press("Escape")
    pause(page)
    open_dialog(page, "hp")
    expect(page.locator("#hp-amount")).to_have_value("")
    page.keyboard.press("Escape")
    for is_first in (True, False):
        pause(page)
        open_dialog(page, "cast")
        if is_first:
            page.fill("#cast-spell", "Ember")
            page.fill("#cast-cost", "1")
            page.check("#cast-outside")
            page.keyboard.press("Escape")
    expect(page.locator("#cast-spell")).to_have_value("Ember")
    expect(page.locator("#cast-cost")).to_have_value("")
    expect(page.locator("#cast-outside")).not_to_be_checked()


def test_a_figure_that_outlived_a_reload_is_typed_over(page):
    open_dialog(page, "hp")
    page.keyboard.type("1")
    page.reload()
    pause(page)
    open_dialog(page, "hp")
    page.keyboard.type("2")
    expect(page.locator("#hp-amount")).to_have_value("2")


def test_a_condition_for_every_roll_is_left_out_of_one_roll_only(page):
    act(page, page.url, "add_condition", line="chilled -1")
    sheet = stored(page.url)
    act(page, page.url, "mark_condition", condition=sheet.hero.conditions[0].id, mark="always")
    page.get_by_label("Roll with chilled").uncheck()
    button(page, "Roll").click(click_count=2)
    wait_until_saved(page)
    rolls = sheet.character.entries.filter(topic="roll").order_by("number")
    assert [entry.rolls[0]["terms"] for entry in rolls] == ["", "chilled −1"]
    expect(page.locator("#net")).to_have_text("−1")


def test_the_foes_attack_once_however_long_the_answer_takes(page):
    act(page, page.url, "add_foes", line="rat, HD 1, AC 9, d2")
    page.get_by_role("radio", name="Fight").check()
    line = SlowLine(page)
    for _ in range(2):
        button(page, "Foes attack").click()
        pause(page)
    line.clear()
    wait_until_saved(page)
    assert stored(page.url).character.entries.filter(verb="foes_attack").count() == 1


def test_each_tab_keeps_its_own_draft_and_a_closed_one_leaves_it_to_the_next(page):
    page.fill("#write-text", "The mill was dark.")
    other = another_tab(page)
    pause(other)
    expect(other.locator("#write-text")).to_have_value("")
    other.fill("#write-text", "A heron rose.")
    button(other, "Write").click()
    wait_until_saved(other)
    page.reload()
    expect(page.locator("#write-text")).to_have_value("The mill was dark.")
    page.close()
    later = another_tab(other)
    expect(later.locator("#write-text")).to_have_value("The mill was dark.")
    button(later, "Write").click()
    wait_until_saved(later)
    assert "draft" not in later.evaluate("Object.keys(localStorage).join()")


def sign_up(page):
    page.goto("/account/sign-up/")
    page.get_by_label("Name").fill("Wren")
    page.get_by_label("Password").fill("wet rope and tallow")
    button(page, "Sign up").click()
    expect(page.get_by_label("Recovery code")).to_be_visible()


@pytest.mark.parametrize(("choice", "notes"), [("Send them first", "Owes"), ("Erase them", "")])
def test_signing_out_leaves_nothing_in_the_browser(page, choice, notes):
    address = page.url
    sign_up(page)
    page.goto(address)
    page.on("dialog", lambda question: question.accept())
    page.route(CHANGES, lambda route: route.abort())
    page.fill("#notes", "Owes")
    expect(page.locator("#status")).to_have_text("Not saved yet (1)")
    page.evaluate("() => void (window.fetch = () => new Promise(() => {}))")
    page.goto("/account/")
    page.unroute(CHANGES)
    button(page, "Sign out").click()
    expect(page.locator("#notice-leaving")).to_contain_text("1 unsaved change")
    pause(page)
    button(page, choice).click()
    page.wait_for_url(lambda url: not url.endswith("/account/"))
    assert page.evaluate("Object.keys(localStorage)") == []
    assert stored(address).character.notes == notes


def test_enter_in_the_purse_leads_to_spend_which_says_what_it_did(page):
    sheet = stored(page.url)
    act(page, page.url, "gain_coin", amount=10)
    page.reload()
    reach(page, "#coin-amount")
    field(page, "Amount").fill("3")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(button(page, "Spend")).to_be_focused()
    assert sheet.hero.coin == 10
    page.keyboard.press("Enter")
    expect(page.locator("#notices")).to_contain_text("10 → 7")


def test_a_report_reaches_the_clipboard_with_its_spaces(open_page):
    page = open_page(permissions=["clipboard-read"])
    address = open_sheet(page)
    act(page, address, "write_entry", text="- mill\n  - wheel\n\nOne\nTwo")
    page.goto(f"{address}report/")
    button(page, "Copy as Markdown").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "\n  - wheel" in copied and copied == page.input_value("#report-markdown")
