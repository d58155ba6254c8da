"""A whole solo session on a phone, from its first scene to its report, on one page."""

import re

from playwright.sync_api import expect

from tests.browser.helpers import (
    PHONE,
    axe_findings,
    button,
    enter_dice,
    open_sheet,
    pause,
    stored,
    wait_until_saved,
)

PROSE = "The wheel has not turned in years, but there is a light in the loft."


def tap(control):
    # A tap on something that has just moved is taken for half of a double tap.
    expect(control).to_be_visible()
    wait_until_saved(control.page)
    pause(control.page)
    control.tap()


def say(page, text, name):
    page.fill("#write-text", text)
    tap(button(page, name))


def go_to(page, pane):
    tap(page.get_by_role("link", name=pane, exact=True))


def test_a_session_from_the_first_scene_to_the_report(open_page):
    page = open_page(**PHONE)
    address = open_sheet(page)
    loads = []
    page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    last = page.locator("#story-lines .passages > li").last

    go_to(page, "Story")
    tap(button(page, "Start session"))
    say(page, "The drowned mill", "New scene")
    say(page, PROSE, "Write")
    tap(page.get_by_label("Unlikely 25%"))
    say(page, "Is the miller still here?", "Ask")
    expect(last).to_contain_text(re.compile(r"still here\? · unlikely\s+\d \d (Yes|No)"))
    expect(last).to_be_in_viewport()

    tap(button(page, "Tables"))
    tap(page.locator("#roll-spark"))
    expect(last).to_contain_text("Spark")
    tap(button(page, "Tables"))
    tap(page.locator("#roll-person"))
    tap(button(page, "Keep this person"))
    expect(page.locator("#open-roster")).to_contain_text("People 1")

    go_to(page, "Roll")
    tap(button(page, "wiry +2"))
    tap(button(page, "Roll"))
    expect(last).to_contain_text("Average check · wiry +2")

    go_to(page, "Sheet")
    tap(page.locator("#new-ability summary"))
    tap(button(page, "Cast a spell"))
    page.fill("#cast-spell", "marsh light")
    tap(page.locator("#confirm-cast"))
    expect(page.locator("#hp")).to_have_text("6/8")

    go_to(page, "Fight")
    page.get_by_label("Stat line").fill("Bog ghoul HD 1 AC 7")
    tap(button(page, "Add foes"))
    expect(page.locator("#foes")).to_contain_text("Bog ghoul")
    # With real dice, the first blow is sure to end it.
    tap(page.locator("#tray-toggle"))
    tap(page.locator("#own-dice"))
    tap(button(page, "Fight a round"))
    enter_dice(page, 20)
    expect(page.locator("#dice-title")).not_to_contain_text("d20")
    enter_dice(page, 2)
    tap(button(page, "End fight"))

    go_to(page, "Story")
    expect(last).to_contain_text("ghoul")
    assert axe_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    tap(button(page, "End session"))
    tap(button(page, "End and write the recap"))
    expect(last).to_contain_text("Ended session 1")
    expect(page.locator("#notices")).not_to_contain_text("Ended session 1", timeout=1000)

    tap(button(page, "Play report"))
    expect(page.locator("#dialog-title")).to_have_text("Play report: Session 1")
    told = ["## The drowned mill", PROSE, "Is the miller still here?", "Spark", "Person"]
    mechanics = ["Average check", "marsh light at level 1", "Round 1"]
    events = ["Cast marsh light", "Defeated Bog ghoul"]
    report = page.locator("#report-markdown")
    expect(report).to_have_value(re.compile(".*".join(map(re.escape, told + mechanics)), re.S))
    tap(button(page, "Story only"))
    expect(report).not_to_have_value(re.compile("|".join(mechanics)))
    expect(report).to_have_value(re.compile(".*".join(map(re.escape, told + events)), re.S))
    tap(button(page, "Copy as Markdown"))
    expect(page.locator("#notices")).to_contain_text("Copied.")

    hero = stored(address).hero
    assert (hero.xp, hero.hp, hero.in_session, loads) == (1, 6, False, [])
