"""How Share fits a screen, and the page in one file as it is downloaded and printed."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import button, open_dialog, open_sheet, pause


@pytest.mark.parametrize("size", [(390, 844), (1280, 800)])
def test_every_way_to_share_is_in_sight(open_page, size):
    page = open_page(*size)
    open_sheet(page)
    open_dialog(page, "share")
    expect(page.locator("#hint-live_link")).to_be_in_viewport(ratio=1)


def test_a_phone_breaks_neither_the_forms_of_text_nor_a_command(open_page):
    page = open_page(390, 844)
    open_sheet(page)
    open_dialog(page, "as_text")
    expect(page.locator(".as-text .chip")).to_have_count(4)
    assert len({chip.bounding_box()["y"] for chip in page.locator(".as-text .chip").all()}) == 1
    page.keyboard.press("Escape")
    pause(page)
    open_dialog(page, "live_link")
    command = page.get_by_text("traitsheet --host", exact=True)
    assert command.evaluate("(one) => one.getClientRects().length") == 1


def test_a_failed_download_is_said_in_the_page_and_can_be_tried_again(open_page):
    page = open_page()
    open_sheet(page)
    open_dialog(page, "one_file")
    page.context.route("**/export.html*", lambda route: route.abort())
    pause(page)
    page.check("#one-file-growth")
    button(page, "Download the page").click()
    expect(page.locator("#notices")).to_contain_text("The page was not downloaded")
    assert page.context.pages == [page]
    page.context.unroute("**/export.html*")
    pause(page)
    with page.expect_download() as coming:
        button(page, "Try again").click()
    assert coming.value.suggested_filename == "Mara Voss.html"

    paper = page.context.new_page()
    paper.set_content(Path(coming.value.path()).read_text(encoding="utf-8"))
    expect(paper.get_by_role("heading", name="Ledger")).to_be_visible()
    expect(paper.locator(".vitals progress")).to_be_visible()
    # On paper the bar is white, and would rub out the frame below it.
    paper.emulate_media(media="print")
    expect(paper.locator(".vitals progress")).to_be_hidden()
