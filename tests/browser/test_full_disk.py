"""What a player sees while a real server cannot save."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import axe_findings, button, open_sheet, reload_when_saved
from tests.faults.databases import new_database
from tests.server import Server


@pytest.mark.skipif(sys.platform != "linux", reason="It needs prlimit and /proc.")
def test_taps_wait_for_room_on_the_disk_and_the_page_says_why(open_page, tmp_path):
    with new_database(tmp_path) as database, Server(tmp_path, **database.variables) as server:
        page = open_page(width=390, base_url=server.url)
        open_sheet(page)
        home = page.context.new_page()
        home.goto("/")
        with database.full(server):
            page.click("#lose-hp", click_count=2)
            expect(page.locator("#notices")).to_contain_text("its disk is full")
            expect(page.locator("#status")).to_have_text("Not saved yet (2)")
            expect(page.locator("#hp [data-shown=pending]")).to_have_text("6")
            button(home, "New hero").click()
            expect(home.locator("main")).to_contain_text("its disk is full")
            assert axe_findings(home) == []
        expect(page.locator("#hp [data-shown]")).to_have_count(0)
        expect(page.locator("#hp")).to_have_text("6/8")
        expect(page.locator("#notices")).to_be_empty()
        reload_when_saved(page)
        expect(page.locator("#hp")).to_have_text("6/8")
