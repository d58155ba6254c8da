"""How long a mid-range phone takes from a tap to the frame that shows its effect."""

import time
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.chromium import launch_chromium
from tests.server import wait_until

ROUND_TRIP = 150
SLOWDOWN = 4
_WARM_UP = 2
# Longer than the page's guard against double taps.
_BETWEEN_TAPS = 550
# An urgent task posted from an animation frame runs once that frame is laid out and painted, and
# before the work that the page left for after it.
_WATCH = """(shown) => {
  const read = () => document.querySelector(shown)?.textContent;
  const before = read();
  window.took = new Promise((resolve, reject) => {
    let tappedAt;
    const look = () => {
      if (!tappedAt || [before, undefined].includes(read())) return;
      changes.disconnect();
      removeEventListener("input", look);
      const stop = () => resolve(performance.now() - tappedAt);
      requestAnimationFrame(() => scheduler.postTask(stop, { priority: "user-blocking" }));
    };
    const changes = new MutationObserver(look);
    const anything = { subtree: true, childList: true, attributes: true, characterData: true };
    changes.observe(document.body, anything);
    addEventListener("input", look);
    addEventListener("pointerup", (event) => { tappedAt = event.timeStamp; }, { once: true });
    setTimeout(() => reject(new Error(`The tap did not change ${shown}.`)), 10000);
  });
}"""

_IS_KEPT = "caches.match(location.pathname).then(Boolean)"
# The page is not painted until its script has run.
_FIRST_PAINT = """() => new Promise((resolve) => {
  const note = (list) => list.getEntriesByName("first-contentful-paint").forEach(
    ({ startTime }) => resolve(startTime)
  );
  new PerformanceObserver(note).observe({ type: "paint", buffered: true });
})"""


class Tap(NamedTuple):
    label: str
    target_ms: int
    # The rounds take these in turn.
    controls: list[str]
    # The tap has taken effect once this element is there, with other text than before.
    shown: list[str]
    # Controls to tap before and after each round, untimed.
    before: str = ""
    after: str = ""
    # How long the finger stays down.
    rests_ms: int = 0
    # From the last frame to getting ready for this tap.
    pause_ms: int = _BETWEEN_TAPS


def _pane(name):
    return f".hero-tabs [href='#{name}']"


_PICK = "#panel-traits label.name"
_PANES = ["fight", "story", "sheet"]
ON_ANY_LINE = [
    Tap("HP moves", 100, ["#lose-hp", "#gain-hp"], ["#hp"]),
    Tap(
        "A pool moves",
        100,
        ["[id^=tile-spend-]", "[id^=tile-regain-]"],
        ["[id^=left-]"],
        before="[id^=tile-left-]:not([open]) > summary",
    ),
    Tap(
        "A quantity moves",
        100,
        [f".tally:not(.single) [id^={sign}-]" for sign in ("fewer", "another")],
        ["#gear .tally:not(.single) span"],
    ),
    Tap("A pick lights up", 100, [_PICK], ["#panel-traits .pick :checked"], after=_PICK),
]
_DIALOG = Tap(
    "A dialog",
    ROUND_TRIP + 150,
    ["#gear .row-name"],
    ["#dialog[open] #dialog-body .stack"],
    after="#dialog-close",
)
_ROLL = Tap(
    "A roll's result",
    ROUND_TRIP + 150,
    ["#roll"],
    ["#result:not([hidden])"],
    before="body:not(.rolling) .roll-tab",
    after="#result button",
)
OFFLINE_ROLL = _ROLL._replace(label="An offline roll", target_ms=100)
KEPT_SHEET_MS = 1000
OTHERS = [
    Tap("A pick's net and chance", 100, [_PICK], [".tray-line"]),
    Tap(
        "The same, in a quick run of picks",
        100,
        [f"{_PICK} >> nth={row}" for row in range(3)],
        [".tray-line"],
        pause_ms=100,
    ),
    _ROLL,
    _DIALOG,
    _DIALOG._replace(label="The same, the finger resting 80 ms", rests_ms=80),
    Tap(
        "Between Sheet, Fight and Story",
        100,
        [_pane(name) for name in _PANES],
        [f"[data-pane={name}] {_pane(name)}" for name in _PANES],
    ),
]


class Phone:
    def __init__(self, page):
        self.page = page
        self._devtools = page.context.new_cdp_session(page)
        self._devtools.send("Network.enable")

    def _set(self, slowdown, latency, cut=False):
        self._devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        line = {"latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
        self._devtools.send("Network.emulateNetworkConditions", {**line, "offline": cut})

    def _touch(self, x, y, rests_ms):
        if not rests_ms:
            return self.page.touchscreen.tap(x, y)
        down = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
        lifts_at = time.monotonic() + rests_ms / 1000
        self._devtools.send("Input.dispatchTouchEvent", down)
        time.sleep(max(0, lifts_at - time.monotonic()))
        self._devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def _time(self, control, shown, tap):
        control = self.page.locator(control).first
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.page.wait_for_timeout(tap.pause_ms)
        self.page.evaluate(_WATCH, shown)
        self._touch(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, tap.rests_ms)
        return self.page.evaluate("took")

    def _tap_if_there(self, control):
        if control and self.page.locator(control).count():
            self.page.wait_for_timeout(_BETWEEN_TAPS)
            self.page.locator(control).first.tap()

    def median(self, tap, rounds, cut=False):
        self.page.goto("about:blank")
        self.page.goto("./#sheet")
        self._set(SLOWDOWN, ROUND_TRIP, cut)
        times = self._rounds(tap, rounds)
        self._set(1, 0)
        self.page.wait_for_selector("#status:text-is('Saved')")
        # The picks are kept there.
        self.page.evaluate("sessionStorage.clear()")
        return median(times)

    def with_server_stopped(self, server, rounds):
        """How long a kept sheet takes to open, and a roll on it. The line's switch would not do,
        since it does not reach the service worker."""
        self.page.goto("./#sheet")
        wait_until(lambda: self.page.evaluate(_IS_KEPT), lambda: "The sheet was not kept.")
        server.stop()
        self._devtools.send("ServiceWorker.enable")
        openings = []
        for _ in range(rounds):
            self.page.goto("about:blank")
            self._devtools.send("ServiceWorker.stopAllWorkers")
            self._set(SLOWDOWN, 0)
            self.page.goto("./#sheet")
            self.page.wait_for_selector("#kept")
            openings.append(self.page.evaluate(_FIRST_PAINT))
        return median(openings), median(self._rounds(OFFLINE_ROLL, rounds))

    def _rounds(self, tap, rounds):
        times = []
        for turn in range(_WARM_UP + rounds):
            self._tap_if_there(tap.before)
            control, shown = (each[turn % len(each)] for each in (tap.controls, tap.shown))
            times.append(self._time(control, shown, tap))
            self._tap_if_there(tap.after)
        return times[_WARM_UP:]


@contextmanager
def phone(chromium, server, hero):
    with sync_playwright() as driver, launch_chromium(driver, chromium) as browser:
        context = browser.new_context(
            base_url=server.url + hero.url,
            viewport={"width": 390, "height": 844},
            has_touch=True,
            is_mobile=True,
        )
        context.add_cookies([{"name": "traitsheet_key", "value": hero.key, "url": server.url}])
        yield Phone(context.new_page())
