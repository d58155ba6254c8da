"""What the browser tests share: quick heroes, a line that can be held up, and axe."""

import secrets
import time
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.web.visitors import MARA, Sheet

CHANGES = "**/do/*/"
PHONE = {"width": 390, "height": 800, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=10_000)


def open_draft(page, text=MARA):
    """Pastes a hero for this visitor and opens the builder. Returns the hero's address."""
    address = _paste(page, text)
    page.goto(address)
    return address


def open_sheet(page, text=MARA, pane=None):
    """The same, for a hero in play. A desktop opens on Play, where all three panes are."""
    address = _paste(page, text)
    act(page, address, "begin_play")
    pane = pane or ("play" if page.viewport_size["width"] >= 992 else "sheet")
    page.goto(f"{address}#{pane}")
    page.wait_for_url(address)
    if pane != "sheet":
        expect(page.locator("#fight-pane h2" if pane == "fight" else "#write-text")).to_be_visible()
    return address


def act(page, address, verb, **fields):
    """Changes a hero behind the page's back, as another device would."""
    _post(page, f"{address}do/{verb}/", **fields)


def stored(address):
    """What the database holds for the hero at this address: `.hero`, `.character`, `.history`."""
    return Sheet(None, urlsplit(address).path)


def _paste(page, text):
    page.request.get("/heroes/paste/")
    return _post(page, "/heroes/paste/", text=text).url


def _post(page, address, **fields):
    (token,) = (c["value"] for c in page.context.cookies() if c["name"] == "traitsheet_csrf")
    form = {"key": secrets.token_hex(8), **fields}
    response = page.request.post(address, form=form, headers={"X-CSRFToken": token})
    assert response.ok, response.text()
    return response


def keep_stale(page):
    """The page no longer hears of others' changes, as in the seconds between two polls."""
    page.route("**/poll/?*", lambda route: route.fulfill(status=204))


def another_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def another_device(open_page, page):
    """The same player in a browser with its own storage."""
    device = open_page()
    device.context.add_cookies(page.context.cookies())
    device.goto(page.url)
    return device


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).filter(visible=True).first


def field(page, label):
    return page.get_by_label(label, exact=True).filter(visible=True).first


def reach(page, selector):
    """The first such control, once any dock, options, menu or fold that hides it is open."""
    control = page.locator(selector).first
    if control.is_visible():
        return control
    openers = control.locator("xpath=ancestor::details[not(@open)]/summary").all()
    handles = [opener.element_handle() for opener in openers]
    if control.evaluate("(one) => Boolean(one.closest('#tray'))"):
        if not page.locator("#roll").is_visible():
            _press(page.locator("a[href='#roll']").filter(visible=True).first, "Enter")
        if not control.is_visible():
            handles.append(page.locator("#tray-toggle"))
    for handle in handles:
        _press(handle, "Enter")
    expect(control).to_be_visible()
    return control


def _press(control, key):
    # The first key stands for those that lead there, without which this could be a second press.
    control.press("Shift")
    control.press(key)


def tab(page, name):
    return page.get_by_role("navigation", name="Hero").get_by_role("link", name=name, exact=True)


def condition_field(page):
    """Opens "+ Condition" by keyboard, which finds it wherever it has moved."""
    if not page.locator("#new-condition[open]").count():
        page.locator("#new-condition > summary").press("Shift")
        page.keyboard.press("Space")
    expect(page.locator("#add-condition-text")).to_be_visible()
    return page.locator("#add-condition-text")


def fits_the_width(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_in_place(control, gap_ms, times=2):
    """Taps where the control is at first, by touch on a phone, whatever comes to be there."""
    page = control.page
    control.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
    pause(page)
    x, y = middle(control)
    if page.evaluate("navigator.maxTouchPoints"):
        method = "Input.dispatchTouchEvent"
        events = [
            {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]},
            {"type": "touchEnd", "touchPoints": []},
        ]
    else:
        method = "Input.dispatchMouseEvent"
        press = {"x": x, "y": y, "button": "left", "clickCount": 1}
        events = [{"type": "mousePressed", **press}, {"type": "mouseReleased", **press}]
    devtools, start = page.context.new_cdp_session(page), time.time()
    for tap in range(times):
        # Each tap is stamped with its time, so that a busy machine cannot stretch the gap.
        due = start + tap * gap_ms / 1000
        time.sleep(max(0, due - time.time()))
        for event in events:
            devtools.send(method, {**event, "timestamp": due})


def delay_answers(page, latency_ms):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", {"latency": latency_ms, **unlimited})


def enter_dice(page, face):
    """Answers the prompt for the player's own dice. Returns what they were for."""
    dice = page.locator("#dice-faces input")
    expect(dice.first).to_be_visible()
    expect(dice.first).to_have_value("")
    purpose = page.inner_text("#dice-for")
    for die in dice.all():
        die.fill(str(face))
    page.keyboard.press("Enter")
    return purpose.removeprefix("For: ")


_OPENED_FROM = {"trait": "traits", "rest": "hp", "defy_death": "hp"} | dict.fromkeys(
    ("live_link", "as_text", "one_file", "discord"), "share"
)


def opener_of(name):
    return f':is([hx-get="?dialog={name}"], [hx-get^="?dialog={name}&"])'


def open_dialog(page, name):
    """Uses the page's first button for that dialog, and waits for what the dialog holds."""
    openers = page.locator(opener_of(name))
    if not openers.count():
        open_dialog(page, _OPENED_FROM[name])
        pause(page)
    in_sight = openers.filter(visible=True)
    (in_sight.first if in_sight.count() else reach(page, f"{opener_of(name)} >> nth=-1")).click()
    expect(page.locator("#dialog-title")).to_be_visible()
    expect(page.locator("#dialog-title")).not_to_have_text("Opening…")


def make_share_link(page):
    """Leaves the dialog of the live link open."""
    open_dialog(page, "live_link")
    page.locator("#make-link").click()
    return page.input_value("#share-link")


def wait_until_saved(page):
    page.wait_for_selector("#status:text-is('Saved')", state="attached")


def wait_until_answered(page):
    """Until the server has answered every change, whether or not it accepted them."""
    page.wait_for_selector("#status:not(:text-matches('Saving|yet'))", state="attached")


def pause(page):
    """Long enough that the next tap is not taken for the second half of a double tap."""
    page.wait_for_timeout(550)


def reload_when_saved(page):
    """Afterwards the page shows what the server holds."""
    wait_until_saved(page)
    page.reload()


class SlowLine:
    """Holds up the page's changes, or other requests, until they are let through."""

    def __init__(self, page, requests=CHANGES):
        self._page = page
        self._held = []
        self.count = 0
        page.route(requests, self._hold)

    def _hold(self, route):
        self.count += 1
        if self._held is None:
            route.continue_()
        else:
            self._held.append(route)

    def wait_for_change(self):
        for _ in range(500):
            if self._held:
                return
            self._page.wait_for_timeout(20)
        raise AssertionError("The page sent no change.")

    def next(self):
        self.wait_for_change()
        return self._held.pop(0)

    def let_one_through(self):
        self.next().continue_()

    def lose_one_answer(self):
        """The server makes the change, and the page never hears of it."""
        route = self.next()
        route.fetch()
        route.abort()

    def clear(self):
        held, self._held = self._held, None
        for route in held:
            route.continue_()


_COLOUR_RULES = ["color-contrast", "link-in-text-block"]
_RUN_AXE = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} at ${target}`));
}"""


def axe_findings(page):
    """Every rule in light, and the rules about colour again in dark."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    findings = []
    for scheme, options in (("light", {}), ("dark", {"runOnly": _COLOUR_RULES})):
        page.emulate_media(color_scheme=scheme)
        findings += [f"{scheme}: {finding}" for finding in page.evaluate(_RUN_AXE, options)]
    return findings


def exported(page):
    """The hero file of the page's hero, for a server whose database the test cannot read."""
    return page.request.get(f"{page.get_attribute('body', 'data-home')}export.json").json()


def wait_until_away(page):
    """Until the page has noticed that the server is gone. Then its notice is put away."""
    button(page, "Play on").click()
    pause(page)
