from tests.browser.helpers import open_sheet
from tests.layout import layout_shift


def test_nothing_moves_while_a_slow_phone_loads_the_sheet(open_page):
    page = open_page(width=390, height=850)
    address = open_sheet(page)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 8})
    for _ in range(3):
        page.goto(address, timeout=60_000)
        assert layout_shift(page) == 0
