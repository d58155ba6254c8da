"""What stays on the screen, goes on paper, or comes back after a reload."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.helpers import act, another_tab, open_draft, open_sheet
from tests.web.visitors import MARA
from traitsheet.characters import rows
from traitsheet.characters.models import Character, Entry


def test_the_browsers_print_leaves_out_every_private_note(open_page):
    page = open_page()
    draft = open_draft(page, f"{MARA}Secretly rich +1.5")
    address = open_sheet(page)
    act(page, address, "edit_notes", text="Secretly the heir")
    act(page, address, "add_item", line="rope")
    (rope,) = rows.load(Character.objects.get(id=address.split("/")[-2])).items
    act(page, address, "edit_text", part=rope.id, field="description", text="Secretly cut")
    for place in (draft, address, f"{address}#sheet"):
        page.goto(place)
        secrets = page.get_by_text("Secretly").filter(visible=True)
        page.emulate_media(media="screen")
        assert secrets.count()
        page.emulate_media(media="print")
        expect(secrets).to_have_count(0)


def test_opening_share_makes_no_link(open_page):
    page = open_page()
    open_sheet(page)
    page.locator("#share").click()
    page.get_by_role("button", name="Live link").click()
    expect(page.get_by_text("This hero is private")).to_be_visible()
    assert Character.objects.get().share_token is None
    page.get_by_role("button", name="Make a link").click()
    expect(page.get_by_label("Share link")).to_be_visible()
    page.get_by_role("button", name="Other ways to share").click()
    expect(page.get_by_role("button", name="Save the picture")).to_be_visible()


def test_a_code_outlasts_a_reload_and_signing_out_closes_the_sheet(open_page):
    page = open_page()
    address = open_sheet(page)
    account = another_tab(page)
    account.goto("/account/sign-up/")
    account.get_by_label("Name").fill("Odile")
    account.get_by_label("Password", exact=True).fill("wet rope and tallow")
    account.get_by_role("button", name="Sign up").click()
    code = account.get_by_label("Recovery code").input_value()
    account.reload()
    expect(account.get_by_label("Recovery code")).to_have_value(code)
    account.goto("/account/")
    account.get_by_role("button", name="Sign out").click()

    expect(page.locator("h1")).to_have_text("Sign in")
    account.wait_for_url(lambda url: not url.endswith("/account/"))
    page.reload()
    page.get_by_label("Name").fill("Odile")
    page.get_by_label("Password", exact=True).fill("wet rope and tallow")
    page.get_by_role("button", name="Sign in").click()
    expect(page).to_have_url(address)


def test_an_open_sheet_says_that_its_hero_is_deleted_and_then_erased(open_page):
    page = open_page()
    address = open_sheet(page)
    act(page, address, "shelve", shelf="deleted")
    expect(page.get_by_text("This hero is deleted.")).to_be_visible()
    Character.objects.all().delete()
    expect(page.get_by_text("deleted for ever")).to_be_visible()


def test_growth_dates_a_session_in_the_players_own_zone(open_page):
    page = open_page(timezone_id="America/Los_Angeles", locale="en-GB")
    address = open_sheet(page)
    for verb in ("start_session", "end_session"):
        act(page, address, verb)
    Entry.objects.update(at=datetime(2026, 3, 5, 3, tzinfo=UTC))
    page.goto(f"{address}growth/")
    expect(page.locator("#session-1 time")).to_have_text("4 Mar 2026")
