"""A whole expedition on a phone, with the player's own dice."""

from playwright.sync_api import expect

from tests.browser.helpers import (
    act,
    axe_findings,
    button,
    open_sheet,
    pause,
    reach,
    tab,
    wait_until_saved,
)

SCOUT = """Name: Ysolde Marrow
Fray: thief
Archetype: fen scout +3
hardy +2
throat cutter +3 [quick death]
"""
PASS, FAIL = (8, 7), (1, 2)


def roll(page, name, *throws):
    """Presses the button, then types each throw as it is asked for."""
    button(page, name).click()
    for throw in throws:
        fields = page.locator("#dice-faces input")
        expect(fields.first).to_be_visible()
        expect(fields.first).to_have_value("")
        expect(fields).to_have_count(len(throw))
        for place, face in enumerate(throw):
            fields.nth(place).fill(str(face))
        button(page, "Use these dice").click()
    expect(page.locator("#dice-dialog")).to_be_hidden()
    button(page, "Put away").click()


def card(page, name):
    return page.locator(".track", has=page.get_by_role("heading", name=name))


def finish(page, name):
    """Sends a dialog's form, and puts its notice away."""
    button(page, name).click()
    expect(page.locator("#dialog")).to_be_hidden()
    button(page, "OK").click()


def test_an_expedition(open_page):
    page = open_page(width=390)
    act(page, open_sheet(page, SCOUT), "gain_coin", amount=5)
    page.reload()

    reach(page, "#begin-food").click()
    page.fill("#ration-price", "2")
    expect(button(page, "Buy 1 for 2")).to_be_visible()
    pause(page)
    button(page, "Buy 1 for 2").click()
    expect(page.locator("#dialog")).to_contain_text("Purse: 3 coin")
    page.keyboard.press("Escape")
    reach(page, "#begin-light").click()
    finish(page, "Add it")

    reach(page, "#own-dice").check()
    page.click("#lower-dock")
    tab(page, "Fight").click()
    page.click("#one-foe > summary")
    page.click("#tray-toggle")
    page.check("#two-weapons")
    page.check("#sneak")
    page.fill("#foe-hd", "3")
    roll(page, "Roll", (1,), (20,))
    tab(page, "Story").click()
    expect(page.locator("#story-lines")).to_contain_text("kill", ignore_case=True)
    tab(page, "Sheet").click()

    roll(page, "Next turn", PASS)
    expect(card(page, "Torch")).to_contain_text("DC 11 · 33%")
    roll(page, "Next turn", FAIL)
    roll(page, "Next turn", FAIL)
    expect(card(page, "Torch")).to_have_count(0)

    reach(page, "#begin-hazard").click()
    page.fill("#hazard-name", "frozen")
    page.select_option("#hazard-severity", "6")
    finish(page, "Track it")
    button(page, "Details of frozen").click()
    page.locator("#dialog").get_by_role("checkbox", name="hardy").check()
    expect(page.locator("#dialog")).to_contain_text("net +2")
    assert axe_findings(page) == []
    page.keyboard.press("Escape")
    for _ in range(5):
        roll(page, "Next day", FAIL, FAIL)
    expect(card(page, "Frozen")).to_contain_text("one more failure means collapse")
    expect(card(page, "Starving")).to_contain_text("Collapsed at net −4")

    button(page, "Forage").click()
    roll(page, "Find the area", (9,), (3,), (1,), (2,))
    roll(page, "Forage", PASS)
    assert axe_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    button(page, "Ease starving").click()
    roll(page, "Forage", (8, 8))
    expect(card(page, "Has rations")).to_contain_text("Fed today")

    reach(page, "#recuperate").click()
    for _ in range(4):
        for remedy in ("Remedy with food: starving", "Remedy: frozen"):
            pause(page)
            button(page, remedy).click()
            wait_until_saved(page)
    expect(card(page, "Starving")).to_have_count(0)
    expect(card(page, "Frozen").locator(".value")).to_have_text("0")
