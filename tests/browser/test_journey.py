"""From the first visit to the second level."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, make_share_link, reach, wait_until_saved
from tests.server import Server


@pytest.mark.quick
def test_a_hero_is_built_shared_and_levelled_and_outlasts_a_restart(open_page, tmp_path):
    with Server(tmp_path / "data") as server:
        page = open_page(base_url=server.url)
        page.goto("/")
        button(page, "New hero").click()
        page.fill("#hero-name", "Mara Voss")
        page.fill("#add-archetype-text", "river smuggler +3")
        page.keyboard.press("Enter")
        expect(page.locator("#attack")).to_have_text("+3")
        left = page.locator("#points-left b")
        points, hp, ac = (int(page.inner_text(at)) for at in ("#points-left b", "#hp", "#ac"))

        page.fill("#add-trait-text", "wiry +2")
        page.keyboard.press("Enter")
        expect(left).to_have_text(str(points - 2))
        reach(page, "[aria-label='wiry counts for HP']").check()
        expect(page.locator("#hp")).to_have_text(str(hp + 2))
        page.get_by_label("wiry counts for AC").check()
        expect(page.locator("#ac")).to_have_text(str(ac - 2))

        page.fill("#add-trait-text", "lucky +9")
        page.keyboard.press("Enter")
        expect(page.locator("#problems")).to_contain_text("lucky")
        page.click("#begin-play")
        expect(page.locator("#notices")).to_contain_text("lucky")
        page.get_by_label("More for lucky").click()
        button(page, "Remove").click()
        expect(page.locator("#problems")).to_be_empty()
        reach(page, "#fray [value=thief]").check()
        page.click("#begin-play")
        expect(page.locator("header h1")).to_have_text("Mara Voss")
        page.fill("#notes", "Owes the ferryman")

        link = make_share_link(page)
        friend = open_page(width=390)
        friend.goto(link)
        expect(friend.locator("header .standing")).to_contain_text("level 1")
        page.click("#dialog-close")

        page.click("#level-up")
        button(page, "Raise wiry").click()
        page.get_by_label("Reason for wiry").fill("Swam the weir")
        expect(page.locator("#preview")).to_contain_text("+2 → +3")
        foreseen = re.search(r"HP\s+\d+ → (\d+)", page.inner_text("#preview"))[1]
        page.click("#confirm-level")
        expect(page.locator("#hp")).to_have_text(f"{foreseen}/{foreseen}")
        page.click("#lose-hp")
        wait_until_saved(page)

        server.stop()
        page.click("#lose-hp")
        expect(page.locator("#notices")).to_contain_text("cannot be reached")
        server.start()
        wait_until_saved(page)

        for reader in (page, friend):
            reader.reload()
            expect(reader.locator("header .standing")).to_contain_text("level 2")
            expect(reader.locator("#hp")).to_have_text(f"{int(foreseen) - 2}/{foreseen}")
            expect(reader.locator("#ac")).to_have_text(str(ac - 3))
            expect(reader.locator("#attack")).to_have_text("+4")
        expect(page.locator("#notes")).to_have_value("Owes the ferryman")
        assert "ferryman" not in friend.content()


def tab_to(page, selector, key="Tab"):
    target = page.locator(selector).first
    expect(target).to_be_attached()
    handle = target.element_handle()
    for _ in range(120):
        if handle.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"The keyboard does not reach {selector}.")


def test_the_keyboard_alone_builds_plays_shares_and_levels(open_page):
    page = open_page()
    keys = page.keyboard

    def enter(selector, text="", key="Tab"):
        tab_to(page, selector, key)
        keys.type(text)
        keys.press("Enter")

    page.goto("/")
    enter("button:text-is('New hero')")
    page.wait_for_url("**/heroes/*/")
    enter("#hero-name", "Odile")
    enter("#add-archetype-text", "burglar +3")
    wait_until_saved(page)
    enter("#add-trait-text", "wiry +1")
    enter("[aria-label='Raise wiry']", key="Shift+Tab")
    enter("[aria-label='More for wiry']")
    tab_to(page, "[aria-label='wiry counts for HP']")
    keys.press("Space")
    enter("#begin-play")
    expect(page.locator("header h1")).to_have_text("Odile")
    page.wait_for_load_state()
    expect(page.locator("#panel-traits")).to_contain_text("+2 wiry HP")

    most = int(page.inner_text("#hp").split("/")[1])
    enter("#hp-more")
    expect(page.locator("#hp-amount")).to_be_focused()
    enter("#hp-amount", "2")
    expect(page.locator("#hp")).to_have_text(f"{most - 2}/{most}")
    expect(page.locator("#hp-more")).to_be_focused()

    enter("#share", key="Shift+Tab")
    expect(button(page, "Save the picture")).to_be_focused()
    keys.press("Escape")
    expect(page.locator("#share")).to_be_focused()

    enter("#level-up")
    page.wait_for_url("**/level-up/")
    enter("[aria-label='Raise wiry']")
    enter("[aria-label='Reason for wiry']", "Climbed the mint")
    enter("#confirm-level")
    expect(page.locator("#panel-traits")).to_contain_text("+3 wiry")
    expect(page.locator("header .standing")).to_contain_text("level 2")
