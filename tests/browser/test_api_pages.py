import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import axe_findings, button


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
def test_a_token_is_made_and_revoked_and_the_reference_reads_well(open_page, width, scheme):
    page = open_page(width, color_scheme=scheme)
    page.goto("/api/v1/docs")
    assert fits(page) and not axe_findings(page)
    page.get_by_role("link", name="Make a token").click()
    page.get_by_label("Name for a new token").fill("Dice bot")
    button(page, "Make a token").click()
    expect(page.get_by_label("Your new token")).to_have_value(re.compile("^traitsheet_"))
    assert fits(page) and not axe_findings(page)
    page.on("dialog", lambda question: question.accept())
    button(page, "Revoke Dice bot").click()
    expect(page.get_by_text("You have none.")).to_be_visible()
