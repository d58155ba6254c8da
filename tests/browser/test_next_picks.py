"""A pick's net shows before the server answers. It must be what the server then says."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    SlowLine,
    act,
    axe_findings,
    button,
    open_sheet,
    pause,
    wait_until_saved,
)

AHEAD = re.compile("/next-picks/")
PREVIEWS = re.compile(r"\?preview=")
LINE = ".tray-line"


@pytest.fixture
def page(open_page):
    page = open_page()
    with page.expect_response(AHEAD):
        open_sheet(page)
    pause(page)
    return page


def tap(page, name):
    page.get_by_label(f"Roll with {name}").click()


def test_the_net_does_not_wait_for_the_line(page):
    previews = SlowLine(page, PREVIEWS)
    for name, net in (("wiry", "+2"), ("knife work", "+5"), ("wiry", "+3")):
        with page.expect_response(AHEAD):
            tap(page, name)
            expect(page.locator("#net")).to_have_text(net)
        pause(page)
        shown = page.inner_text(LINE)
        previews.let_one_through()
        expect(page.locator("#panel-tray_line")).not_to_have_attribute("data-panel", "")
        assert page.inner_text(LINE) == shown


def test_a_pick_that_is_taken_back_with_the_line_cut_gives_the_old_net_again(page):
    page.context.set_offline(True)
    tap(page, "wiry")
    expect(page.locator("#net")).to_have_text("+2")
    pause(page)
    tap(page, "wiry")
    expect(page.locator("#net")).to_have_text("0")


def test_with_the_line_cut_no_number_shows_that_is_for_another_roll(page):
    unknown, odds = page.locator("#tray .unforeseen"), page.locator("#panel-tray_odds")
    page.click("#tray-toggle")
    page.context.set_offline(True)
    tap(page, "wiry")
    expect(odds).to_be_hidden()
    expect(page.locator("#net")).to_be_visible()
    button(page, "Play on").click()
    how = page.get_by_label("How wiry")
    how.select_option("flip")
    expect(unknown).to_be_visible()
    expect(page.locator(LINE)).to_be_hidden()
    assert axe_findings(page) == []
    how.select_option("full")
    expect(unknown).to_be_hidden()
    expect(page.locator("#net")).to_have_text("+2")
    tap(page, "knife work")
    expect(unknown).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#net")).to_have_text("+5")
    expect(unknown).to_be_hidden()
    expect(odds).to_be_visible()


def test_a_late_answer_does_not_bring_back_a_pick_that_was_taken_back(page):
    SlowLine(page, AHEAD)
    previews = SlowLine(page, PREVIEWS)
    tap(page, "wiry")
    late = previews.next()
    tap(page, "wiry")
    previews.wait_for_change()
    late.continue_()
    pause(page)
    assert page.inner_text("#net") == "0"


def another_pick(page):
    tap(page, "knife work")
    expect(page.locator("#net")).to_have_text("+3")


def another_dc(page):
    with page.expect_response(PREVIEWS):
        page.click("#harder")


def another_hero(page):
    act(page, page.url, "add_condition", line="soaked -1")
    expect(page.get_by_label("Roll with soaked")).to_be_attached()


@pytest.mark.parametrize("change", [another_pick, another_dc, another_hero])
def test_lines_from_before_a_change_are_not_shown(page, change):
    SlowLine(page, AHEAD)
    change(page)
    pause(page)
    before, previews = page.inner_text(LINE), SlowLine(page, PREVIEWS)
    tap(page, "wiry")
    pause(page)
    assert page.inner_text(LINE) == before
    previews.clear()
    expect(page.locator("#terms")).to_contain_text("wiry")


def test_a_roll_costs_one_request_for_lines_and_none_for_panels(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url.split("/")[5]))
    for _ in range(2):
        with page.expect_response(AHEAD):
            page.click("#roll")
            wait_until_saved(page)
    pause(page)
    assert [part for part in asked if part != "poll"] == ["do", "next-picks"] * 2


def test_lines_that_come_after_the_tap_serve_it_if_its_preview_has_not_come(page):
    ahead, previews = SlowLine(page, AHEAD), SlowLine(page, PREVIEWS)
    tap(page, "wiry")
    ahead.wait_for_change()
    tap(page, "knife work")
    previews.wait_for_change()
    pause(page)
    assert page.inner_text("#net") == "+2"
    ahead.let_one_through()
    expect(page.locator("#net")).to_have_text("+5")
