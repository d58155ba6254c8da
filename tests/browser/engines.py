"""Firefox and WebKit, Safari's engine. Playwright drives only its own builds, so Selenium does."""

import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By

from tests.server import PATIENCE, own_environment, wait_until

# The page takes a tap within half a second of a change for half of a double tap.
_BETWEEN_TAPS = 0.55
_REPORT_FAULTS = """
if (!window.faults) {
  window.faults = JSON.parse(sessionStorage.faults ?? "[]");
  const note = (fault) => faults.push(fault) && (sessionStorage.faults = JSON.stringify(faults));
  addEventListener("error", ({ message }) => note(message));
  addEventListener("unhandledrejection", ({ reason }) => note(String(reason)));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
}
return faults;
"""
_IS_IN_SIGHT = """
const { left, top, width, height } = arguments[0].getBoundingClientRect();
return arguments[0].contains(document.elementFromPoint(left + width / 2, top + height / 2));
"""


def _program(*names):
    found = next(filter(None, map(shutil.which, map(str, names))), None)
    return found or pytest.skip(f"{names[0]} is not installed. The README says where to get it.")


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(_program("geckodriver"), env=own_environment(HOME=home))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(home):
    options = webdriver.WebKitGTKOptions()
    installed = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    options.binary_location = _program("MiniBrowser", *installed)
    options.add_argument("--automation")
    program = _program("WebKitWebDriver")
    with _unseen_display() as display:
        variables = own_environment(HOME=home, DISPLAY=display, GDK_BACKEND="x11")
        service = webdriver.WebKitGTKService(program, env=variables)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def _unseen_display():
    """WebKitGTK has no headless mode. Xvfb prints the number of a free display once it is ready."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            number = xvfb.stdout.readline().strip()
            assert number, "Xvfb did not start."
            yield f":{number}"
        finally:
            xvfb.terminate()


class Window:
    """Acts as a player does, and waits for what it expects. A script error fails the test."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_page_load_timeout(PATIENCE)

    def resize(self, width, height):
        self.driver.set_window_size(width, height)
        self.until(lambda: abs(self.run("return innerWidth") - width) < 30, f"{width} px of width")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition, what):
        def holds():
            # While one page gives way to the next, a script may fail or return nothing.
            with suppress(WebDriverException):
                faults = self.run(_REPORT_FAULTS)
                assert not faults, faults
                return self.run("return document.readyState") == "complete" and condition()

        wait_until(holds, lambda: f"Waited for {what}. The page says:\n{self.text('body')}")

    def _element(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def find(self, selector):
        self.until(lambda: self._element(selector), selector)
        return self._element(selector)

    def text(self, selector):
        """As it is drawn, so none if it is hidden."""
        script = "return arguments[0].getClientRects().length ? arguments[0].innerText : ''"
        return " ".join((self.run(script, self._element(selector)) or "").split())

    def expect(self, selector, text):
        self.until(lambda: self.text(selector) == text, f"{selector} to be “{text}”")

    def expect_within(self, selector, text):
        self.until(lambda: text in self.text(selector), f"“{text}” in {selector}")

    def is_in_sight(self, selector):
        """Without scrolling, and with nothing over it."""
        return self.run(_IS_IN_SIGHT, self._element(selector))

    def reach(self, selector):
        element = self.find(selector)
        if not self.is_in_sight(selector):
            self.run("arguments[0].scrollIntoView({ block: 'center' })", element)
        return element

    def tap(self, selector):
        time.sleep(_BETWEEN_TAPS)
        self.reach(selector).click()

    def type(self, selector, *keys):
        self.reach(selector).send_keys(*keys)
