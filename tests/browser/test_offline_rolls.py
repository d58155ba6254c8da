"""Checks, saves and the oracle in a page that is open when the real server stops."""

import os
import re
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    PHONE,
    SlowLine,
    act,
    axe_findings,
    button,
    enter_dice,
    exported,
    open_sheet,
    pause,
    reach,
    wait_until_away,
    wait_until_saved,
)

WAITING = "#story-waiting > li"
# A die is one random number, and a change's key is sixteen.
ONLY_ONES = """() => {
  const real = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (list) => (list.length > 1 ? real(list) : list);
}"""


@pytest.fixture
def page(open_page, real_server):
    page = open_page(base_url=real_server.url)
    open_sheet(page)
    return page


def pick(page, name):
    page.get_by_label(f"Roll with {name}").click()


def ask(page, question):
    page.fill("#write-text", question)
    page.click("#ask")


def faces_in(passage):
    return [int(face) for face in passage.locator(".die").all_inner_texts()]


def rolls_in_the_file(page):
    wait_until_saved(page)
    return [entry for entry in exported(page)["history"] if entry.get("rolls")]


def test_a_pick_asks_the_server_nothing(page):
    asked = []
    page.on("request", lambda request: "/poll/" in request.url or asked.append(request.url))
    pick(page, "wiry")
    expect(page.locator("#check-line")).to_have_text("Net +2 wiry +256%")
    page.get_by_label("How wiry").select_option("flip")
    page.click("#mode-save")
    page.click("#harder")
    expect(page.locator("#check-line")).to_have_text("Net −2 + level 1 wiry −2 (flipped)9%")
    page.click("#tray-toggle")
    expect(page.locator("#check-ways")).to_have_text("6 of 64 rolls succeed.")
    page.fill("#dc", "tough")
    expect(page.locator("#check-line")).to_contain_text("Type the DC as a whole number")
    expect(page.locator("#check-chart")).to_be_hidden()
    pause(page)
    assert asked == []


def test_rolls_show_at_once_and_are_saved_with_the_same_faces(page, real_server):
    real_server.stop()
    wait_until_away(page)
    pick(page, "wiry")
    reach(page, "#about").fill("Leap the <gap>")
    page.click("#roll")
    pause(page)
    page.click("#mode-save")
    page.click("#roll")
    page.fill("#write-text", "Is it locked?")
    page.check("#likelihood2")
    page.click("#ask")
    waiting = page.locator(WAITING)
    expect(waiting).to_contain_text(
        ["Average check: Leap the <gap> · wiry +2 rolled offline", "Average save", "very likely"]
    )
    assert axe_findings(page) == []
    shown = [(faces_in(one), one.locator("b").inner_text()) for one in waiting.all()]
    assert [len(faces) for faces, _ in shown] == [2, 2, 3]

    real_server.start()
    entries = rolls_in_the_file(page)
    assert [(e["rolls"][0]["faces"], e["rolls"][0]["outcome"]) for e in entries] == shown
    assert all(entry["offline"] and not entry.get("own_dice") for entry in entries)
    expect(waiting).to_have_count(0)
    expect(page.locator("#story-lines .tag")).to_have_text(["rolled offline"] * 3)
    expect(page.locator(".notice")).to_have_count(0)
    pause(page)
    page.click("#roll")
    assert not rolls_in_the_file(page)[-1].get("offline")


def test_a_roll_made_before_the_page_has_noticed_shows_on_a_phone(open_page, real_server):
    page = open_page(**PHONE, base_url=real_server.url)
    open_sheet(page)
    pick(page, "knife work")
    page.route("**/poll/?*", lambda route: route.fulfill(status=204))
    real_server.stop()
    page.click("#roll")
    expect(page.locator("#result")).to_contain_text(re.compile(r"\d \d \+ 3 = \d+ against 11"))
    faces = faces_in(page.locator("#result"))
    real_server.start()
    assert [entry["rolls"][0]["faces"] for entry in rolls_in_the_file(page)] == [faces]


def test_a_line_that_only_goes_silent_does_not_hold_up_a_roll(page, real_server):
    os.killpg(real_server.process.pid, signal.SIGSTOP)
    try:
        page.click("#lose-hp")
        page.click("#roll")
        expect(page.locator(WAITING)).to_contain_text("rolled offline", timeout=15_000)
    finally:
        os.killpg(real_server.process.pid, signal.SIGCONT)
    assert [entry["offline"] for entry in rolls_in_the_file(page)] == [True]


def test_the_player_is_told_if_the_hero_had_changed_elsewhere(page):
    act(page, page.url, "add_condition", line="soaked -2")
    pick(page, "soaked")
    soaked = page.get_by_label("Roll with soaked").get_attribute("id").removeprefix("pick-")
    page.context.set_offline(True)
    wait_until_away(page)
    page.click("#roll")
    first, second = faces_in(page.locator(WAITING).filter(has_text="soaked −2"))
    act(page, page.url, "clear_condition", condition=int(soaked) // 2)
    page.context.set_offline(False)
    notice = page.locator(".notice", has_text="came out differently")
    expect(notice).to_contain_text(f"You saw: [{first}] [{second}] − 2 = {first + second - 2} ")
    expect(notice).to_contain_text(f"The log has: [{first}] [{second}] = {first + second} ")
    wait_until_saved(page)
    button(page, "OK").click()
    expect(notice).to_have_count(0)


def test_a_roll_whose_answer_was_lost_is_made_once_and_the_servers_dice_stand(page):
    line = SlowLine(page)
    page.evaluate(ONLY_ONES)
    pick(page, "wiry")
    page.click("#roll")
    line.lose_one_answer()
    expect(page.locator(f"{WAITING} .die")).to_have_text(["1", "1"])
    line.clear()
    (entry,) = rolls_in_the_file(page)
    assert not entry.get("offline")
    differs = entry["rolls"][0]["faces"] != [1, 1]
    expect(page.locator(".notice", has_text="had already rolled")).to_have_count(int(differs))


def test_real_dice_are_asked_for_and_read_here(page, real_server):
    reach(page, "#own-dice").check()
    real_server.stop()
    wait_until_away(page)
    page.click("#roll")
    expect(page.locator("#dice-title")).to_have_text("Average check: roll 2d8.")
    enter_dice(page, 9)
    expect(page.locator("#dice-problem")).to_have_text("A d8 shows 1 to 8, so it cannot show 9.")
    for die in page.locator("#dice-faces input").all():
        die.fill("6")
    page.keyboard.press("Enter")
    expect(page.locator(WAITING)).to_contain_text("own dice waiting6 6 = 12 against 11 Success")
    pause(page)
    ask(page, "Is anyone there?")
    page.click("#dice-rest")
    expect(page.locator(WAITING).last).to_contain_text("rolled offline")
    real_server.start()
    marks = [(bool(e.get("own_dice")), bool(e.get("offline"))) for e in rolls_in_the_file(page)]
    assert marks == [(True, False), (False, True)]


def test_undo_takes_back_a_waiting_roll_and_a_bad_dc_is_refused_at_once(page, real_server):
    real_server.stop()
    wait_until_away(page)
    page.click("#roll")
    expect(page.locator(WAITING)).to_have_count(1)
    reach(page, "#undo").click()
    expect(page.locator(WAITING)).to_have_count(0)
    page.fill("#dc", "1000")
    page.click("#roll")
    expect(page.locator(".notice")).to_contain_text("up to 99")
    real_server.start()
    assert [entry["standing"] for entry in rolls_in_the_file(page)] == ["undone"]
