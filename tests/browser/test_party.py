"""A referee and two players, each in a browser of their own."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.helpers import (
    CHANGES,
    MARA,
    PHONE,
    SlowLine,
    act,
    axe_findings,
    button,
    enter_dice,
    open_dialog,
    open_sheet,
    pause,
    stored,
    tap_in_place,
    wait_until_saved,
)
from traitsheet.parties.models import Party


def card(page, name):
    return page.locator(".party-card", has_text=name)


def check_looks(page):
    assert axe_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def give(referee, label, text):
    card(referee, "Mara").get_by_role("button", name="Give").click()
    referee.get_by_label(label, exact=True).fill(text)
    referee.keyboard.press("Enter")
    expect(referee.locator("#dialog")).to_be_hidden()


def test_three_browsers_play_a_scene(open_page):
    referee, mara, odo = open_page(), open_page(), open_page(390, 844)
    referee.on("dialog", lambda question: question.accept())

    referee.goto("/")
    referee.get_by_role("link", name="Parties").click()
    referee.fill("#party-name", "The Lantern Company")
    referee.fill("#referee-name", "Ines")
    check_looks(referee)
    button(referee, "Start the party").click()
    open_dialog(referee, "house_rules")
    referee.fill("#rule-cap", "4")
    wait_until_saved(referee)
    referee.keyboard.press("Escape")
    open_dialog(referee, "invite")
    invite = referee.input_value("#invite-link")
    referee.keyboard.press("Escape")

    sheet = open_sheet(mara)
    mara.goto(invite)
    check_looks(mara)
    button(mara, "Join with Mara Voss").click()
    expect(card(referee, "Mara")).to_contain_text("Under other house rules")
    expect(card(referee, "Mara")).to_contain_text("No consent")
    open_dialog(mara, "other_rules")
    mara.click("#adopt-rules")
    mara.get_by_label("The referee may give").check()
    expect(card(referee, "Mara")).not_to_contain_text("other house rules")

    odo.goto(invite)
    button(odo, "Build a hero for this party").click()
    odo.wait_for_url("**/heroes/*/")
    act(odo, odo.url, "edit_text", text="Odo")
    act(odo, odo.url, "fill_in")
    act(odo, odo.url, "begin_play")
    act(odo, odo.url, "roll_dice", dice="2d6")
    odo.click("#to-party")
    expect(odo.locator(".party-card")).to_have_count(2)

    mara.goto(sheet)
    give(referee, "Damage", "3")
    card(referee, "Mara").get_by_role("button", name="Give").click()
    referee.get_by_label("Condition", exact=True).fill("poisoned 2")
    referee.keyboard.press("Enter")
    expect(referee.get_by_text("Is poisoned a penalty of −2 or a bonus of +2?")).to_be_visible()
    button(referee, "As a penalty").click()
    expect(referee.locator("#dialog")).to_be_hidden()
    expect(card(odo, "Mara").locator(".party-hp")).to_have_text("5/8")
    expect(card(odo, "Mara")).to_contain_text("poisoned")
    expect(mara.locator("#panel-log .actor")).to_have_text(["by Ines (referee)"] * 2)
    expect(mara.locator("#notice-gift")).to_contain_text("Ines (referee): Gained poisoned")
    pause(mara)
    mara.click("#undo")
    expect(card(odo, "Mara")).not_to_contain_text("poisoned")

    # A roll arrives while the referee is typing, and disturbs nothing.
    card(referee, "Mara").get_by_role("button", name="Give").click()
    referee.get_by_label("XP", exact=True).fill("12")
    act(mara, sheet, "roll_dice", dice="1d20")
    expect(referee.locator("#party-log > li > b")).to_have_text(["Mara Voss"] * 4 + ["Odo"])
    expect(referee.locator("#party-log > li").nth(1)).to_contain_text("Undid: Gained poisoned")
    check_looks(referee)
    referee.keyboard.type("0\n")
    expect(card(odo, "Mara")).to_contain_text("120 XP")
    check_looks(odo)

    card(referee, "Odo").get_by_role("button", name="Remove").click()
    expect(odo.locator("h1")).to_have_text("There is nothing here for you")
    mara.click("#to-party")
    open_dialog(mara, "leave")
    button(mara, "Leave the party").click()
    expect(mara.locator("h1")).to_have_text("Your parties")
    expect(referee.locator("#panel-cards")).to_contain_text("No heroes yet")
    expect(referee.locator("#party-log")).to_have_count(0)

    open_dialog(referee, "settings")
    referee.click("#open-disband")
    button(referee, "Disband the party").click()
    expect(referee.locator("h1")).to_have_text("Your parties")


def join_and_agree(page, invite, name):
    sheet = open_sheet(page, MARA.replace("Mara Voss", name))
    page.goto(invite)
    button(page, f"Join with {name}").click()
    page.get_by_label("They may also").check()
    wait_until_saved(page)
    page.goto(f"{sheet}#fight")


def strike_with_own_dice(page):
    """A hit for 1 with a bare fist. The Fray die is asked for, and is too weak for an ogre."""
    pause(page)
    page.evaluate("sessionStorage.setItem('own dice', 'true')")
    button(page, "Fight a round").click()
    for prompt, face in (("Attack", 20), ("Damage", 2), ("Fray", 6)):
        expect(page.locator("#dice-title")).to_contain_text(prompt)
        enter_dice(page, face)
    expect(page.locator("#last-round")).to_contain_text("1 damage to Ogre 1")


def test_three_browsers_share_a_fight(open_page):
    referee, mara, odo = open_page(), open_page(), open_page(390, 844)
    referee.on("dialog", lambda question: question.accept())
    referee.goto("/parties/")
    referee.fill("#party-name", "The Lantern Company")
    button(referee, "Start the party").click()
    open_dialog(referee, "invite")
    invite = referee.input_value("#invite-link")
    referee.keyboard.press("Escape")
    join_and_agree(mara, invite, "Mara")
    join_and_agree(odo, invite, "Odo")

    referee.get_by_label("Stat line").fill("2 ogres, HD 4, AC 5, d4\nlurker, HD 2, AC 3")
    button(referee, "Add foes").click()
    button(referee, "Show 2 Ogres").click()
    for player in (mara, odo):
        expect(player.locator("#foes .foe")).to_have_count(2)
        strike_with_own_dice(player)
        assert "Lurker" not in player.content() and "AC 5" not in player.inner_text("#fight-pane")
    expect(referee.locator("#foe-1")).to_contain_text("2/4 HD")
    expect(mara.locator("#party-rolls summary")).to_contain_text("Odo")
    check_looks(referee)
    check_looks(odo)

    referee.get_by_role("button", name="Reveal figures").click()
    expect(odo.locator("#foe-1")).to_contain_text("2 of 4 HD")
    mara.click("#undo")
    expect(odo.locator("#foe-1")).to_contain_text("3 of 4 HD")

    referee.get_by_label("Ogre 1 attacks").select_option(label="Odo")
    line = SlowLine(referee)
    for _ in range(2):
        button(referee, "Roll the foes’ attacks").click()
        pause(referee)
    line.clear()
    assert line.count == 1
    expect(odo.locator("#notice-gift")).to_contain_text("From the referee: Attack of 2 Ogres")
    expect(mara.locator("#fight-pane h2")).to_have_text("Round 2")

    referee.click("#call-everyone")
    referee.get_by_label("Against what?").fill("the stench")
    button(referee, "Call for the save").click()
    expect(referee.locator(".party-card .party-call")).to_have_count(2)
    odo.evaluate("sessionStorage.removeItem('own dice')")
    expect(button(odo, "Roll the save")).to_be_visible()
    odo.get_by_label("Roll with wiry").evaluate("(box) => box.click()")
    odo.click("#call-picks > summary")
    odo.locator("#call-picks").get_by_label("dreads closed spaces").check()
    check_looks(odo)
    pause(odo)
    button(odo, "Roll the save").click()
    wait_until_saved(odo)
    save = stored(odo.url).character.entries.get(verb="roll_save")
    assert save.rolls[0]["terms"] == "dreads closed spaces −2"
    expect(referee.locator("#party-log > li").first).to_contain_text("Odo Average save: the stench")
    expect(referee.locator(".party-card .party-call")).to_have_count(1)

    button(referee, "End the fight").click()
    expect(mara.locator("#aftermath")).to_contain_text("Ended the fight with 2 Ogres")


def test_a_phone_joins_a_fight_and_its_slips_do_no_harm(open_page):
    referee, odo = open_page(), open_page(**PHONE)
    referee.on("dialog", lambda question: question.accept())
    referee.goto("/parties/")
    referee.fill("#party-name", "The Lantern Company")
    button(referee, "Start the party").click()
    open_dialog(referee, "invite")
    join_and_agree(odo, referee.input_value("#invite-link"), "Odo")
    referee.keyboard.press("Escape")
    odo.get_by_role("link", name="Sheet", exact=True).click()

    def bring_on(name):
        button(referee, name).click()
        pause(referee)
        button(referee, "Add foes").click()
        expect(button(referee, f"Show {name}")).to_be_visible()
        pause(referee)
        button(referee, f"Show {name}").click()
        expect(referee.locator("#turns")).to_have_text("Yet to attack: Odo.")

    referee.get_by_text("Ready-made foes").click()
    bring_on("Crag giant")
    button(odo, "Join in").click()
    tap_in_place(button(odo, "Fight a round"), 120)
    expect(referee.locator("#turns")).to_have_text("Every hero has attacked.")
    wait_until_saved(odo)
    assert sum("Round 1" in line for line in stored(odo.url).history) == 1

    # The page learns of the cut from this round, which is then queued already.
    odo.route(CHANGES, lambda route: route.abort())
    pause(odo)
    button(odo, "Fight a round").click()
    button(referee, "End the fight").click()
    expect(referee.locator("#turns")).to_have_count(0)
    pause(referee)
    bring_on("Ash dragon")
    odo.unroute(CHANGES)
    expect(odo.get_by_text("meant for a fight that").first).to_be_visible()
    expect(odo.locator("#foes")).to_contain_text("Ash dragon")
    expect(referee.locator("#turns")).to_have_text("Yet to attack: Odo.")

    expect(button(odo, "Fight a round")).to_be_enabled()
    act(odo, urlsplit(odo.url).path, "lose_hp", amount=99)
    expect(button(odo, "Fight a round")).to_be_disabled()


def test_a_player_with_a_fight_of_their_own_is_told_of_the_partys(open_page):
    page = open_page(**PHONE)
    address = open_sheet(page)
    page.goto("/parties/")
    page.fill("[name=name]", "The Lantern Company")
    button(page, "Start the party").click()
    page.wait_for_url("**/parties/*/")
    party = page.url
    page.goto(f"/join/{Party.objects.get(id=party.split('/')[-2]).invite_token}/")
    button(page, "Join with Mara Voss").click()
    page.wait_for_url(party)
    act(page, address, "add_foes", line="rat HD 1, AC 9")
    page.goto(f"{address}#sheet")
    act(page, party, "add_foes", line="troll HD 6, AC 4")
    act(page, party, "show_foes")
    expect(page.get_by_text("which you can join once your own is ended").first).to_be_visible()
    button(page, "Go to my fight").click()
    expect(page.locator("#party-fight")).to_be_visible()
