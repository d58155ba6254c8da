"""A pick is asked about as the finger comes down. The tray must end as it does by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import middle, open_sheet, pause

PREVIEWS = re.compile(r"\?preview=roll")
NAMES = "#panel-traits label.name"


class Previews:
    """Holds up the tray's requests until they are let through."""

    def __init__(self, page):
        self.page, self.held, self.count = page, [], 0
        page.route(PREVIEWS, self._hold)

    def _hold(self, route):
        self.held.append(route)
        self.count += 1

    def answer(self):
        self.page.wait_for_timeout(50)
        while self.page.locator("#tray.htmx-request").count():
            while self.held:
                self.held.pop(0).continue_()
            self.page.wait_for_timeout(20)


@pytest.fixture
def page(open_page):
    page = open_page()
    open_sheet(page)
    return page


def press(page, row):
    page.mouse.move(*middle(page.locator(NAMES).nth(row)))
    page.mouse.down()


def line(page):
    return page.inner_text(".tray-line")


def line_by_keyboard(page, *rows):
    if page.locator(".pick :checked").count():
        page.click("#clear-picks")
    for row in rows:
        page.press("#" + page.locator(NAMES).nth(row).get_attribute("for"), "Space")
    expect(page.locator("#tray.htmx-request")).to_have_count(0)
    return line(page)


def test_a_tap_asks_once_and_before_it_ends(page):
    expected = line_by_keyboard(page, 1)
    line_by_keyboard(page)
    previews = Previews(page)
    press(page, 1)
    expect(page.locator("#tray.htmx-request")).to_have_count(1)
    expect(page.locator(".pick :checked")).to_have_count(0)
    page.mouse.up()
    previews.answer()
    assert (line(page), previews.count) == (expected, 1)


def test_a_finger_that_slides_away_changes_nothing(page):
    before = line(page)
    previews = Previews(page)
    press(page, 1)
    page.mouse.move(0, 0)
    page.mouse.up()
    previews.answer()
    assert (line(page), previews.count) == (before, 1)
    expect(page.locator(".pick :checked, .how:visible")).to_have_count(0)


def test_a_press_that_outlasts_the_answer_shows_it_only_when_it_ends(page):
    expected = line_by_keyboard(page, 1)
    before = line_by_keyboard(page)
    previews = Previews(page)
    press(page, 1)
    previews.answer()
    assert line(page) == before != expected
    page.mouse.up()
    previews.answer()
    assert line(page) == expected


def test_a_tap_asks_for_itself_if_the_early_request_never_went(page):
    expected = line_by_keyboard(page, 1)
    line_by_keyboard(page)
    page.evaluate("addEventListener('input-ahead', (event) => event.stopPropagation(), true)")
    previews = Previews(page)
    press(page, 1)
    assert not page.locator("#tray.htmx-request").count()
    page.mouse.up()
    previews.answer()
    assert line(page) == expected


@pytest.mark.parametrize(("taps", "left"), [((1, 2), (1, 2)), ((1, 1), ()), ((1, 2, 2), (1,))])
def test_taps_that_outrun_the_line_end_on_what_is_picked(page, taps, left):
    expected = line_by_keyboard(page, *left)
    line_by_keyboard(page)
    previews = Previews(page)
    for row in taps:
        pause(page)
        press(page, row)
        page.mouse.up()
    previews.answer()
    assert line(page) == expected
