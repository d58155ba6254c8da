"""Each tap counts once and in order, whatever the line does."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    CHANGES,
    SlowLine,
    act,
    another_device,
    button,
    condition_field,
    field,
    keep_stale,
    middle,
    open_dialog,
    open_draft,
    open_sheet,
    opener_of,
    pause,
    reach,
    reload_when_saved,
    wait_until_answered,
    wait_until_saved,
)
from traitsheet.characters.models import Character


def hp_lost(page):
    now, most = page.inner_text("#hp").split("/")
    return int(most) - int(now)


def test_a_level_gained_in_one_tab_and_hp_lost_in_an_older_one_both_stand(open_page):
    older = open_page()
    keep_stale(older)
    open_sheet(older)
    newer = another_device(open_page, older)
    newer.click("#level-up")
    newer.click("#confirm-level")
    expect(newer.locator("header .standing")).to_contain_text("level 2")
    older.click("#lose-hp")
    expect(older.locator("header .standing")).to_contain_text("level 2")
    assert hp_lost(older) == 1


def test_a_double_click_makes_one_hero_begins_once_and_gains_one_level(open_page):
    page = open_page()
    open_draft(page)
    line = SlowLine(page)
    page.dblclick("#begin-play")
    line.clear()
    expect(page.locator("#lose-hp")).to_be_visible()
    page.wait_for_load_state()
    wait_until_saved(page)
    expect(page.locator("#notices")).to_be_empty()

    page.click("#level-up")
    line = SlowLine(page)
    page.dblclick("#confirm-level")
    line.lose_one_answer()
    line.clear()
    expect(page.locator("#lose-hp")).to_be_visible()
    expect(page.locator("header .standing")).to_contain_text("level 2")

    page.goto("/")
    button(page, "New hero").dblclick()
    expect(page.locator("#hero-name")).to_be_visible()
    assert Character.objects.count() == 2


def test_five_fast_taps_on_a_slow_line_lose_five_even_if_an_answer_goes_missing(open_page):
    page = open_page(width=390)
    open_sheet(page)
    line = SlowLine(page)
    page.click("#lose-hp", click_count=5)
    line.let_one_through()
    line.lose_one_answer()
    line.clear()
    wait_until_saved(page)
    assert hp_lost(page) == 5


def test_a_reload_keeps_unsent_taps_and_text_in_their_order(open_page):
    page = open_page()
    open_sheet(page)
    page.on("dialog", lambda question: question.accept())
    line = SlowLine(page)
    page.fill("#notes", "Owes")
    line.wait_for_change()
    page.keyboard.type(" the ferryman")
    page.click("#lose-hp", click_count=3)
    page.click("#gain-hp", click_count=2)
    names = ["cold", "wet", "lost", "sore"]
    for name in names:
        condition_field(page).fill(f"{name} -1")
        page.keyboard.press("Enter")
    page.reload()
    expect(page.locator("#notes")).to_have_value("Owes the ferryman")
    line.clear()
    wait_until_saved(page)
    expect(page.locator("#notices")).to_be_empty()
    page.reload()
    expect(page.locator("#notes")).to_have_value("Owes the ferryman")
    expect(page.locator("#panel-conditions .pick")).to_have_text([f"{n} −1" for n in names])
    assert hp_lost(page) == 1


def test_closing_a_tab_asks_first_if_changes_would_be_lost(open_page):
    page = open_page()
    open_sheet(page)
    SlowLine(page)
    page.click("#lose-hp")
    reach(page, "#gain-xp").click()
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def test_undo_and_redo_tapped_fast_take_one_step_each(open_page):
    page = open_page()
    open_sheet(page)
    line = SlowLine(page)
    page.click("#lose-hp", click_count=4)
    page.click("#undo", click_count=3)
    line.clear()
    wait_until_saved(page)
    assert hp_lost(page) == 1
    line = SlowLine(page)
    page.click("#redo", click_count=2)
    line.lose_one_answer()
    line.clear()
    wait_until_saved(page)
    assert hp_lost(page) == 3
    expect(page.locator("#notices")).to_be_empty()


@pytest.mark.parametrize("width", [390, 1280])
def test_undo_and_redo_stay_under_the_finger(open_page, width):
    page = open_page(width=width)
    open_sheet(page)
    page.click("#lose-hp", click_count=2)
    wait_until_saved(page)
    for name, losses in (("Undo", [1, 0]), ("Redo", [1, 2])):
        place = middle(button(page, name))
        for lost in losses:
            page.mouse.click(*place)
            wait_until_saved(page)
            assert hp_lost(page) == lost
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).id", place) != "undo"


def test_undo_tapped_twice_spares_a_change_that_this_tab_has_not_shown(open_page):
    page = open_page()
    keep_stale(page)
    address = open_sheet(page)
    act(page, address, "lose_hp", amount=3)
    line = SlowLine(page)
    page.dblclick("#undo")
    line.clear()
    wait_until_answered(page)
    expect(page.locator("#notices")).to_contain_text("Something newer")
    assert hp_lost(page) == 3


def test_raising_the_twelfth_trait_on_a_phone_does_not_move_it(open_page):
    page = open_page(width=390, height=700, has_touch=True, is_mobile=True)
    open_draft(page, "Archetype: tinker +1\n" + "\n".join(f"knack {c} +1" for c in "abcdefghijkl"))
    plus = button(page, "Raise knack l")
    plus.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
    place = middle(plus)
    for _ in range(4):
        page.touchscreen.tap(*place)
        wait_until_saved(page)
        assert middle(plus) == pytest.approx(place, abs=1)
    expect(page.locator(".draft-row .value").last).to_have_text("+5")


def test_a_negative_needs_no_minus_key(open_page):
    page = open_page(width=390)
    open_draft(page, "Archetype: tinker +1")
    page.fill("#add-trait-text", "clumsy 2")
    button(page, "Add as a flaw").click()
    expect(page.locator("#panel-draft_traits .value")).to_have_text("−2")
    open_sheet(page)
    condition_field(page).fill("soaked 1")
    button(page, "Add as negative condition").click()
    wait_until_saved(page)
    pause(page)
    field(page, "Edit conditions").click()
    button(page, "Lower soaked").click()
    expect(page.locator("#panel-conditions .chip .value")).to_have_text("−2")


def test_moving_a_trait_keeps_the_focus_on_its_button(open_page):
    page = open_page()
    open_draft(page, "Archetype: tinker +1\nash +1\nbirch +1\ncedar +1")
    page.get_by_label("More for ash").click()
    for name, order in (("Move down", "birch cedar ash"), ("Move up", "ash birch cedar")):
        mover = button(page, name)
        mover.focus()
        for _ in range(2):
            page.keyboard.press("Enter")
            wait_until_saved(page)
            expect(mover).to_be_focused()
        expect(page.locator("#panel-draft_traits textarea")).to_have_text(order.split())
    reload_when_saved(page)
    expect(page.locator("#panel-draft_traits textarea")).to_have_text(order.split())


def test_the_focus_follows_from_one_dialog_to_the_next(open_page):
    page = open_page()
    open_sheet(page)
    open_dialog(page, "traits")
    page.locator(f"#dialog {opener_of('story')}").press("Enter")
    expect(page.locator("#story-form")).to_be_visible()
    expect(page.locator("#dialog :focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator(opener_of("traits")).first).to_be_focused()


def test_taps_that_a_closed_tab_could_not_send_are_sent_by_the_next(open_page):
    page = open_page()
    address = open_sheet(page)
    page.route("**/do/*/", lambda route: route.abort())
    button(page, "Lose 1 HP").click()
    reach(page, "#gain-xp").click()
    expect(page.locator("#status")).to_have_text("Not saved yet (2)")
    later = page.context.new_page()
    page.evaluate("() => void (window.fetch = () => new Promise(() => {}))")
    page.close()
    later.clock.set_fixed_time("2099-01-01")
    later.goto(address)
    expect(later.locator("#hp")).to_have_text("7/8")
    expect(later.locator("#xp")).to_have_text("1 XP")


def test_ten_seconds_of_play_offline_are_kept_and_applied_once(open_page):
    page = open_page(width=390)
    open_sheet(page)
    # The line drops just after the server has taken the first tap.
    line = SlowLine(page)
    page.click("#lose-hp")
    line.lose_one_answer()
    page.context.set_offline(True)
    page.unroute(CHANGES)
    for word in ["Owes", " the", " ferryman", " two", " coins"]:
        page.click("#lose-hp")
        reach(page, "#gain-xp").click()
        page.locator("#notes").press("End")
        page.keyboard.type(word)
        page.wait_for_timeout(2000)
        expect(page.locator("#notices")).to_contain_text("cannot be reached. Your changes are kept")
    expect(page.locator("#status")).to_have_text("Not saved yet (16)")
    assert hp_lost(page) == 6
    expect(page.locator("#notes")).to_have_value("Owes the ferryman two coins")
    assert Character.objects.get().entries.filter(verb="lose_hp").count() == 1

    page.context.set_offline(False)
    wait_until_saved(page)
    expect(page.locator("#notices")).to_be_empty()
    assert hp_lost(page) == 6
    saved = Character.objects.get()
    assert (saved.xp, saved.notes) == (5, "Owes the ferryman two coins")
    verbs = saved.entries.order_by("number").values_list("verb", flat=True)
    assert list(verbs)[2:] == ["lose_hp", *["lose_hp", "change_xp"] * 5]
