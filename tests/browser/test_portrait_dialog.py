from playwright.sync_api import expect

from tests.browser.helpers import axe_findings, button, open_dialog, open_sheet
from tests.web.portraits.test_portrait import flag, saved


def choose(page, picture):
    with page.expect_file_chooser() as chooser:
        page.click("#choose-portrait")
    chooser.value.set_files({"name": "me.png", "mimeType": "image/png", "buffer": picture})


def test_a_portrait_is_refused_chosen_and_removed(open_page):
    page = open_page(width=390)
    open_sheet(page)
    open_dialog(page, "portrait")
    choose(page, b"no picture")
    expect(page.locator("#notices")).to_contain_text("not a JPEG")
    choose(page, saved(flag()))
    expect(page.locator("#portrait img")).to_have_js_property("naturalWidth", 80)
    assert axe_findings(page) == []
    page.on("dialog", lambda question: question.accept())
    button(page, "Remove the portrait").click()
    expect(page.locator("#portrait")).to_have_text("MV")
