"""The story, its one box and the play report."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    CHANGES,
    PHONE,
    act,
    axe_findings,
    button,
    enter_dice,
    keep_stale,
    open_sheet,
    pause,
    reach,
    stored,
    tab,
    wait_until_saved,
)

PASSAGES = "#story-lines .passages > li"


@pytest.fixture
def desk(open_page):
    page = open_page()
    open_sheet(page)
    return page


def say(page, text, name="Write"):
    page.fill("#write-text", text)
    button(page, name).click()
    wait_until_saved(page)


def written(page):
    return page.locator(f"{PASSAGES} .written")


def test_lines_stay_in_the_story_once_and_in_order_with_no_page_fetched_for_a_roll(desk):
    fetched = []
    desk.on("request", lambda request: "/story/" in request.url and fetched.append(request.url))
    for number in range(8):
        say(desk, f"Line {number}")
        desk.click("#roll")
        wait_until_saved(desk)
    expect(written(desk)).to_have_text([f"Line {number}" for number in range(8)])
    expect(desk.locator(PASSAGES)).to_have_count(17)
    assert desk.locator("#story-tail > li").count() <= 4 and not fetched
    expect(desk.locator(PASSAGES).last).to_be_in_viewport()


def test_an_old_line_follows_an_edit_a_deed_and_undo(desk):
    desk.click("#roll")
    for number in range(6):
        say(desk, f"Line {number}")
    written(desk).first.click()
    desk.get_by_label("It is saved as you type").fill("Reworded")
    desk.check("#is-deed")
    desk.keyboard.press("Escape")
    expect(desk.locator("#story-pages .words").first).to_contain_text("Reworded deed")
    pause(desk)
    desk.click("#undo")
    expect(desk.locator("#story-pages .undone")).to_contain_text("Average check")
    expect(desk.locator(PASSAGES)).to_have_count(8)


def test_much_play_on_another_device_leaves_no_gap_and_earlier_keeps_the_place(desk):
    keep_stale(desk)
    lines = [f"Line {number}" for number in range(45)]
    for line in lines:
        act(desk, desk.url, "write_entry", text=line)
    button(desk, "Lose 1 HP").click()
    expect(written(desk).last).to_have_text(lines[-1])
    desk.locator(PASSAGES).first.scroll_into_view_if_needed()
    expect(written(desk)).to_have_text(lines)

    desk.reload()
    top = desk.locator(f"#{desk.locator(PASSAGES).first.get_attribute('id')}")
    button(desk, "Earlier").scroll_into_view_if_needed()
    place = top.bounding_box()["y"]
    button(desk, "Earlier").click()
    expect(written(desk)).to_have_text(lines)
    assert top.bounding_box()["y"] == pytest.approx(place, abs=2)


def test_the_oracle_takes_the_keyboard_and_a_players_own_dice(desk):
    reach(desk, "#own-dice").check()
    desk.get_by_label("Very likely").check()
    desk.fill("#write-text", "Is it open?")
    desk.keyboard.press("Alt+Enter")
    assert enter_dice(desk, 6) == "Ask Is it open?"
    answer = "Is it open? · very likely 6 6 6 Yes, and"
    expect(desk.locator(PASSAGES).last).to_contain_text(answer)
    expect(desk.get_by_label("Even 50%")).to_be_checked()
    desk.fill("#write-text", "It is.")
    desk.keyboard.press("Control+Enter")
    expect(written(desk)).to_have_text(["It is."])


def test_a_draft_outlasts_a_roll_a_refusal_and_a_reload_on_a_phone(open_page):
    page = open_page(**PHONE)
    address = open_sheet(page)
    page.get_by_role("link", name="Story").click()
    draft = "Too long for the name of a scene. " * 7
    page.fill("#write-text", draft)
    tab(page, "Roll").click()
    pause(page)
    assert axe_findings(page) == []
    button(page, "wiry +2").click()
    button(page, "Roll").click()
    expect(page.locator(PASSAGES).last).to_contain_text("Average check · wiry +2")
    expect(page.locator(PASSAGES).last).to_be_in_viewport()
    pause(page)
    button(page, "New scene").click()
    expect(page.locator("#notices")).to_contain_text("200")
    expect(page.locator("#write-text")).to_have_value(draft)
    page.reload()
    expect(page.locator("#write-text")).to_have_value(draft)
    assert stored(address).history[-1] == "Average check"


def test_words_written_while_the_line_is_down_show_as_waiting(desk):
    desk.route(CHANGES, lambda route: route.abort())
    desk.fill("#write-text", "Into the <b>dark</b>.")
    button(desk, "Write").click()
    desk.reload()
    expect(desk.locator(PASSAGES).last).to_have_text("Into the <b>dark</b>. waiting")
    desk.unroute(CHANGES)
    expect(written(desk)).to_have_text(["Into the <b>dark</b>."])
    expect(desk.locator(PASSAGES)).to_have_count(2)


def test_a_printed_report_has_the_story_and_no_controls(desk):
    say(desk, "The mill", "New scene")
    say(desk, "The wheel is still.")
    button(desk, "Play report").click()
    desk.locator("#dialog").get_by_role("link", name="Print").click()
    expect(button(desk, "Print")).to_be_visible()
    desk.emulate_media(media="print")
    assert desk.inner_text("#panel-report").split() == (
        ["The", "story", "so", "far", "The", "mill", "The", "wheel", "is", "still."]
    )
    expect(desk.get_by_role("heading", name="Mara Voss")).to_be_visible()


def test_a_tap_on_a_scene_corrects_its_heading(desk):
    say(desk, "The drowned mil", "New scene")
    heading = desk.locator("#story-lines .turn h3")
    expect(heading).to_have_text("The drowned mil")
    pause(desk)
    heading.click()
    desk.get_by_label("Heading").fill("The drowned mill")
    expect(heading).to_have_text("The drowned mill")
    assert axe_findings(desk) == []


def test_a_notice_leaves_the_storys_last_line_in_sight(open_page):
    page = open_page(**PHONE)
    address = open_sheet(page)
    act(page, address, "write_entry", text="The wheel turns.\n\n" * 30)
    act(page, address, "lose_hp", amount=1)
    page.reload()
    page.get_by_role("link", name="Story", exact=True).tap()
    pause(page)
    page.tap("#undo")
    notice, last = page.locator(".notice"), page.locator(PASSAGES).last
    expect(notice).to_contain_text("Undid")
    pause(page)
    line, over = last.bounding_box(), notice.bounding_box()
    assert line["y"] + line["height"] <= over["y"] and over["height"] < 70
    button(page, "OK").tap()
    pause(page)
    assert last.bounding_box() == line


def test_looking_someone_up_brings_no_keyboard(desk):
    act(desk, desk.url, "add_to_roster", kind="person", name="Brother Anselm")
    desk.click("#open-roster")
    expect(desk.locator("#dialog-title")).to_be_focused()


@pytest.mark.parametrize("reading", [5, 19])
def test_turning_or_widening_the_window_keeps_the_place_in_the_story(open_page, reading):
    page = open_page(**PHONE)
    address = open_sheet(page)
    for number in range(20):
        act(page, address, "write_entry", text=f"Passage {number}. " + "The wheel turns. " * 12)
    page.reload()
    tab(page, "Story").click()
    written(page).nth(reading).evaluate("one => one.scrollIntoView({block: 'center'})")
    for width, height, current in ((800, 390, "Story"), (1280, 800, "Play"), (390, 800, "Story")):
        pause(page)
        page.set_viewport_size({"width": width, "height": height})
        pause(page)
        expect(written(page).nth(reading)).to_be_in_viewport()
        expect(page.locator(".hero-tabs [aria-current]")).to_have_text(current, use_inner_text=True)
