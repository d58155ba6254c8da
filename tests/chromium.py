"""Finds and starts the Chromium on this computer, for the browser tests and the benchmark."""

import os
import shutil

NO_CHROMIUM = (
    "Install Chromium (on Debian: sudo apt install chromium-headless-shell), "
    "or set TRAITSHEET_CHROMIUM to the path of Chromium or Chrome."
)
# The headless shell is first: the whole browser spends a second on each window's own controls.
_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
_QUIET_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# The shell would round each letter's width, and so set text unlike the whole browser.
_TRUE_TEXT = "--font-render-hinting=none"


def find_chromium():
    """Its path, or None."""
    chosen = os.environ.get("TRAITSHEET_CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else _NAMES)), None)


def launch_chromium(playwright, path, **options):
    flags = [*_QUIET_NETWORK, _TRUE_TEXT]
    return playwright.chromium.launch(**options, executable_path=path, args=flags)
