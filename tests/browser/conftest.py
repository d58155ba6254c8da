"""Drives the Chromium on this computer against a live server."""

import os

import pytest
from django.db import connections
from playwright.sync_api import sync_playwright

from tests.browser.gate import Gate
from tests.chromium import NO_CHROMIUM, find_chromium, launch_chromium
from tests.server import Server

_VIOLATION = "Content-Security-Policy violation"
_REPORT_VIOLATIONS = f"""
document.addEventListener("securitypolicyviolation", (event) => console.error(
  `{_VIOLATION}: ${{event.violatedDirective}} blocked ${{event.blockedURI}}` +
  ` at ${{event.sourceFile}}:${{event.lineNumber}}`
));
"""


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"A browser test may not skip in CI. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def chromium_path():
    return find_chromium() or pytest.skip(NO_CHROMIUM)


# Playwright keeps an event loop running in this thread, and Django refuses queries beside one.
# So the next three replace pytest-playwright's session-long fixtures: the loop, and Django's
# permission to ignore it, end with each module and never reach the other tests.
@pytest.fixture(scope="module")
def playwright(chromium_path):
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as driver:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield driver
        # Connections made beside the loop cannot be reached once it has gone.
        connections.close_all()


@pytest.fixture(scope="module")
def browser(playwright, chromium_path, browser_type_launch_args):
    with launch_chromium(playwright, chromium_path, **browser_type_launch_args) as chromium:
        yield chromium


@pytest.fixture(scope="module")
def browser_context_args():
    return {}


@pytest.fixture(scope="module")
def gate(live_server):
    server = live_server.thread.httpd
    application = server.get_app()
    server.set_app(Gate(application))
    yield server.get_app()
    server.set_app(application)


@pytest.fixture
def open_page(live_server, gate, transactional_db, new_context):
    """Opens a page as a new visitor. A script error or a policy violation fails the test."""
    faults = []
    pages = []

    def note_violation(message):
        if message.text.startswith(_VIOLATION):
            faults.append(message.text)

    def open_page(width=1280, height=900, **context_options):
        viewport = {"width": width, "height": height}
        # `page.route` does not see the pages and files that a service worker asks for.
        usual = {"base_url": live_server.url, "viewport": viewport, "service_workers": "block"}
        context = new_context(**usual | context_options)
        context.set_default_timeout(10_000)
        context.add_init_script(_REPORT_VIOLATIONS)
        context.on("console", note_violation)
        context.on("weberror", lambda event: faults.append(event.error.stack or str(event.error)))
        pages.append(context.new_page())
        return pages[-1]

    gate.open()
    yield open_page

    for page in pages:
        if not page.is_closed():
            # A round trip delivers the events that are still on their way.
            page.wait_for_function("true")
    gate.shut()
    assert not faults, "\n".join(faults)


@pytest.fixture(scope="module")
def _own_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def real_server(_own_server):
    """One that a test can stop and start. Reach it with `open_page(base_url=real_server.url)`."""
    if not _own_server.is_listening():
        _own_server.start()
    return _own_server
