"""A solo fight on a phone, from the stat line to the bandage."""

import re

from playwright.sync_api import expect

from tests.browser.helpers import act, axe_findings, button, open_draft, open_sheet, pause, stored


def give(page, asked, *faces):
    expect(page.locator("#dice-title")).to_contain_text(asked)
    for field, face in zip(page.locator("#dice-faces input").all(), faces, strict=True):
        field.fill(str(face))
    page.keyboard.press("Enter")


def tap(page, name):
    pause(page)
    button(page, name).click()


def test_a_solo_fight_on_a_phone(open_page):
    page = open_page()
    page.set_viewport_size({"width": 390, "height": 844})
    address = open_sheet(page)
    full = stored(address).hero.hp
    page.get_by_role("link", name="Fight", exact=True).click()
    page.get_by_label("Stat line").fill("3 bog ghouls HD 2, AC 7, +3, d6, ML 8")
    expect(page.locator("[name='kinds.0.name']")).to_have_value("Bog ghoul")
    assert not axe_findings(page)
    tap(page, "Add foes")
    expect(page.locator("#win")).to_have_text(re.compile(r"\d%"))
    unarmed = page.locator("#win").inner_text()
    page.select_option("#main-hand", "dice=d12")
    expect(page.locator("#win")).not_to_have_text(unarmed)

    page.get_by_role("radio", name="Bog ghoul 2").check()
    page.click("#tray-toggle")
    page.check("#own-dice")
    tap(page, "Fight a round")
    give(page, "1d20", 20)
    give(page, "1d12", 3)
    give(page, "2d20", 20, 1)
    expect(page.locator("#dice-so-far .die")).to_have_text(["20", "3", "20", "1"])
    give(page, "1d6", 6)
    expect(page.locator("#last-round")).to_contain_text("Bog ghoul 2 falls")
    expect(page.locator("#last-round")).to_contain_text("−2 HP")
    expect(page.locator("#result")).to_be_hidden()
    assert stored(address).hero.hp == full - 2
    assert not axe_findings(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    tap(page, "Take back Round 1")
    expect(page.locator(".foe.slain")).to_have_count(0)
    tap(page, "Foes attack")
    give(page, "3d20", 20, 20, 1)
    give(page, "2d6", 6, 6)
    expect(page.locator("#last-round")).to_contain_text("−4 HP")
    tap(page, "Edit Bog ghoul 1")
    tap(page, "Slay")
    tap(page, "Check morale")
    give(page, "2d6", 6, 3)
    expect(page.locator(".foe.fled")).to_have_count(2)

    tap(page, "End fight")
    expect(page.locator("#aftermath")).to_contain_text("Defeated 3 Bog ghouls")
    pause(page)
    page.click("#bandage-after")
    expect(page.locator("#bandage-after")).to_have_count(0)
    tap(page, "Mark as a deed")
    expect(page.locator("#fight-deed")).to_contain_text("A deed")
    assert stored(address).hero.hp == full - 2
    tap(page, "3 Bog ghouls")
    expect(page.get_by_label("Stat line")).to_have_value(re.compile("HD 2, AC 7"))


def test_what_is_added_is_what_the_corrected_forms_show(open_page):
    page = open_page()
    address = open_sheet(page, pane="sheet")
    page.click("#add-foes")
    text = "2 newts HD 2, MV 90'\nOgre HD 4, AC 5\nImp HD 1, AC 2"
    page.fill("#dialog-foe-line", text)
    newts = page.locator(".foe-read").first
    expect(newts.locator(".missing")).to_have_text("AC needed")
    expect(newts).to_contain_text("Passed over: MV 90'")
    newts.get_by_label("AC needed").fill("-1")
    page.get_by_label("Add Ogre").uncheck()
    # Sent before the new text has been read.
    page.fill("#dialog-foe-line", f"{text}, ML 7")
    page.keyboard.press("Enter")
    expect(page.locator("#foes .foe")).to_have_count(3)
    kinds = stored(address).hero.fight.kinds
    assert [(kind.name, kind.ac, kind.morale) for kind in kinds] == [
        ("Newt", -1, None),
        ("Imp", 2, 7),
    ]


def test_a_remark_shows_under_the_field_that_it_is_about(open_page):
    page = open_page()
    open_draft(page)
    page.fill("#add-trait-text", "experience 2")
    page.keyboard.press("Enter")
    expect(page.locator("#add-trait .remark")).to_contain_text("is read as a trait")


def test_an_unticked_kind_stays_out_after_a_reload(open_page):
    page = open_page()
    open_sheet(page, pane="fight")
    page.fill("#pane-foe-line", "Crab HD 2 AC 3\nEel HD 1 AC 8")
    page.get_by_label("Add Eel").uncheck()
    page.reload()
    expect(page.get_by_label("Add Eel")).not_to_be_checked()
    page.get_by_role("button", name="Add these foes").click()
    expect(page.locator(".foe-name")).to_have_text(["Crab"])


def test_a_companion_fights_is_set_upon_and_is_kept_out(open_page):
    page = open_page()
    page.set_viewport_size({"width": 390, "height": 844})
    address = open_sheet(page, pane="fight")
    act(page, address, "add_companion", line="Wolf HD 3, AC 7, +2, d6")
    act(page, address, "add_foes", line="ogre HD 4, AC 5, d6")
    expect(page.locator("#strike-terms")).to_contain_text("then Wolf, then the foes")
    tap(page, "Edit Ogre")
    page.get_by_role("group", name="It fights").get_by_role("button", name="Wolf").click()
    expect(page.locator("#fight-aside")).to_contain_text("while Ogre is set on Wolf")
    page.click("#tray-toggle")
    page.check("#own-dice")
    tap(page, "Fight a round")
    for asked, face in (
        ("Attack", 1),
        ("Wolf’s attack", 20),
        ("Wolf’s damage", 6),
        ("Ogre attacks Wolf", 20),
        ("Ogre hits Wolf", 6),
    ):
        expect(page.locator("dialog[open]")).to_contain_text(asked)
        give(page, "1d", face)
    expect(page.locator("#allies")).to_contain_text("Wolf 1/3")
    assert not axe_findings(page)
    page.click("#allies")
    page.get_by_label("Keep out Wolf").check()
    page.keyboard.press("Escape")
    expect(page.locator("#win")).to_be_visible()
    expect(page.locator(".set-on, #companions-alone")).to_have_count(0)
