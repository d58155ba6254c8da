"""The main journey in Firefox and in WebKit. `--basetemp FOLDER` keeps its screenshots there."""

import re
from base64 import b64decode

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.common.print_page_options import PrintOptions

from tests.browser.engines import Window, firefox, webkit
from tests.browser.test_paper import WELL_TRAVELLED, pages_of
from tests.server import Server

# Neither browser's window goes much narrower.
NARROW, WIDE = (500, 930), (1280, 930)
PANES = {"sheet": "#panel-traits", "fight": "#fight-pane", "story": "#story-pane"}


@pytest.fixture(params=[firefox, webkit])
def window(request, tmp_path, monkeypatch):
    # Selenium must never fetch a browser or a driver.
    monkeypatch.setenv("SE_OFFLINE", "true")
    with request.param(tmp_path) as driver:
        yield Window(driver)
        driver.save_screenshot(tmp_path / "last.png")


def test_a_hero_is_built_played_shared_and_levelled(window, tmp_path):
    def look(name):
        window.driver.save_screenshot(tmp_path / f"{name}.png")
        assert window.run("return document.body.scrollWidth <= document.body.clientWidth"), name

    with Server(tmp_path / "data") as server:
        window.driver.get(server.url)
        window.resize(*NARROW)
        build(window, look)
        roll_a_check(window, look)
        lose_hp_with_the_line_cut(window, server)
        open_the_copy(window, server, look)
        take_damage_in_a_dialog(window, look)
        write_notes(window)
        visit_the_panes(window, look)
        # Several times, since the order of a resize's events differs from one to the next.
        for size in (WIDE, NARROW, WIDE, NARROW, WIDE):
            window.resize(*size)
        for part in ("#hp", "#panel-traits", "#gear", "#xp"):
            window.until(lambda part=part: window.is_in_sight(part), f"{part} in sight")
        look("whole")
        window.tap(".hero-tabs [href='#play']")
        for part in ("#hp", "#panel-traits", "#write-text", "#roll"):
            window.until(lambda part=part: window.is_in_sight(part), f"{part} in sight")
        look("wide")
        link = share(window)
        now, most = hp(window)
        gain = level_up(window, look) - most

        # An open sheet that lost its cookie would reload.
        window.driver.get(f"{server.url}/rules/")
        window.driver.delete_all_cookies()
        window.driver.get(link)
        window.expect_within(".standing", "level 2")
        window.expect("#hp", f"{now + gain}/{most + gain}")
        assert "ferryman" not in window.driver.page_source
        look("shared")


@pytest.mark.parametrize("window", [firefox], indirect=True)
def test_firefox_prints_a_hero_and_the_blank_sheet_on_one_page(window, tmp_path):
    with Server(tmp_path / "data") as server:
        window.driver.get(f"{server.url}/heroes/paste/")
        window.resize(*NARROW)
        window.type("textarea[name=text]", WELL_TRAVELLED)
        window.tap("main form .primary")
        window.tap("#panel-draft_dock .primary")
        window.expect(".play-head h1", "Mara Voss")
        for address in (f"{window.driver.current_url}print/", f"{server.url}/print/blank/"):
            window.driver.get(address)
            window.until(lambda: window.run("return document.fonts.status") == "loaded", "fonts")
            for centimetres in ((21.0, 29.7), (21.59, 27.94)):
                paper = PrintOptions()
                paper.page_width, paper.page_height = centimetres
                paper.margin_top = paper.margin_bottom = paper.margin_left = paper.margin_right = 1
                (text,) = pages_of(b64decode(window.driver.print_page(paper)))
                assert "Traits" in text and "Heroic" in text


def hp(window):
    return [int(figure) for figure in window.text("#hp").split("/")]


def build(window, look):
    window.tap("form[action$='/new/'] button")
    window.type("#hero-name", "Mara Voss")
    window.type("#add-archetype-text", "river smuggler +3", Keys.ENTER)
    window.expect("#attack", "+3")
    before = int(window.text("#hp"))
    window.type("#add-trait-text", "wiry +2", Keys.ENTER)
    window.tap("[aria-label='More for wiry']")
    window.tap("[aria-label='wiry counts for HP']")
    window.expect("#hp", str(before + 2))
    window.type("[aria-label='wiry counts for HP']", Keys.ESCAPE)
    window.tap("#fray [value=thief]")
    window.expect("#status", "Saved")
    look("builder")
    window.tap("#panel-draft_dock .primary")
    window.expect(".play-head h1", "Mara Voss")
    window.expect("#hp", f"{before + 2}/{before + 2}")


def roll_a_check(window, look):
    window.tap("#panel-traits label.name")
    window.expect("#net", "+3")
    window.tap("[aria-label='Roll with wiry +2']")
    window.expect_within("#terms", "wiry")
    window.tap("#harder")
    window.expect("#dc-name", "Hard")
    assert re.fullmatch(r"\d+%", window.text("#chance"))
    window.tap("#roll")
    window.find("#result .die")
    window.expect_within("#result", "Hard")
    assert all(map(window.is_in_sight, ("#hp", "#result", "#roll")))
    look("sheet")


def lose_hp_with_the_line_cut(window, server):
    now, most = hp(window)
    server.stop()
    window.tap("#lose-hp")
    window.tap("#lose-hp")
    window.expect("#hp", f"{now - 2}/{most}")
    window.expect("#status", "Not saved yet (2)")
    window.expect_within("#notices", "cannot be reached")
    server.start()
    window.expect("#status", "Saved")
    window.driver.refresh()
    window.expect("#hp", f"{now - 2}/{most}")


def open_the_copy(window, server, look):
    address, (now, most) = window.driver.current_url, hp(window)
    is_kept = """return caches.match(location.pathname).then((copy) => copy?.text())
      .then((html) => html?.includes(`data-version="${document.body.dataset.version}"`))"""
    window.until(lambda: window.run(is_kept), "a copy of the sheet")
    window.driver.get("about:blank")
    server.stop()
    window.driver.get(address)
    window.expect_within("#kept", "This copy is from")
    window.expect("#hp", f"{now}/{most}")
    window.tap("#gain-hp")
    window.expect("#status", "Not saved yet (1)")
    look("kept")
    server.start()
    window.expect("#status", "Saved")
    window.driver.refresh()
    window.expect("#hp", f"{now + 1}/{most}")


def take_damage_in_a_dialog(window, look):
    now, most = hp(window)
    window.tap("#hp-more")
    window.until(lambda: window.run("return document.activeElement.id") == "hp-amount", "focus")
    look("dialog")
    window.type("#hp-amount", "3", Keys.ENTER)
    window.expect("#hp", f"{now - 3}/{most}")
    window.expect("#dialog", "")


def write_notes(window):
    notes = "\n".join(f"Owes ferryman {number}" for number in range(12))
    window.type("#notes", notes.replace("\n", Keys.ENTER))
    window.expect("#status", "Saved")
    window.driver.refresh()
    field = window.find("#notes")
    assert field.get_property("value") == notes
    hidden = "return arguments[0].scrollHeight - arguments[0].clientHeight"
    window.until(lambda: window.run(hidden, field) <= 2, "all twelve lines to show")


def visit_the_panes(window, look):
    def turn_to(pane):
        window.tap(f".hero-tabs [href='#{pane}']")
        window.until(lambda: window.text(PANES[pane]), f"the {pane} pane")
        assert [name for name, part in PANES.items() if window.text(part)] == [pane]
        assert window.text(".hero-tabs [aria-current=page]") == pane.title()
        assert window.is_in_sight("#hp")

    turn_to("fight")
    window.find("#pane-foe-line")
    look("fight")
    turn_to("story")
    window.type("#write-text", "The wheel has not turned in years.")
    window.tap("#write")
    window.expect_within("#story-lines", "The wheel has not turned in years.")
    look("story")
    turn_to("sheet")
    window.run("scrollTo(0, 0)")


def share(window):
    window.tap("#share")
    window.tap("[aria-labelledby=way-live_link]")
    window.tap("#make-link")
    link = window.find("#share-link").get_property("value")
    window.type("#share-link", Keys.ESCAPE)
    window.expect("#dialog", "")
    return link


def level_up(window, look):
    """Returns the new maximum HP."""
    window.tap("#level-up")
    window.tap("[aria-label='Raise wiry']")
    window.type("[aria-label='Reason for wiry']", "Swam the weir")
    window.expect_within("#preview", "+2 → +3")
    most = re.search(r"HP \d+ → (\d+)", window.text("#preview"))[1]
    look("level-up")
    window.tap("#confirm-level")
    window.expect_within(".standing", "level 2")
    return int(most)
