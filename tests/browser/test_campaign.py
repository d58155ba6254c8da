"""From one session to the next, and from one hero to the next."""

from playwright.sync_api import expect

from tests.browser.helpers import PHONE, act, button, open_dialog, open_sheet, pause, stored


def test_a_refused_session_is_mended_in_its_form_and_keeps_its_day(open_page):
    page = open_page(**PHONE, timezone_id="Pacific/Honolulu", locale="en-GB")
    address = open_sheet(page)
    open_dialog(page, "log_session")
    page.fill("#past-date", "2024-03-31")
    page.fill("#past-title", "The inn")
    page.fill("#past-deeds", "x" * 201)
    # So that the dialog waits for the answer, even on a busy machine.
    page.locator("#log-session-form").evaluate("(form) => form.toggleAttribute('data-may-ask')")
    page.locator("#past-title").press("Enter")
    expect(page.locator("#notices")).to_contain_text("can each be at most 200")
    expect(page.locator("#notices")).not_to_contain_text("The inn")
    page.fill("#past-deeds", "Swam the weir")
    pause(page)
    page.locator("#past-title").press("Enter")
    expect(page.locator("#last-time-line")).to_contain_text("The inn")
    page.goto(f"{address}growth/")
    expect(page.locator("#session-1 time")).to_have_text("31 Mar 2024")


def test_the_bar_shows_the_way_from_this_level_to_the_next(open_page):
    page = open_page()
    address = open_sheet(page, pane="sheet")
    act(page, address, "change_xp", amount=3)
    act(page, address, "level_up", level=2)
    bar = page.locator(".experience progress")
    expect(bar).to_have_attribute("max", "3")
    expect(bar).to_have_js_property("value", 1)


def test_a_hero_falls_and_their_last_session_says_so(open_page):
    page = open_page()
    address = open_sheet(page, pane="sheet")
    act(page, address, "start_session")
    act(page, address, "lose_hp", amount=99)
    page.locator("#hero-down").get_by_role("button", name="End the story").click()
    page.fill("#story-how", "Held the bridge")
    page.keyboard.press("Enter")
    expect(page.locator("#story-how")).to_be_hidden()
    pause(page)
    button(page, "End session 1").click()
    expect(page.locator("#end-session-form")).to_contain_text("Died: Held the bridge.")
    page.locator("#ending-title").press("Enter")
    expect(page.locator("#last-time")).to_contain_text("Died: Held the bridge")
    assert not stored(address).hero.in_session


def test_an_undone_ending_is_struck_through_whole(open_page):
    page = open_page()
    address = open_sheet(page)
    act(page, address, "start_session")
    act(page, address, "new_scene", title="The weir")
    act(page, address, "end_session", title="The mill", summary="I ran.")
    act(page, address, "undo")
    for part in (".session-title", ".written", ".recap"):
        expect(page.locator(f"#story-lines {part}")).to_have_css(
            "text-decoration-line", "line-through"
        )
