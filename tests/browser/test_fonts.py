"""The fonts' extra files reach only the pages that need them, and on the first view."""

import pytest

from tests.browser.helpers import open_sheet


def fonts_of_the_title(page):
    session = page.context.new_cdp_session(page)
    root = session.send("DOM.getDocument")["root"]["nodeId"]
    session.send("CSS.enable")
    title = session.send("DOM.querySelector", {"nodeId": root, "selector": "h1"})
    return session.send("CSS.getPlatformFontsForNode", title)["fonts"]


@pytest.mark.parametrize(
    ("name", "extra"),
    [("Zoë’s Œuvre", set()), ("Łukasz Dvořák Şahin", {"latin-ext"}), ("Nguyễn", {"vietnamese"})],
)
def test_a_name_fetches_only_the_letters_that_it_needs(open_page, name, extra):
    page, asked = open_page(), []
    page.on("request", lambda request: asked.append(request.url))
    open_sheet(page, f"Name: {name}\nArchetype: scout +2")
    page.goto(f"{page.url}print/")
    page.evaluate("document.fonts.ready")
    assert {subset for subset in ("latin-ext", "vietnamese") if subset in str(asked)} == extra
    assert {font["isCustomFont"] for font in fonts_of_the_title(page)} == {True}
