"""Picks and dialogs ask as the finger comes down. The page must end as it does by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import SlowLine, middle, open_sheet, pause

READS = re.compile(r"\?(preview|dialog)=")
MORE = "#panel-traits .more"
NAMES = "#panel-traits label.name"


class Reads(SlowLine):
    def __init__(self, page):
        super().__init__(page, READS)

    def answer(self):
        self._page.wait_for_timeout(50)
        while self._page.locator(".htmx-request").count():
            while self._held:
                self.let_one_through()
            self._page.wait_for_timeout(20)


@pytest.fixture
def page(open_page):
    page = open_page()
    open_sheet(page)
    return page


def press(page, row, controls=NAMES):
    page.mouse.move(*middle(page.locator(controls).nth(row)))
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
    reads = Reads(page)
    press(page, 1)
    expect(page.locator("#tray.htmx-request")).to_have_count(1)
    expect(page.locator(".pick :checked")).to_have_count(0)
    page.mouse.up()
    reads.answer()
    assert (line(page), reads.count) == (expected, 1)


def test_a_finger_that_slides_away_changes_nothing(page):
    before = line(page)
    reads = Reads(page)
    press(page, 1)
    page.mouse.move(0, 0)
    page.mouse.up()
    reads.answer()
    assert (line(page), reads.count) == (before, 1)
    expect(page.locator(".pick :checked, .how:visible")).to_have_count(0)


def test_a_press_that_outlasts_the_answer_shows_it_only_when_it_ends(page):
    expected = line_by_keyboard(page, 1)
    before = line_by_keyboard(page)
    reads = Reads(page)
    press(page, 1)
    reads.answer()
    assert line(page) == before != expected
    page.mouse.up()
    reads.answer()
    assert line(page) == expected


def test_a_tap_asks_for_itself_if_the_early_request_never_went(page):
    expected = line_by_keyboard(page, 1)
    line_by_keyboard(page)
    page.evaluate("addEventListener('input-ahead', (event) => event.stopPropagation(), true)")
    reads = Reads(page)
    press(page, 1)
    assert not page.locator("#tray.htmx-request").count()
    page.mouse.up()
    reads.answer()
    assert line(page) == expected


@pytest.mark.parametrize(("taps", "left"), [((1, 2), (1, 2)), ((1, 1), ()), ((1, 2, 2), (1,))])
def test_taps_that_outrun_the_line_end_on_what_is_picked(page, taps, left):
    expected = line_by_keyboard(page, *left)
    line_by_keyboard(page)
    reads = Reads(page)
    for row in taps:
        pause(page)
        press(page, row)
        page.mouse.up()
    reads.answer()
    assert line(page) == expected


def slide_from(page, row):
    press(page, row, MORE)
    page.mouse.move(0, 0)
    page.mouse.up()


def dialog_by_keyboard(page, row):
    page.locator(MORE).nth(row).press("Enter")
    expect(page.locator("#dialog-body .stack").first).to_be_visible()
    words = page.inner_text("#dialog")
    page.keyboard.press("Escape")
    pause(page)
    return words


@pytest.mark.parametrize(("is_long", "requests"), [(False, 1), (True, 2)])
def test_a_dialog_opens_only_when_the_tap_ends(page, is_long, requests):
    expected = dialog_by_keyboard(page, 1)
    reads = Reads(page)
    press(page, 1, MORE)
    expect(page.locator(".htmx-request")).to_have_count(1)
    if is_long:
        reads.answer()
    expect(page.locator("#dialog")).to_be_hidden()
    page.mouse.up()
    reads.answer()
    assert (page.inner_text("#dialog"), reads.count) == (expected, requests)


def test_a_finger_that_slides_to_another_dialog_opens_that_one(page):
    expected = dialog_by_keyboard(page, 2)
    reads = Reads(page)
    slide_from(page, 1)
    page.locator(MORE).nth(2).press("Enter")
    reads.answer()
    assert page.inner_text("#dialog") == expected


def test_a_tap_does_not_wait_for_the_lost_request_of_an_earlier_touch(page):
    expected = dialog_by_keyboard(page, 1)
    reads = Reads(page)
    for row in (1, 2, 1):
        slide_from(page, row)
        reads.next()
    page.locator(MORE).nth(1).click()
    reads.let_one_through()
    expect(page.locator("#dialog")).to_have_text(expected, use_inner_text=True)


def test_a_dialog_whose_early_request_fails_is_filled_in_later(page):
    expected = dialog_by_keyboard(page, 1)
    reads = Reads(page)
    press(page, 1, MORE)
    page.mouse.up()
    reads.next().abort()
    expect(page.locator("#dialog")).to_have_text(expected, use_inner_text=True)
