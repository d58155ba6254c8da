"""axe finds nothing on any page or dialog, in light or dark."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.helpers import (
    act,
    axe_findings,
    button,
    make_share_link,
    open_draft,
    open_sheet,
    opener_of,
)
from tests.web.visitors import MARA

DIALOGS = Path(__file__).parents[2] / "templates/sheet/panels/dialogs"


def findings_at(page, *addresses):
    findings = []
    for address in addresses:
        page.goto(address)
        findings += [f"{address} {finding}" for finding in axe_findings(page)]
    return findings


def open_seasoned_sheet(page):
    address = open_sheet(page)
    act(page, address, "level_up", level=2)
    act(page, address, "add_condition", line="poisoned -5")
    act(page, address, "add_item", line="enchanted blade d8 +2")
    act(page, address, "add_item", line="arrows x20")
    act(page, address, "add_pool", line="spells 1/3")
    act(page, address, "start_session")
    act(page, address, "write_entry", text="We owe *Oswin* a boat.")
    page.reload()
    return address


def test_axe_notices_a_fault(open_page):
    page = open_page()
    page.goto("/heroes/paste/")
    page.locator("label").evaluate("(label) => label.remove()")
    assert axe_findings(page) == ["light: label at #hero-text"]


def test_the_pages_of_a_newcomer(open_page):
    assert findings_at(open_page(), "/", "/heroes/paste/", "/rules/", "/key/", "/nowhere/") == []


def test_the_builder_with_a_broken_rule_an_open_menu_and_a_notice(open_page):
    page = open_page(width=390)
    open_draft(page, MARA + "lucky +9\n???")
    button(page, "Begin play").click()
    expect(page.locator(".notice")).to_be_visible()
    page.get_by_label("More for lucky").click()
    assert axe_findings(page) == []


def test_the_pages_of_a_player(open_page):
    page = open_page()
    open_draft(page)
    address = open_seasoned_sheet(page)
    link = make_share_link(page)
    tabs = [address + tab for tab in ("", "#sheet", "level-up/", "growth/", "journal/")]
    assert findings_at(page, *tabs, link, "/", "/key/") == []


def test_the_pages_that_open_a_key_link(open_page):
    owner, visitor = open_page(), open_page()
    open_draft(owner)
    open_draft(visitor)
    owner.goto("/key/")
    visitor.goto(owner.input_value("#own-key"))
    expect(visitor.locator("h1")).to_have_text("Merge these heroes?")
    assert axe_findings(visitor) == []


def test_every_dialog(open_page):
    page = open_page()
    address = open_seasoned_sheet(page)
    act(page, address, "add_foes", line="2 ghouls HD 2, AC 7")
    act(page, address, "add_companion", line="Bran HD 2, AC 7")
    act(page, address, "add_to_roster", kind="person", name="Oswin")
    unseen = {template.stem for template in DIALOGS.glob("*.html")}
    assert unseen
    findings = []

    def openers_in(within):
        return [
            name for name in sorted(unseen) if page.locator(f"{within} {opener_of(name)}").count()
        ]

    def show(name, within):
        page.locator(f"{within} {opener_of(name)}").first.dispatch_event("click")
        expect(page.locator(f"[id='panel-dialogs/{name}']:not([data-panel=''])")).to_be_visible()

    def visit(*path):
        """Each dialog of `path` is opened from the one before."""
        for place, name in enumerate(path):
            show(name, "#dialog" if place else "body")
        findings.extend(f"{name} {finding}" for finding in axe_findings(page))
        unseen.remove(name)
        for inner in openers_in("#dialog"):
            if inner in unseen:
                visit(*path, inner)

    def visit_all_on(tab):
        page.goto(address + tab)
        while names := openers_in("body"):
            visit(names[0])

    visit_all_on("growth/")
    visit_all_on("")
    # Some are offered only between sessions.
    act(page, address, "end_session")
    visit_all_on("")
    assert unseen == set()
    assert findings == []
