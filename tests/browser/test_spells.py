"""A caster's evening, on a phone."""

from playwright.sync_api import expect

from tests.browser.helpers import (
    act,
    axe_findings,
    button,
    field,
    open_sheet,
    pause,
    stored,
    wait_until_saved,
)

WITCH = """Name: Ysolde
Archetype: hedge witch +2
old blood +3
"""


def tap(control):
    # A tap on something that has just moved is taken for half of a double tap.
    expect(control).to_be_visible()
    pause(control.page)
    control.tap()


def test_tokens_a_power_and_spells_down_to_the_last_hp(open_page):
    page = open_page(390, 844, has_touch=True, is_mobile=True)
    address = open_sheet(page, WITCH)
    expect(page.locator("#cast")).to_have_count(0)
    tap(page.locator("#new-ability summary"))
    tap(button(page, "Cast a spell"))
    tap(page.locator("#cast-setup summary"))
    tap(button(page, "Add a magic pool"))
    tap(page.get_by_role("dialog").get_by_label("old blood +3", exact=True))
    tap(button(page, "Add this pool"))
    tile = page.locator(".tile", has_text="magic")
    expect(tile.locator(".figure")).to_have_text("6/6")

    tap(tile.locator("summary"))
    expect(tile).to_contain_text("half HP 3 + old blood 3")
    field(page, "Amount of magic").fill("4")
    tap(button(page, "Spend"))
    expect(tile.locator(".figure")).to_have_text("2/6")
    wait_until_saved(page)

    hero = stored(address).hero
    act(page, address, "add_power", name="ward", pool=hero.pools[0].id, trait=hero.traits[1].id)
    tap(button(page, "Use ward"))
    expect(page.locator(".pick.chip", has_text="ward")).to_contain_text("+3")
    act(page, address, "new_scene")
    expect(page.locator(".pick.chip", has_text="ward")).to_have_count(0)

    tap(page.locator('a[href="#story"]'))
    expect(page.locator("#story-pane")).to_contain_text("Ended with the scene: ward +3")
    tap(page.locator("#cast"))
    tap(page.locator("#cast-level-2"))
    expect(page.locator("#cast-bill")).to_contain_text("1 → 0 magic. 3 short × 2 = 6 HP")
    expect(page.locator("#cast-bill")).to_contain_text("two saves against 15")
    assert axe_findings(page) == []
    tap(page.locator("#confirm-cast"))
    expect(button(page, "Roll both saves")).to_be_visible()
    assert axe_findings(page) == []

    act(page, address, "roll_last_saves", faces="8 8 1 1")
    page.reload()
    tap(page.locator("#success-to-caster"))
    expect(page.locator("#hp")).to_have_text("1/6")
    tap(page.locator("#undo"))
    expect(page.locator("#success-to-spell")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    tap(page.locator("#success-to-caster"))
    tap(page.locator("#cast"))
    expect(page.locator("#cast-level-2")).to_be_checked()


def test_with_the_line_cut_the_cost_of_another_spell_is_not_shown(open_page):
    page = open_page(390, 844, has_touch=True, is_mobile=True)
    open_sheet(page, WITCH)
    tap(page.locator("#new-ability summary"))
    tap(button(page, "Cast a spell"))
    bill, unknown = page.locator("#cast-bill"), page.locator("#dialog .unforeseen")
    expect(bill).to_be_visible()
    expect(unknown).to_be_hidden()
    page.context.set_offline(True)
    page.fill("#cast-cost", "2")
    expect(unknown).to_be_visible()
    expect(bill).to_be_hidden()
    page.context.set_offline(False)
    expect(bill).to_contain_text("Costs 2.")
    expect(bill).to_be_visible()
    expect(unknown).to_be_hidden()
