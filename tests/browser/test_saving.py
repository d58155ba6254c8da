"""What the player has done is on the server, or kept in the browser and shown as not saved."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.helpers import (
    CHANGES,
    PHONE,
    SlowLine,
    act,
    another_tab,
    button,
    condition_field,
    enter_dice,
    field,
    keep_stale,
    open_sheet,
    pause,
    reach,
    stored,
    wait_until_saved,
)

NOTE = "Owes the ferryman.\nThe key is under the mill."


@pytest.fixture
def page(open_page):
    page = open_page()
    open_sheet(page)
    return page


def cut(page):
    page.context.set_offline(True)


def mend(page):
    page.context.set_offline(False)


def with_note(page):
    act(page, page.url, "edit_notes", text=NOTE)
    page.reload()


def test_every_sum_spent_on_a_cut_line_counts(page):
    sheet = stored(page.url)
    act(page, page.url, "gain_coin", amount=100)
    page.reload()
    cut(page)
    for amount in ("5", "30", "7", "7"):
        reach(page, "#coin-amount").fill(amount)
        button(page, "Spend").click()
    expect(page.locator("#status")).to_have_text("Not saved yet (4)")
    expect(page.locator("#coin")).to_have_text("51 coin")
    mend(page)
    wait_until_saved(page)
    assert sheet.hero.coin == 51


@pytest.mark.parametrize("device", [PHONE, {}], ids=["phone", "desktop"])
def test_damage_or_heal_works_on_a_cut_line(open_page, device):
    page = open_page(**device)
    sheet = stored(open_sheet(page))
    cut(page)
    for amount, name in (("3", "Take damage"), ("3", "Take damage"), ("1", "Heal")):
        page.click("#hp-more")
        expect(page.locator("#hp-amount")).to_have_value("")
        page.fill("#hp-amount", amount)
        button(page, name).click()
        expect(page.locator("#dialog")).to_be_hidden()
        pause(page)
    mend(page)
    wait_until_saved(page)
    assert sheet.hero.hp == 3


def test_damage_or_heal_works_on_a_line_that_has_gone_silent(page):
    page.route("**/?dialog=*", lambda route: None)
    line = SlowLine(page)
    button(page, "Lose 1 HP").click()
    page.click("#hp-more")
    page.fill("#hp-amount", "3")
    page.keyboard.press("Enter")
    expect(page.locator("#dialog")).to_be_hidden()
    line.clear()
    wait_until_saved(page)
    expect(page.locator("dialog[open]")).to_have_count(0)
    assert stored(page.url).hero.hp == 4


def test_another_dialog_says_why_it_waits_and_fills_in_when_the_line_is_back(page):
    cut(page)
    page.click("#change-traits")
    expect(page.locator("#dialog-body")).to_contain_text("server")
    expect(page.locator("#dialog-title")).not_to_have_text("Opening…")
    mend(page)
    expect(page.locator("#dialog-title")).to_contain_text("Change traits")


def test_each_waiting_roll_asks_for_its_own_dice_even_after_a_reload(page):
    act(page, page.url, "add_hazard", name="cold", due="day")
    page.reload()
    reach(page, "#own-dice").check()
    line = SlowLine(page)
    for name in ("Next day", "Next day", "Roll"):
        button(page, name).click()
    line.clear()
    asked = [enter_dice(page, 8)]
    expect(page.locator("#status")).to_have_text("Rolling…")
    page.reload()
    asked += [enter_dice(page, 7), enter_dice(page, 6)]
    wait_until_saved(page)
    assert asked == ["Next day", "Next day", "Roll"]
    rolled = stored(page.url).character.entries.filter(own_dice=True).order_by("number")
    assert [entry.verb for entry in rolled] == ["next_day", "next_day", "roll_check"]


def test_a_one_off_modifier_serves_one_of_two_waiting_rolls(page):
    cut(page)
    reach(page, "#one-off").select_option("5")
    button(page, "Roll").click(click_count=2)
    mend(page)
    wait_until_saved(page)
    rolls = stored(page.url).character.entries.filter(topic="roll").order_by("number")
    assert [entry.action.get("modifier", 0) for entry in rolls] == [5, 0]


def test_an_open_tab_sends_what_a_closed_one_left(page):
    other = another_tab(page)
    cut(page)
    other.fill("#notes", NOTE)
    other.close()
    expect(page.locator("#status")).to_have_text("Not saved yet (1)")
    page.fill("#notes", f"{page.input_value('#notes')} Bring a lamp.")
    mend(page)
    wait_until_saved(page)
    assert stored(page.url).character.notes == f"{NOTE} Bring a lamp."


def test_a_tab_leaves_alone_a_fresh_edit_of_which_it_has_not_yet_heard(page):
    # The clock stands, so the pause in the typing never ends by itself.
    page.context.clock.set_fixed_time("2030-01-01")
    other = page.context.new_page()
    other.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    other.goto(page.url)
    sent_by_other = []
    other.on("request", lambda request: "/do/" in request.url and sent_by_other.append(request))
    page.fill("#notes", "Owes Mar")
    other.wait_for_function("Object.keys(localStorage).some((name) => name.startsWith('change'))")
    other.evaluate("dispatchEvent(new Event('online'))")
    page.keyboard.type("a")
    page.locator("#notes").blur()
    wait_until_saved(page)
    assert stored(page.url).character.notes == "Owes Mara"
    assert not sent_by_other


def test_a_tab_that_is_killed_loses_neither_repeated_taps_nor_text(page):
    address = page.url
    # The line has not failed yet, and the page gets no last word.
    page.evaluate("() => void (window.fetch = () => new Promise(() => {}))")
    button(page, "Lose 1 HP").click(click_count=3)
    page.locator("#notes").press_sequentially("Owes")
    later = page.context.new_page()
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://crash", timeout=2000)
    page.close()
    later.goto(address)
    expect(later.locator("#hp")).to_have_text("5/8")
    wait_until_saved(later)
    assert stored(address).character.notes == "Owes"


def test_edits_of_different_words_on_two_devices_are_merged(page):
    keep_stale(page)
    with_note(page)
    act(page, page.url, "edit_notes", was=NOTE, text=NOTE.replace("mill", "bridge"))
    page.fill("#notes", NOTE.replace("ferryman", "abbot"))
    wait_until_saved(page)
    merged = "Owes the abbot.\nThe key is under the bridge."
    expect(page.locator("#notes")).to_have_value(merged)
    page.keyboard.type(" Go")
    wait_until_saved(page)
    assert stored(page.url).character.notes == f"{merged} Go"


def test_a_clash_is_not_saved_outlives_its_tab_and_keeps_shared_text_once(page):
    address = page.url
    keep_stale(page)
    with_note(page)
    act(page, address, "edit_notes", was=NOTE, text=NOTE.replace("mill", "bridge"))
    page.fill("#notes", NOTE.replace("mill", "oak"))
    expect(page.locator("#status")).to_have_text("Not saved (1)")
    later = page.context.new_page()
    page.close()
    later.goto(address)
    expect(later.locator("#status")).to_have_text("Not saved (1)")
    for ending in ("under the bridge.", "under the oak."):
        expect(later.locator("#notices")).to_contain_text(ending)
    button(later, "Keep both").click()
    wait_until_saved(later)
    assert stored(address).character.notes == NOTE.replace("mill", "bridge / oak")


@pytest.mark.parametrize("line_is_cut", [True, False])
def test_undo_takes_back_only_what_it_named(page, line_is_cut):
    sheet = stored(page.url)
    keep_stale(page)
    button(page, "Lose 1 HP").click()
    wait_until_saved(page)
    act(page, page.url, "gain_coin", amount=9)
    expect(page.locator("#undo")).to_have_attribute("title", "Undo: Lost 1 HP")
    page.context.set_offline(line_is_cut)
    page.fill("#notes", "Owes")
    # Leaving the field sends it, and the answer tells of the coin before the finger is up.
    button(page, "Undo").click(delay=200)
    mend(page)
    expect(page.locator("#notices")).to_contain_text("Something newer")
    assert (sheet.hero.coin, sheet.hero.hp, sheet.character.notes) == (9, 7, "Owes")
    pause(page)
    button(page, "Undo").click()
    wait_until_saved(page)
    assert (sheet.hero.coin, sheet.hero.hp) == (0, 7)


def test_undo_of_a_waiting_tap_that_is_then_refused_spares_the_change_before(page):
    reach(page, "#gain-xp").click()
    wait_until_saved(page)
    cut(page)
    condition_field(page).fill("cursed +99999")
    page.keyboard.press("Enter")
    button(page, "Undo").click()
    mend(page)
    expect(page.locator("#notices")).to_contain_text("That changed nothing")
    assert stored(page.url).hero.xp == 1


def test_a_refused_sum_comes_back_and_the_later_ones_go_through(page):
    sheet = stored(page.url)
    act(page, page.url, "gain_coin", amount=10)
    page.reload()
    reach(page, "#coin-amount")
    cut(page)
    for amount in ("500", "3"):
        field(page, "Amount").fill(amount)
        button(page, "Spend").click()
    mend(page)
    expect(page.locator("#notices")).to_contain_text("500")
    wait_until_saved(page)
    page.reload()
    expect(page.locator("#notices")).to_be_empty()
    expect(reach(page, "#coin-amount")).to_have_value("500")
    field(page, "Amount").fill("5")
    button(page, "Spend").click()
    wait_until_saved(page)
    assert sheet.hero.coin == 2


def test_a_refused_tap_that_has_been_read_does_not_follow_the_player(page):
    line = SlowLine(page)
    button(page, "Gain 1 HP").click(click_count=2)
    line.clear()
    wait_until_saved(page)
    expect(page.locator("#notices > *")).to_have_count(1)
    page.get_by_role("link", name="Journal", exact=True).click()
    page.wait_for_url("**/journal/")
    wait_until_saved(page)
    expect(page.locator("#notices")).to_be_empty()


def test_a_refusal_that_comes_as_the_player_leaves_is_shown_on_the_next_page(page):
    line = SlowLine(page)
    button(page, "Gain 1 HP").click()
    page.get_by_role("link", name="Journal", exact=True).click()
    line.clear()
    page.wait_for_url("**/journal/")
    expect(page.locator("#notices > *")).to_have_count(1)


def test_rolls_that_wait_behind_the_clearing_of_a_picked_condition_go_without_it(page):
    act(page, page.url, "add_condition", line="chilled -1")
    page.reload()
    page.get_by_label("Roll with chilled").check()
    cut(page)
    page.click("#edit-conditions > summary")
    button(page, "Clear chilled").click()
    button(page, "Roll").click(click_count=2)
    mend(page)
    wait_until_saved(page)
    rolls = stored(page.url).character.entries.filter(topic="roll")
    assert [entry.rolls[0]["terms"] for entry in rolls] == ["", ""]


def test_notes_keep_their_spaces_and_line_ends(page):
    page.fill("#notes", "\nOwes \n")
    page.locator("#notes").blur()
    wait_until_saved(page)
    page.reload()
    expect(page.locator("#notes")).to_have_value("\nOwes \n")
    assert stored(page.url).character.notes == "\nOwes \n"


def test_the_print_page_sends_what_waits_and_says_so_until_then(page):
    address = page.url
    page.route(CHANGES, lambda route: route.abort())
    button(page, "Lose 1 HP").click()
    expect(page.locator("#status")).to_have_text("Not saved yet (1)")
    page.on("dialog", lambda question: question.accept())
    page.goto(f"{address}print/")
    expect(page.locator("#print-behind")).to_be_visible()
    expect(page.locator(".paper-numbers")).to_contain_text("8/8")
    page.unroute(CHANGES)
    expect(page.locator(".paper-numbers")).to_contain_text("7/8")
    expect(page.locator("#print-behind")).to_be_hidden()
