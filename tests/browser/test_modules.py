"""The scripts are real modules, whether joined or not."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.helpers import open_sheet, reload_when_saved

SOURCES = Path(__file__).parents[2] / "static/js/site"


def test_the_sheet_works_from_the_modules_as_they_are_written(open_page):
    page = open_page()
    served = set()

    def serve(route):
        served.add(name := route.request.url.rpartition("/")[2])
        route.fulfill(path=SOURCES / name)

    main = {"body": 'import "./site/main.js";', "content_type": "text/javascript"}
    page.route("**/js/site.*js", lambda route: route.fulfill(**main))
    page.route("**/js/site/*.js", serve)
    open_sheet(page)
    page.click("#lose-hp")
    reload_when_saved(page)
    expect(page.locator("#hp")).to_have_text("7/8")
    assert served == {source.name for source in SOURCES.glob("*.js")}


def test_the_scripts_add_no_global(open_page):
    page = open_page()
    open_sheet(page)
    assert page.evaluate("[typeof htmx, typeof modules, typeof byId, typeof post]") == [
        "object",
        *["undefined"] * 3,
    ]
