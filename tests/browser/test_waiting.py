"""What an open page shows, and turns away, when the real server stops."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    CHANGES,
    PHONE,
    SlowLine,
    act,
    another_tab,
    axe_findings,
    button,
    exported,
    open_draft,
    open_sheet,
    pause,
    reach,
    wait_until_away,
    wait_until_saved,
)

LINES = ".typed-line:not(.hint)"
MARKS = "[data-away], [data-shown], .typed-line, .cleared, #story-waiting > li"
STORY = "#story-waiting > li"


@pytest.fixture
def page(open_page, real_server):
    page = open_page(base_url=real_server.url)
    address = open_sheet(page)
    act(page, address, "gain_coin", amount=30)
    act(page, address, "add_pool", line="luck 2/3")
    act(page, address, "add_item", line="arrows x2")
    act(page, address, "add_condition", line="blessed +2")
    act(page, address, "add_condition", line="winded -1")
    page.reload()
    page.on("dialog", lambda question: question.accept())
    return page


@pytest.fixture
def away(page, real_server):
    real_server.stop()
    wait_until_away(page)
    return page


def pay(page, name, amount):
    reach(page, "#coin-amount").fill(amount)
    button(page, name).click()


def add(page, selector, line):
    reach(page, selector).fill(line)
    page.keyboard.press("Enter")


def edit_condition(page, name):
    reach(page, f"[aria-label='{name}']").click()


def turned_away(page):
    return page.locator("#notice-turned-away")


def waiting_count(page):
    return page.evaluate("Object.keys(localStorage).filter((n) => n.startsWith('change ')).length")


def start_a_fight(page):
    act(page, page.url, "add_foes", line="Ogre: HD 40, AC 5, 1 club 1d2")
    page.reload()
    page.click("#mode-attack")
    expect(page.locator("#roll")).to_have_text("Fight a round")


def test_entries_show_at_once_and_give_way_to_the_servers_drawing(away, real_server):
    page = away
    page.click("#hp-more")
    page.fill("#hp-amount", "3")
    page.keyboard.press("Enter")
    expect(page.locator("#dialog")).to_be_hidden()
    pay(page, "Spend", "12")
    button(page, "One fewer: arrows").click()
    add(page, "#add-item-text", "<b>rope</b>")
    add(page, "#add-condition-text", "soaked -1")
    page.fill("#notes", "Owes")

    expect(page.locator("#hp")).to_have_text("5/8")
    expect(page.locator("#coin")).to_have_text("18 coin")
    expect(page.locator(LINES)).to_have_text(["soaked -1 waiting", "<b>rope</b> waiting"])
    expect(page.locator("#panel-conditions")).to_contain_text("Until then, use One-off.")
    expect(page.locator("#notes")).to_have_accessible_description("waiting")
    expect(page.locator("#hp-more")).to_have_accessible_name("5 (waiting) /8 HP Damage or heal")
    assert axe_findings(page) == []

    real_server.start()
    wait_until_saved(page)
    expect(page.locator(MARKS)).to_have_count(0)
    expect(page.locator("#hp")).to_have_text("5/8")
    expect(page.locator("#coin")).to_have_text("18 coin")
    expect(page.get_by_label("Roll with soaked −1")).to_have_count(1)
    expect(page.locator("#gear li")).to_have_count(2)


def test_entries_outlast_a_reload_show_in_another_tab_and_follow_undo(page):
    # Pages still load, with or without a service worker.
    page.context.route(CHANGES, lambda route: route.abort())
    other = another_tab(page)
    pay(page, "Gain", "5")
    wait_until_away(page)
    edit_condition(page, "Clear winded")
    add(page, "#add-item-text", "rope")
    page.reload()
    for tab in (page, other):
        expect(tab.locator("#coin")).to_have_text("35 coin")
        expect(tab.locator(LINES)).to_have_text(["rope waiting"])
        expect(tab.locator(".chip.cleared")).to_contain_text("winded")
    page.click("#undo", click_count=3)
    for tab in (page, other):
        expect(tab.locator("#coin")).to_have_text("30 coin")
        expect(tab.locator(".typed-line, .cleared")).to_have_count(0)
        expect(tab.get_by_label("Roll with winded")).to_be_enabled()
    page.click("#redo")
    expect(other.locator("#coin")).to_have_text("35 coin")
    expect(page.locator(STORY)).to_have_count(0)


def test_on_a_line_that_is_only_slow_nothing_is_marked_or_moved_in_vain(page):
    line = SlowLine(page)
    add(page, "#add-item-text", "rope")
    pay(page, "Spend", "31")
    line.wait_for_change()
    expect(page.locator("[data-away], .typed-line")).to_have_count(0)
    assert page.inner_text("#coin") == "30 coin"
    line.clear()
    expect(page.locator("#notices")).to_contain_text("cannot pay 31")


def test_an_overspend_or_dice_are_refused_on_the_spot_and_stay_typed(away):
    page = away
    pay(page, "Spend", "20")
    for amount, reason in (
        ("11", "The purse holds 10 coin, so it cannot pay 11."),
        ("1d6", "type the amount as a plain number"),
    ):
        pay(page, "Spend", amount)
        expect(turned_away(page)).to_contain_text(reason)
        expect(page.locator("#coin-amount")).to_have_value(amount)
    expect(page.locator("#coin")).to_have_text("10 coin")
    assert waiting_count(page) == 1


def test_an_empty_pool_is_refused_until_some_is_regained(away):
    page, row = away, away.locator("#panel-abilities")
    use = row.get_by_role("button", name="Use luck")
    use.click(click_count=3)
    expect(turned_away(page)).to_contain_text("the pool has 0 left")
    expect(use).to_be_disabled()
    assert waiting_count(page) == 2
    row.get_by_role("button", name="Regain one").click()
    use.click()
    assert waiting_count(page) == 4


def test_the_server_agrees_with_rolls_under_stepped_and_cleared_conditions(away, real_server):
    page = away
    for name in ("blessed", "winded"):
        page.get_by_label(f"Roll with {name}").click()
    expect(page.locator("#net")).to_have_text("+1")
    edit_condition(page, "Raise blessed")
    expect(page.get_by_label("Roll with blessed +3")).to_be_checked()
    expect(page.locator("#net")).to_have_text("+2")
    page.click("#roll")
    edit_condition(page, "Clear winded")
    expect(page.locator("#check-line")).to_contain_text("Net +3 blessed +3")
    page.click("#roll")
    expect(page.locator(STORY)).to_have_count(2)

    real_server.start()
    wait_until_saved(page)
    expect(page.locator("#notices")).to_be_empty()
    assert sum(bool(entry.get("rolls")) for entry in exported(page)["history"]) == 2


def test_a_new_scene_ends_the_scenes_conditions_and_a_step_stops_where_the_rules_do(
    page, real_server
):
    act(page, page.url, "add_condition", line="in cover +2", scene="true")
    act(page, page.url, "add_condition", line="starving -1")
    page.reload()
    real_server.stop()
    wait_until_away(page)
    for name in ("in cover", "starving"):
        page.get_by_label(f"Roll with {name}").check()
    reach(page, "[aria-label='Raise starving']").click(click_count=2)
    expect(turned_away(page)).to_contain_text("goes no higher")
    expect(page.locator("#net")).to_have_text("+2")
    page.fill("#write-text", "The mill")
    page.click("#new-scene")
    expect(page.locator("#net")).to_have_text("0")


def test_what_needs_the_rules_says_so_and_comes_back_with_the_server(page, real_server):
    start_a_fight(page)
    roll = page.locator("#roll")
    place = roll.bounding_box()
    real_server.stop()
    wait_until_away(page)
    for selector in ("#roll", "#attack-alone", "#end-fight", "#open-tables", "#session"):
        expect(page.locator(selector)).to_have_accessible_description("needs the server")
    assert roll.bounding_box() == place
    assert axe_findings(page) == []

    about = reach(page, "#about")
    about.fill("For Odo")
    for attempt in (
        roll.click,
        page.locator("#end-fight").click,
        lambda: page.keyboard.press("r"),
        lambda: about.press("Enter"),
    ):
        attempt()
        expect(turned_away(page)).to_contain_text("needs the server")
        turned_away(page).get_by_role("button").click()
        pause(page)
    expect(about).to_have_value("For Odo")
    assert waiting_count(page) == 0

    page.click("#mode-check")
    expect(roll).not_to_have_attribute("data-away", "needs server")
    page.click("#mode-dice")
    expect(roll).to_have_attribute("data-away", "needs server")
    page.click("#mode-attack")
    real_server.start()
    expect(page.locator("[data-away]")).to_have_count(0)
    roll.click()
    expect(page.locator("#last-round")).to_contain_text("Round 1")


def test_a_round_tapped_before_the_page_noticed_is_seen_to_wait(page, real_server):
    start_a_fight(page)
    line = SlowLine(page)
    page.click("#roll")
    line.wait_for_change()
    real_server.stop()
    line.clear()
    expect(page.locator("#roll")).to_have_attribute("data-away", "waiting")
    expect(page.locator(STORY)).to_have_text(["Fight a round waiting"])
    real_server.start()
    expect(page.locator("#last-round")).to_contain_text("Round 1")
    expect(page.locator(MARKS)).to_have_count(0)


def test_an_undo_of_a_saved_change_is_seen_to_wait(away):
    away.click("#undo")
    expect(away.locator("#undo")).to_have_attribute("data-away", "waiting")
    expect(away.locator(STORY)).to_have_text(["Undo “Gained winded −1” waiting"])


def test_a_stat_line_stays_typed(page, real_server):
    page.click("#mode-attack")
    field = page.get_by_label("Stat line")
    expect(field).to_be_visible()
    real_server.stop()
    wait_until_away(page)
    field.fill("Ogre: HD 4, AC 5")
    field.press("Enter")
    expect(turned_away(page)).to_be_visible()
    expect(field).to_have_value("Ogre: HD 4, AC 5")
    assert waiting_count(page) == 0


def test_the_journal_page_shows_what_was_written(page, real_server):
    page.goto(f"{page.url}journal/")
    real_server.stop()
    wait_until_away(page)
    reach(page, "form[data-do^=write_entry] textarea").fill("We reached the mill.")
    page.keyboard.press("Control+Enter")
    expect(page.locator(LINES)).to_have_text(["We reached the mill. waiting"])


def test_a_phone_can_clear_a_condition_and_use_its_one_potion(open_page, real_server):
    page = open_page(base_url=real_server.url, **PHONE)
    address = open_sheet(page)
    act(page, address, "add_condition", line="winded -1")
    act(page, address, "add_item", line="potion")
    page.reload()
    real_server.stop()
    wait_until_away(page)
    page.get_by_label("Edit conditions").tap()
    pause(page)
    button(page, "Clear winded").tap()
    expect(page.get_by_label("Roll with winded")).to_have_accessible_description("cleared, waiting")
    pause(page)
    button(page, "One fewer: potion").tap()
    expect(page.locator("#gear .tally [data-shown]")).to_have_text("0")


def test_the_builder_queues_everything_and_shows_it(open_page, real_server):
    page = open_page(base_url=real_server.url)
    open_draft(page)
    real_server.stop()
    wait_until_away(page)
    page.get_by_label("Trait", exact=True).fill("keen eyes +1")
    page.keyboard.press("Enter")
    step = page.locator("button[data-do^=step_trait]").filter(visible=True).first
    step.click()
    expect(page.locator(LINES)).to_have_text(["keen eyes +1 waiting"])
    expect(step).to_have_attribute("data-away", "waiting")
    real_server.start()
    wait_until_saved(page)
    expect(page.locator(MARKS)).to_have_count(0)
    assert "keen eyes" in str(exported(page)["hero"])


def test_a_referees_roll_needs_the_server_and_stays_typed(open_page, real_server):
    page = open_page(base_url=real_server.url)
    page.goto("/parties/")
    page.fill("#party-name", "The Lantern Company")
    page.fill("#referee-name", "Ines")
    button(page, "Start the party").click()
    page.fill("#referee-about", "Wandering monsters")
    real_server.stop()
    wait_until_away(page)
    expect(button(page, "Roll in secret")).to_have_accessible_description("needs the server")
    page.press("#referee-about", "Enter")
    expect(turned_away(page)).to_be_visible()
    expect(page.locator("#referee-about")).to_have_value("Wandering monsters")
    assert waiting_count(page) == 0


def test_a_phones_banner_for_a_due_level_says_that_it_needs_the_server(open_page, real_server):
    page = open_page(**PHONE, base_url=real_server.url)
    act(page, open_sheet(page), "change_xp", amount=2)
    banner = page.locator("a.banner.due").filter(visible=True)
    expect(banner).to_be_visible()
    real_server.stop()
    expect(banner).to_have_attribute("data-away", "needs server")
    real_server.start()
    expect(page.locator(MARKS)).to_have_count(0)
