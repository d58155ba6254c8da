"""A caster with two pools, against four foes, on a phone."""

from playwright.sync_api import expect

from tests.browser.helpers import CHANGES, PHONE, act, button, open_sheet, pause, stored


def test_the_strip_keeps_to_one_row_and_a_fight_shows_what_is_due(open_page):
    page = open_page(**PHONE)
    address = open_sheet(page)
    act(page, address, "add_pool", line="luck 3")
    act(page, address, "add_pool", line="spell tokens 6")
    act(page, address, "cast", level=1, trait=stored(address).hero.archetype.id)
    act(page, address, "add_foes", line="4 ghouls HD 2, AC 7, d4, ML 8")
    page.reload()
    expect(page.locator("#cast")).to_be_visible()
    assert page.locator(".vitals").bounding_box()["height"] < 70

    page.get_by_role("link", name="Fight", exact=True).tap()
    expect(page.locator("#foes")).to_contain_text("too strong for your Fray die")
    page.select_option("#main-hand", "dice=d12")
    page.tap("#tray-toggle")
    page.check("#own-dice")
    pause(page)
    button(page, "Fight a round").tap()
    for asked, face in (("1d20", 20), ("1d12", 6), ("3d20", 20), ("3d4", 1)):
        expect(page.locator("#dice-title")).to_contain_text(asked)
        for die in page.locator("#dice-faces input").all():
            die.fill(str(face))
        page.keyboard.press("Enter")
    expect(page.locator(".morale")).to_be_visible()
    pause(page)
    check = page.locator(".morale button").bounding_box()
    assert check["y"] + check["height"] <= page.locator("#tray").bounding_box()["y"]

    act(page, address, "lose_hp", amount=30)
    expect(page.locator("#fight-stopped")).to_be_visible()
    expect(page.locator("#hero-down")).to_be_hidden()


def test_three_pools_and_cast_share_a_row_with_no_word_cut(open_page):
    page = open_page(**PHONE)
    address = open_sheet(page)
    for line in ("luck 3", "spell tokens 6", "favours of the ferrymen 12"):
        act(page, address, "add_pool", line=line)
    captions = page.locator(".tile[id^=tile-left] .caption")
    fits = "(one) => one.scrollWidth <= one.parentNode.clientWidth && one.offsetHeight < 25"
    for casts in (False, True):
        if casts:
            act(page, address, "cast", trait=stored(address).hero.archetype.id)
        page.reload()
        expect(captions).to_have_text(["luck", "spell tokens", "favours"])
        assert all(caption.evaluate(fits) for caption in captions.all())
        assert page.locator(".vitals").bounding_box()["height"] < 70
    act(page, address, "add_pool", line="thaumaturgy 2")
    expect(captions).to_have_count(4)
    assert all(caption.evaluate(fits) for caption in captions.all())
    act(page, address, "undo")
    expect(page.locator("#attack")).to_be_hidden()
    pause(page)
    page.tap("#ac")
    for hidden in ("Attack bonus +3", "Fray die d6"):
        expect(page.locator("#tile-ac").get_by_text(hidden)).to_be_visible()


def test_not_saved_yet_keeps_to_one_line(open_page):
    page = open_page(**PHONE)
    open_sheet(page)
    status = page.locator("#status")
    one_line = status.bounding_box()["height"]
    page.route(CHANGES, lambda route: route.abort())
    button(page, "Lose 1 HP").tap()
    expect(status).to_have_text("Not saved yet (1)")
    assert status.bounding_box()["height"] == one_line
