"""What Chromium fetches for a sheet when its cache is empty."""

from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.chromium import find_chromium, launch_chromium
from tests.layout import layout_shift


class Weight(NamedTuple):
    kilobytes: float
    requests: int
    other_hosts: int
    shift: float


def cold_sheet(server, hero, width):
    """The bytes are those on the wire, headers included."""
    with sync_playwright() as driver, launch_chromium(driver, find_chromium()) as browser:
        context = browser.new_context(viewport={"width": width, "height": 850})
        context.add_cookies([{"name": "traitsheet_key", "value": hero.key, "url": server.url}])
        page, asked, sizes = context.new_page(), [], []
        network = context.new_cdp_session(page)
        network.on("Network.requestWillBeSent", lambda event: asked.append(event["request"]["url"]))
        network.on(
            "Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"])
        )
        network.send("Network.enable")
        assert page.goto(server.url + hero.url).ok
        shift = layout_shift(page)
        others = sum(not url.startswith(server.url) for url in asked)
        return Weight(sum(sizes) / 1000, len(asked), others, shift)
