"""The play screen: what is in sight, what moves at the tap, and what it asks of a small screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    CHANGES,
    SlowLine,
    act,
    axe_findings,
    button,
    field,
    fits_the_width,
    middle,
    open_draft,
    open_sheet,
    pause,
    reach,
    stored,
    tab,
    wait_until_saved,
)

PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}
NINE = """Name: Mara Voss
Rules: generous
Fray: thief
Archetype: river smuggler +5
knife work +3 [attack]
wiry and hard to tire +2 [hp, ac]
touched by the river +2
"knows every ferryman from the weir to the sea, and who takes a bribe" +2
lies with a straight face +1
sleeps anywhere +1
dreads closed spaces -2
owes the ferrymen -1
Ability: charm of safe passage
"""
LONG_NAME = "Maravossandrielle Quillfeather-Oakenshaw of the Nine Drowned Mills"

_IS_ON_TOP = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const isAt = (down) => element.contains(document.elementFromPoint(x + width / 2, y + down));
  return isAt(height / 5) && isAt(height * 4 / 5);
}"""
_SMALL_FIELDS = """() => [...document.querySelectorAll("input, select, textarea")]
  .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16).map(({ id }) => id)"""
_TOO_WIDE = """(width) => [...document.querySelectorAll("body *")]
  .filter((one) => one.checkVisibility() && one.getBoundingClientRect().right > width + 1)
  .filter((one) => !one.closest(".unseen"))
  .slice(0, 4).map((one) => `${one.tagName}#${one.id}.${one.getAttribute("class")}`)"""


def is_in_sight(locator):
    """On the screen from top to bottom, with nothing over it."""
    return locator.evaluate(_IS_ON_TOP)


def seasoned(page):
    address = open_sheet(page, NINE)
    note = "hears water, breathes it a while, hates salt"
    river = stored(address).trait("touched by the river")
    act(page, address, "edit_text", part=river.id, field="note", text=note, was="")
    act(page, address, "add_condition", line="chilled -1")
    act(page, address, "add_light")
    act(page, address, "add_pool", line="luck 2/3")
    act(page, address, "add_pool", line="river charms 3")
    page.reload()
    button(page, "Got it").click()
    expect(page.locator("#key-advice")).to_have_count(0)
    page.evaluate("scrollTo(0, 0)")
    pause(page)
    return address


@pytest.fixture
def phone(open_page):
    page = open_page(**PHONE)
    seasoned(page)
    return page


def pending(page):
    return page.locator("span[data-shown=pending]").filter(visible=True)


def test_nine_traits_the_vitals_and_the_tabs_share_a_phones_screen(phone):
    traits = phone.locator("#panel-traits li").all()
    assert len(traits) == 9
    vitals = phone.locator("#hp, #ac, .tile[id^=tile-left] > summary").all()
    rest = phone.locator("#panel-conditions .chip, .roll-tab").all()
    assert [one for one in traits + vitals + rest if not is_in_sight(one)] == []
    phone.evaluate("scrollTo(0, 9999)")
    assert phone.evaluate("scrollY") > 300
    assert len(vitals) == 4 and all(map(is_in_sight, vitals))


def test_a_check_with_two_traits_takes_four_taps_and_no_scroll(phone):
    picks = [phone.get_by_label(f"Roll with {name}") for name in ("river smuggler", "wiry")]
    for dc, name in ((13, "hard"), (15, "extreme")):
        taps = [*picks, phone.locator("#harder"), phone.locator("#roll")]
        for control in taps:
            assert is_in_sight(control)
            phone.touchscreen.tap(*middle(control))
            pause(phone)
        expect(phone.locator("#result")).to_contain_text("+ 7 =")
        expect(phone.locator("#result")).to_contain_text(f"against {dc}")
        expect(phone.locator("#dc-name")).to_have_text(name)
        assert phone.evaluate("scrollY") == 0
        button(phone, "Clear picks").click()
        pause(phone)


def test_every_setting_of_the_next_roll_shows_on_the_closed_dock(phone):
    act(phone, phone.url, "weigh_load", load_weight=90, hero_weight=150)
    phone.reload()
    settings = phone.locator("#purpose, #movement, #one-off, #about, #own-dice")
    expect(settings.filter(visible=True)).to_have_count(0)
    reach(phone, "#purpose").select_option("stealth")
    phone.check("#movement")
    phone.select_option("#one-off", "2")
    phone.fill("#about", "the loft")
    phone.check("#own-dice")
    phone.fill("#dc", "10")
    phone.click("#tray-toggle")
    for _ in ("as set", "after a reload"):
        expect(phone.locator("#tray-toggle")).to_have_attribute("aria-expanded", "false")
        expect(reach(phone, "#dc")).to_have_value("10")
        expect(phone.locator("#terms")).to_contain_text("torch −1")
        assert [is_in_sight(one) for one in settings.all()] == [True] * 4 + [False]
        phone.reload()


def test_a_weapon_that_is_not_in_hand_says_so_and_can_be_taken_up(phone):
    address = phone.url
    act(phone, address, "add_item", line="keen knife d6 +1 [packed]")
    phone.reload()
    tab(phone, "Fight").click()
    phone.click("#one-foe > summary")
    field(phone, "Weapon").select_option(label="keen knife d6")
    expect(phone.locator("#tray")).to_contain_text("not in hand, so its +1 does not count")
    button(phone, "Take it in hand").click()
    expect(phone.locator("#tray")).not_to_contain_text("not in hand")
    assert stored(address).hero.items[0].in_use


@pytest.mark.parametrize("device", [PHONE, {}], ids=["phone", "desktop"])
def test_a_result_covers_no_control(open_page, device):
    page = open_page(**device)
    seasoned(page)
    place = middle(reach(page, "#roll"))
    page.click("#roll")
    expect(page.locator(".thrown").filter(visible=True)).to_be_in_viewport()
    expect(page.locator("#notices")).to_be_empty()
    assert middle(page.locator("#roll")) == pytest.approx(place, abs=1)
    for control in page.locator("#sheet-pane :is(button, .pick)").filter(visible=True).all():
        control.evaluate("(element) => element.scrollIntoView({ block: 'nearest' })")
        if not is_in_sight(control):
            control.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
        assert is_in_sight(control), control.evaluate("(element) => element.outerHTML")
    assert axe_findings(page) == []


def test_counters_move_with_the_line_cut_and_are_marked_until_it_is_back(phone):
    phone.context.set_offline(True)
    phone.click("#lose-hp", click_count=3)
    expect(phone.locator("#hp")).to_have_text("5/8")
    button(phone, "Undo").click()
    expect(phone.locator("#hp")).to_have_text("6/8")
    button(phone, "Play on").click()
    phone.locator("#panel-abilities").get_by_role("button", name="Use luck").click()
    reach(phone, "#gain-xp").click()
    expect(pending(phone)).to_have_text(["6", "1", "1", "1"])
    phone.context.set_offline(False)
    wait_until_saved(phone)
    expect(pending(phone)).to_have_count(0)
    hero = stored(phone.url).hero
    assert (hero.hp, hero.pools[0].current, hero.xp) == (6, 1, 1)


def test_a_counter_does_not_count_twice_after_a_lost_answer(open_page):
    page = open_page()
    open_sheet(page)
    line = SlowLine(page)
    page.click("#lose-hp")
    line.lose_one_answer()
    line.wait_for_change()
    page.reload()
    expect(page.locator("#status")).to_have_text("Saving…")
    assert page.inner_text("#hp") == "7/8"
    line.clear()
    wait_until_saved(page)
    assert page.inner_text("#hp") == "7/8"


def test_a_counter_goes_back_when_its_tap_is_refused(open_page):
    page = open_page()
    address = open_sheet(page)
    act(page, address, "add_pool", line="luck 2/3")
    page.reload()
    held = []
    page.route(CHANGES, lambda route: held.append(route))
    with page.expect_request(CHANGES):
        page.locator("#panel-abilities").get_by_role("button", name="Use luck").click()
    left = page.locator(".tile[id^=tile-left] .figure")
    expect(left).to_have_text("1/3")
    pool = stored(address).hero.pools[0].id
    held[0].continue_(post_data=held[0].request.post_data.replace(f"pool={pool}", "pool=999"))
    expect(page.locator("#notices > *")).to_have_count(1)
    expect(left).to_have_text("2/3")
    expect(pending(page)).to_have_count(0)


def test_the_notice_of_a_cut_line_can_be_put_away_and_the_status_brings_it_back(phone):
    phone.context.set_offline(True)
    phone.click("#lose-hp")
    button(phone, "Play on").click()
    phone.click("#lose-hp")
    phone.wait_for_timeout(1700)
    expect(phone.locator("#notices")).to_be_empty()
    button(phone, "Not saved yet (2)").click()
    expect(phone.locator("#notices")).to_contain_text("cannot be reached")


def test_each_pane_keeps_its_scroll(phone):
    phone.evaluate("scrollTo(0, 300)")
    for name in ("Fight", "Story"):
        tab(phone, name).click()
        expect(phone.locator(f"#{name.lower()}-pane")).to_be_visible()
        expect(phone.locator("#sheet-pane")).to_be_hidden()
        assert is_in_sight(phone.locator("#hp"))
        assert axe_findings(phone) == []
    tab(phone, "Sheet").click()
    assert phone.evaluate("scrollY") == 300


@pytest.mark.parametrize(
    ("left", "hash", "opened"),
    [("Fight", "", "fight"), ("Fight", "#sheet", "sheet"), ("Sheet", "#fight", "fight")],
)
def test_a_hero_opens_on_their_last_pane_with_a_tray_to_suit(open_page, left, hash, opened):
    page = open_page(**PHONE)
    address = open_sheet(page)
    reach(page, "#mode-save").tap()
    tab(page, left).tap()
    page.goto("/")
    page.goto(address + hash)
    expect(page.locator("body")).to_have_attribute("data-pane", opened)
    expect(page.locator("#mode-attack")).to_be_checked(checked=opened == "fight")


def test_play_begins_at_the_top_and_a_reload_keeps_the_place(open_page):
    page = open_page(**PHONE)
    open_draft(page, NINE)
    page.evaluate("scrollTo(0, 500)")
    with page.expect_event("load"):
        button(page, "Begin play").click()
    expect(page.locator("#lose-hp")).to_be_visible()
    assert page.evaluate("scrollY") == 0
    page.evaluate("scrollTo(0, 300)")
    pause(page)
    page.reload()
    page.wait_for_function("() => scrollY === 300")


def test_keys_do_the_common_acts_but_not_while_typing(open_page):
    page = open_page()
    sheet = stored(open_sheet(page))
    for key in "--+ur":
        page.keyboard.press(key)
        wait_until_saved(page)
    assert sheet.hero.hp == 6
    expect(page.locator("#story-pane .thrown")).to_have_count(1)
    page.keyboard.type("wour - road")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#story-pane .written")).to_have_text("our - road")
    assert sheet.hero.hp == 6
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    page.uncheck("#keys-on")
    page.keyboard.press("Escape")
    page.keyboard.press("-")
    wait_until_saved(page)
    assert sheet.hero.hp == 6


def test_the_keyboard_alone_rolls_a_check_on_a_narrow_screen(open_page):
    page = open_page(390, 600)
    seasoned(page)
    wiry = page.get_by_label("Roll with wiry").get_attribute("id")
    presses = {wiry: "Space", "harder": "Enter", "roll": "Enter"}
    page.reload()
    for _ in range(120):
        page.keyboard.press("Tab")
        focused = page.locator(":focus")
        assert is_in_sight(focused) or focused.evaluate("(one) => one.matches('textarea, a')")
        if key := presses.pop(focused.get_attribute("id"), None):
            page.keyboard.press(key)
        if not presses:
            break
    expect(page.locator("#result")).to_contain_text("+ 2 =")
    expect(page.locator("#result")).to_contain_text("against 13")


def crowded(page):
    address = open_sheet(page, NINE.replace("Mara Voss", LONG_NAME))
    for number in range(14):
        act(page, address, "add_pool", line=f"favours owed by house {chr(97 + number)} 12")
    act(page, address, "add_condition", line=f"cursed by {LONG_NAME} -1")
    act(page, address, "add_item", line="enchanted blade d8 +2")
    act(page, address, "add_hazard", name="cold")
    act(page, address, "level_up", level=2)
    act(page, address, "roll_check")
    act(page, address, "share")
    return address


def test_many_pools_and_a_long_name_leave_room_to_play(open_page):
    page = open_page(**PHONE)
    page.goto(crowded(page))
    assert page.locator(".strip").bounding_box()["height"] < 120
    expect(page.locator("#panel-abilities .pool")).to_have_count(14)
    assert all(map(is_in_sight, page.locator("#undo, #more > summary, #status, .roll-tab").all()))


@pytest.mark.parametrize(("width", "text_px"), [(320, 16), (390, 32)])
def test_no_page_scrolls_sideways_or_has_a_small_field(open_page, width, text_px):
    page = open_page(width, 844)
    sizes = {"fontSizes": {"standard": text_px}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
    faults = {}

    def look(place):
        page.goto("about:blank")
        page.goto(place)
        if not fits_the_width(page):
            faults[place] = page.evaluate(_TOO_WIDE, width)
        assert page.evaluate(_SMALL_FIELDS) == []

    look("/")
    assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") > text_px
    address = crowded(page)
    parts = ("", "#fight", "#story", "#roll", "journal/", "growth/", "level-up/", "print/")
    look(f"{address}growth/")
    past = page.locator("#panel-moments a[href]").first.get_attribute("href")
    shared = f"/s/{stored(address).character.share_token}/"
    others = ("/", "/rules/", "/key/", "/account/", "/parties/", "/heroes/paste/")
    for place in (*(address + part for part in parts), past, shared, open_draft(page), *others):
        look(place)
    assert not faults, str(faults)


def test_text_grows_in_a_browser_without_field_sizing(open_page):
    page = open_page(**PHONE)
    page.add_init_script("""
      CSS.supports = () => false;
      document.adoptedStyleSheets = [new CSSStyleSheet()];
      document.adoptedStyleSheets[0].replaceSync("textarea { field-sizing: fixed !important }");
    """)
    shows_all = """() => [...document.querySelectorAll("textarea")]
      .filter((one) => one.checkVisibility())
      .every((one) => one.scrollHeight <= one.clientHeight + 1)"""
    open_draft(page, NINE)
    page.wait_for_function(shows_all)
    open_sheet(page)
    page.fill("#notes", "A line\n" * 12)
    wait_until_saved(page)
    page.wait_for_function(shows_all)
    page.reload()
    page.wait_for_function(shows_all)


@pytest.mark.parametrize("width", [390, 700, 1280])
def test_the_home_page_leaves_no_button_alone_and_leads_with_the_key(open_page, width):
    page = open_page(width, 700)
    for _ in ("a newcomer", "a player"):
        page.goto("/")
        rows = [round(middle(one)[1]) for one in page.locator(".home-start > *").all()]
        assert min(map(rows.count, rows)) > 1
        for _ in range(3):
            open_draft(page)
    page.goto("/")
    expect(page.locator("#key-advice")).to_be_in_viewport(ratio=1)


def test_growth_charts_only_what_has_changed(open_page):
    page = open_page()
    address = open_sheet(page)
    page.goto(f"{address}growth/")
    expect(page.locator("#panel-growth")).to_contain_text("Nothing to chart yet")
    expect(page.locator(".plot")).to_have_count(0)
    point = {"points.0.trait": stored(address).trait("wiry").id, "points.0.reason": "the weir"}
    act(page, address, "level_up", level=2, **point)
    expect(page.locator(".charts .name")).to_have_text(["river smuggler", "wiry"])
    expect(page.locator("#panel-growth")).to_contain_text("Unchanged: knife work +3")
