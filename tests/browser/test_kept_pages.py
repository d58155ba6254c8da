"""Pages that open with the real server stopped, and when their copies go."""

import os
import re
import shutil
import signal
import time
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.helpers import (
    PHONE,
    act,
    another_device,
    axe_findings,
    button,
    exported,
    make_share_link,
    open_dialog,
    open_draft,
    open_sheet,
    pause,
    reach,
    wait_until_away,
    wait_until_saved,
)
from tests.server import Server, wait_until
from tests.web.visitors import MARA

ODO = MARA.replace("Mara Voss", "Odo")
PASSWORD = "wet rope and tallow"
ALWAYS_KEPT = {"/", "/rules/", "/offline/"}
STAYS = "That needs the server, which cannot be reached."
READ_CACHE = """async (name) => {
  const cache = await caches.open(name);
  const read = async (key) => [new URL(key.url).pathname, await (await cache.match(key))?.text()];
  const entries = await Promise.all((await cache.keys()).map(read));
  return Object.fromEntries(entries.filter(([, text]) => text));
}"""


@pytest.fixture
def visit(open_page, real_server):
    return lambda **options: open_page(
        **{"base_url": real_server.url, "service_workers": "allow", **options}
    )


@pytest.fixture
def page(visit):
    page = visit()
    wait_until_kept(page, open_sheet(page))
    return page


def copies(page):
    return page.evaluate(READ_CACHE, "traitsheet pages")


def files(page):
    return set(page.evaluate(READ_CACHE, "traitsheet files"))


def path_of(address):
    return urlsplit(address).path


def wait_until_kept(page, address, holding="hero-tabs"):
    def is_kept():
        kept = copies(page)
        return kept.keys() >= ALWAYS_KEPT and holding in kept.get(path_of(address), "")

    wait_until(is_kept, lambda: f"No copy of {address} holds {holding}: {list(copies(page))}")


def wait_until_renewed(page, address):
    """`page` need not be the hero's."""
    version = page.request.get(f"{address}panels/").headers["hero-version"]
    wait_until_kept(page, address, f'data-version="{version}"')


def traces(page, name="Mara Voss"):
    return [path for path, html in copies(page).items() if name in html]


def wait_until_forgotten(page):
    wait_until(lambda: not traces(page), lambda: f"Still kept: {traces(page)}")


def cold(page, address):
    """A new tab, with nothing in the browser's own cache."""
    tab = page.context.new_page()
    page.context.new_cdp_session(tab).send("Network.clearBrowserCache")
    page.close()
    tab.goto(address)
    return tab


def questions_of(page):
    """What the browser asks from now on. Each is answered with Stay."""
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    return asked


@contextmanager
def silent(server):
    os.killpg(server.process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.killpg(server.process.pid, signal.SIGCONT)


def sign_up(page):
    page.goto("/account/sign-up/")
    page.get_by_label("Name").fill(f"Odile{time.time_ns()}")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    button(page, "Sign up").click()
    expect(page.get_by_label("Recovery code")).to_be_visible()


def key_link(page):
    page.goto("/key/")
    return page.get_by_label("Private key link").input_value()


def replace_key(page):
    page.goto("/key/")
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Replace my key").click()
    expect(page.get_by_text("Here is your new key link.")).to_be_visible()


def erase(page):
    page.goto("/")
    button(page, "Delete Mara Voss").click()
    page.goto("/?shelf=deleted")
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Erase for ever Mara Voss").click()
    expect(page.get_by_text("Mara Voss")).to_have_count(0)


def test_a_hero_opens_cold_is_played_and_each_change_arrives_once(page, real_server):
    address, before = page.url, len(exported(page)["history"])
    real_server.stop()
    page = cold(page, f"{address}#play")
    expect(page.locator("#kept")).to_have_text("Offline. This copy is from a moment ago.")
    asked = questions_of(page)
    expect(page.locator("#write")).to_be_in_viewport(ratio=1)
    page.click("#lose-hp")
    page.click("#roll")
    faces = [int(die.inner_text()) for die in page.locator("#story-waiting .die").all()]
    assert len(faces) == 2
    page.fill("#write-text", "The wheel has not turned in years.")
    page.click("#write")
    expect(page.locator("#status")).to_have_text("Not saved yet (3)")
    expect(page.locator(".notice")).to_have_count(0)
    assert axe_findings(page) == []
    page.reload()
    assert asked == []

    page = cold(page, f"{address}#play")
    expect(page.locator("#hp")).to_have_text("7/8")
    expect(page.locator("#story-waiting")).to_contain_text("The wheel has not turned")
    context = page.context
    page.close()
    real_server.start()
    page = context.new_page()
    page.goto(address)
    wait_until_saved(page)
    _, roll, prose = exported(page)["history"][before:]
    assert (roll["rolls"][0]["faces"], roll["offline"]) == (faces, True)
    assert "The wheel has not turned" in str(prose)
    expect(page.locator("#hp")).to_have_text("7/8")


def test_on_a_second_evening_undo_takes_back_the_first_ones_waiting_change(page, real_server):
    address, before = page.url, len(exported(page)["history"])
    real_server.stop()
    page = cold(page, address)
    page.click("#lose-hp")
    page.click("#roll")
    page = cold(page, address)
    expect(page.locator("#story-waiting > li")).to_contain_text(["rolled offline"])
    page.click("#undo")
    expect(page.locator("#story-waiting > li")).to_have_count(0)
    page = cold(page, address)
    page.click("#undo")
    expect(page.locator("#hp")).to_have_text("8/8")
    reach(page, "#redo").click()
    expect(page.locator("#hp")).to_have_text("7/8")
    real_server.start()
    wait_until_saved(page)
    standings = [entry["standing"] for entry in exported(page)["history"][before:]]
    assert standings == ["done", "undone", "fixed", "fixed", "fixed"]


def test_what_was_saved_just_before_the_line_went_is_in_the_copy(page, real_server):
    address, prose = page.url, "Paid $& to the </template> ferryman."
    # No renewal gets through.
    page.context.route(address, lambda route: route.abort())
    page.click("#lose-hp")
    page.fill("#write-text", prose)
    page.click("#write")
    page.fill("#notes", "Owes")
    wait_until_saved(page)
    real_server.stop()
    page = cold(page, address)
    expect(page.locator("#hp")).to_have_text("7/8")
    expect(page.locator("#story-lines")).to_contain_text(prose)
    expect(page.locator("#notes")).to_have_value("Owes")
    page.click("#lose-hp")
    page.fill("#notes", "Owes two")
    real_server.start()
    wait_until_saved(page)
    real_server.stop()
    page = cold(page, address)
    expect(page.locator("#hp")).to_have_text("6/8")
    expect(page.locator("#notes")).to_have_value("Owes two")
    expect(page.locator("#story-lines")).to_contain_text(prose)
    real_server.start()
    erase(page)
    wait_until(lambda: "/heroes/" not in str(files(page)), lambda: f"Kept: {files(page)}")


@pytest.mark.parametrize("other", ["home", "hero"])
def test_other_copies_raise_no_alarm_about_waiting_changes(page, real_server, other):
    address, odo = page.url, open_sheet(page, ODO)
    wait_until_kept(page, odo)
    wait_until_kept(page, "/", "Odo")
    real_server.stop()
    page = cold(page, address)
    page.click("#lose-hp")
    page.clock.set_fixed_time(time.time() + 3600)
    page.goto("/" if other == "home" else odo)
    if other == "home":
        expect(page.locator(".home-card", has_text="1 change waiting")).to_contain_text(["Mara"])
    expect(page.locator("#kept")).to_be_visible()
    expect(page.locator(".notice")).to_have_count(0)
    real_server.start()
    expect(page.locator(".notice")).to_contain_text("1 change that is not saved yet")


def test_one_notice_at_a_time_says_that_the_server_is_needed(page, real_server):
    real_server.stop()
    page = cold(page, page.url)
    for selector in ("#next-day", ".hero-tabs a[href$='/growth/']", "#next-day"):
        pause(page)
        reach(page, selector).click()
        expect(page.locator(".notice")).to_have_text([re.compile("^That needs the server")])


def test_changes_to_a_hero_erased_elsewhere_can_only_be_discarded(page, visit, real_server):
    address, device = page.url, another_device(visit, page)
    real_server.stop()
    page = cold(page, address)
    page.click("#lose-hp")
    page.goto("about:blank")
    real_server.start()
    erase(device)
    page.goto(address)
    expect(page.locator(".notice button")).to_have_text(["Discard", "Later"])


def test_a_partys_page_says_that_it_is_offline(page, real_server):
    page.goto("/parties/")
    page.locator("main form [name=name]").fill("The mill")
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_have_text("Saved")
    real_server.stop()
    expect(page.locator("#status")).to_have_text("Offline")


def test_a_gap_in_a_copys_story_is_filled_when_the_server_is_back(page, real_server):
    address = page.url
    page.context.route(address, lambda route: route.abort())
    for number in range(30):
        act(page, address, "write_entry", text=f"Mile {number}.")
    expect(page.locator("#story-lines")).to_contain_text("Mile 29.")
    # With the next answer, those are no longer in the story's tail.
    page.click("#lose-hp")
    wait_until_saved(page)
    real_server.stop()
    page = cold(page, f"{address}#play")
    expect(page.locator("#story-lines")).to_contain_text("Mile 29.")
    expect(page.locator("#story-lines")).not_to_contain_text("Mile 15.")
    real_server.start()
    expect(page.locator("#story-lines")).to_contain_text("Mile 15.")


def test_a_copy_says_its_age_and_catches_up_from_a_silent_server(page, real_server):
    address = page.url
    page.goto("/rules/")
    act(page, address, "add_condition", line="soaked -2")
    page.clock.set_fixed_time(time.time() + 3.5 * 3600)
    with silent(real_server):
        page.goto(address)
        expect(page.locator("#kept")).to_have_text("Offline. This copy is from 3 hours ago.")
        expect(page.get_by_label("Roll with soaked")).to_have_count(0)
    expect(page.get_by_label("Roll with soaked")).to_have_count(1)
    expect(page.locator("#kept")).to_have_count(0)
    wait_until_kept(page, address, "soaked")


def test_a_copy_stands_in_for_a_proxys_error(page):
    address = page.url
    page.context.route("**/*", lambda route: route.fulfill(status=502, body="Bad Gateway"))
    page.reload()
    expect(page.locator("#kept")).to_be_visible()
    expect(page.locator(".notice")).to_have_count(0)
    page.goto(f"{address}journal/")
    expect(page.locator("h1")).to_have_text("This page needs the server")


def test_a_copy_follows_changes_from_here_from_elsewhere_and_as_the_tab_closes(page, real_server):
    address = page.url
    act(page, address, "add_condition", line="soaked -2")
    wait_until_kept(page, address, "soaked")
    other = page.context.new_page()
    other.goto("/account/")
    page.click("#lose-hp")
    page.close(run_before_unload=True)
    wait_until_kept(other, "/", "7/8")
    wait_until_renewed(other, address)
    real_server.stop()
    other.goto(address)
    expect(other.locator("#hp")).to_have_text("7/8")


def test_a_portrait_is_kept_with_its_hero_and_an_export_still_downloads(page, real_server):
    address, picture = page.url, BytesIO()
    with page.expect_download() as download:
        page.evaluate("location.assign('export.json')")
    assert "Mara Voss" in download.value.path().read_text()
    Image.new("RGB", (300, 300), "teal").save(picture, "PNG")
    open_dialog(page, "portrait")
    file = {"name": "mara.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    page.set_input_files("#dialog [type=file]", file)
    page.locator("#dialog button.primary").click()
    wait_until_kept(page, address, "portrait.jpg")
    real_server.stop()
    page = cold(page, f"{address}#sheet")
    assert page.locator("#portrait img").evaluate("(image) => image.naturalWidth")
    real_server.start()
    erase(page)
    wait_until(lambda: "portrait" not in str(files(page)), lambda: "The portrait is still kept.")


def test_a_draft_is_kept_and_becomes_a_sheet(visit, real_server):
    page = visit(**PHONE)
    address = open_draft(page)
    wait_until_kept(page, address, "draft-head")
    page.goto("/rules/")
    act(page, address, "begin_play")
    with silent(real_server):
        page.goto(address)
        expect(page.locator("#hero-name")).to_have_value("Mara Voss")
    expect(page.locator(".play-head h1")).to_have_text("Mara Voss")
    wait_until_kept(page, address)


def test_the_home_page_shows_what_can_be_opened_and_other_pages_lead_back(
    page, open_page, real_server
):
    address = page.url
    device = open_page(base_url=real_server.url)
    device.context.add_cookies(page.context.cookies())
    unopened = open_sheet(device, ODO)
    page.goto("/")
    wait_until_kept(page, "/", "Odo")
    real_server.stop()
    page = cold(page, unopened)
    expect(page.locator("h1")).to_have_text("This page needs the server")
    page.get_by_role("link", name="Go to your heroes").click()
    expect(page.locator(".home-card", has_text="not kept here")).to_contain_text(["Odo"])
    assert axe_findings(page) == []
    for control in (page.get_by_role("link", name="Odo"), button(page, "New hero")):
        pause(page)
        control.click()
        expect(page.locator(".notice")).to_contain_text(STAYS)
        button(page, "OK").click()
    pause(page)
    page.get_by_role("link", name="Rules", exact=True).click()
    page.wait_for_url("/rules/")
    page.go_back()
    pause(page)
    page.get_by_role("link", name="Mara Voss").click()
    page.wait_for_url(address)
    pause(page)
    page.get_by_role("link", name="Growth").click()
    expect(page.locator(".notice")).to_contain_text(STAYS)
    page.goto("/")
    real_server.start()
    expect(page.locator("#kept")).to_have_count(0)


def test_a_form_in_a_copy_works_each_time_that_the_copy_is_opened(page, real_server):
    address = page.url
    assert not re.search(r'name="(key|csrfmiddlewaretoken)" value="\w', str(copies(page)))
    made = set()
    for _ in range(2):
        with silent(real_server):
            page.goto(address)
            expect(page.locator("#kept")).to_be_visible()
        expect(page.locator("#kept")).to_have_count(0)
        reach(page, "form[action$='/duplicate/'] button").click()
        page.wait_for_url(lambda url: url != address and url.count("/") == address.count("/"))
        made.add(page.url)
    assert len(made) == 2


def test_shared_sheets_secrets_and_other_pages_are_not_kept(page, visit):
    address = page.url
    link = make_share_link(page)
    for other in (link, "/key/", "/account/", "/heroes/paste/", f"{address}journal/", "/parties/"):
        page.goto(other)
    wait_until_renewed(page, address)
    assert copies(page).keys() == ALWAYS_KEPT | {path_of(address)}

    friend = visit()
    friend.goto("/")
    wait_until_kept(friend, "/", "New hero")
    friend.goto(link)
    pause(friend)
    assert copies(friend).keys() == ALWAYS_KEPT
    assert traces(friend) == []


@pytest.mark.parametrize("way", ["Sign out", "Delete my account for ever"])
def test_leaving_an_account_removes_the_copies_though_another_tab_is_open(page, real_server, way):
    address = page.url
    sign_up(page)
    sheet = page.context.new_page()
    sheet.goto(address)
    wait_until_kept(page, address)
    page.goto("/account/" if way == "Sign out" else "/account/delete/")
    if way != "Sign out":
        page.locator("[type=password]").fill(PASSWORD)
    sheet.click("#lose-hp")
    wait_until_saved(sheet)
    button(page, way).click()
    page.wait_for_url("/account/?done=*")
    # The renewal that the change asked for is now due.
    page.wait_for_timeout(3000)
    assert traces(page) == []
    real_server.stop()
    page.goto(address)
    expect(page.locator("h1")).to_have_text("This page needs the server")


def test_a_renewal_that_is_answered_after_the_key_is_replaced_brings_nothing_back(page):
    address, held = page.url, []

    def hold(route):
        held.append((route, route.fetch()))

    page.context.route(address, hold, times=1)
    page.click("#lose-hp")
    wait_until(lambda: page.evaluate("true") and held, lambda: "The copy was not renewed.")
    replace_key(page)
    assert traces(page) == []
    ((route, answer),) = held
    assert "traitsheet_key" not in answer.headers.get("set-cookie", "")
    route.fulfill(response=answer)
    pause(page)
    assert path_of(address) not in copies(page)
    page.goto(address)
    expect(page.locator("#hp")).to_have_text("7/8")


def test_switching_to_another_key_removes_the_copies(page, visit):
    other = visit()
    open_sheet(other, ODO)
    page.goto(key_link(other))
    button(page, "Switch without merging").click()
    wait_until_kept(page, "/", "Odo")
    assert traces(page) == []


def test_erasing_a_hero_removes_that_copy_alone(page):
    other = open_sheet(page, ODO)
    wait_until_kept(page, other)
    erase(page)
    wait_until_forgotten(page)
    assert path_of(other) in copies(page)


@pytest.mark.parametrize("deed", [erase, replace_key])
@pytest.mark.parametrize("next_page", ["home", "hero"])
def test_what_is_done_on_another_device_removes_the_copy(page, visit, deed, next_page):
    address = page.url
    device = another_device(visit, page)
    page.goto("/account/")
    deed(device)
    page.goto("/" if next_page == "home" else address)
    wait_until_forgotten(page)


def test_a_new_release_replaces_the_files_and_strands_no_change(visit, tmp_path):
    project = tmp_path / "project"
    for folder in ("rules", "traitsheet", "templates", "static"):
        shutil.copytree(Path(__file__).parents[2] / folder, project / folder)
    with Server(tmp_path / "data", PYTHONPATH=project) as server:
        page = visit(base_url=server.url)
        other = open_sheet(page, ODO)
        wait_until_kept(page, other)
        address = open_sheet(page)
        wait_until_kept(page, address)
        (old_script,) = (name for name in files(page) if "/js/site." in name)
        server.stop()
        page = cold(page, address)
        page.click("#lose-hp")
        page.fill("#write-text", "Half a thought")
        with (project / "static/js/site/main.js").open("a") as script:
            script.write('document.body.dataset.newScript = "yes";\n')
        server.start()
        expect(page.locator("body")).to_have_attribute("data-new-script", "yes")
        wait_until_saved(page)
        expect(page.locator("#hp")).to_have_text("7/8")
        expect(page.locator("#write-text")).to_have_value("Half a thought")

        # The other hero's copy is still of the old release, and has its script.
        with silent(server):
            page = cold(page, other)
            expect(page.locator("#kept")).to_be_visible()
            assert page.get_attribute("body", "data-new-script") is None
            page.goto("/rules/")
        page.goto("/")
        wait_until(lambda: old_script not in files(page), lambda: "The old script is still kept.")
        server.stop()
        page = cold(page, other)
        expect(page.locator("body")).to_have_attribute("data-new-script", "yes")


def test_on_plain_http_a_link_or_form_that_would_lose_the_page_stays(
    playwright, chromium_path, tmp_path
):
    # Every loopback address counts as secure, but a name for one does not.
    rule = "--host-resolver-rules=MAP table.test 127.0.0.1"
    with (
        Server(tmp_path, TRAITSHEET_HOSTS="table.test") as server,
        playwright.chromium.launch(executable_path=chromium_path, args=[rule]) as browser,
    ):
        page = browser.new_page(base_url=f"http://table.test:{server.port}")
        page.goto("/heroes/paste/")
        assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
        page.fill("textarea[name=text]", MARA)
        page.click("main form .primary")
        page.wait_for_selector("#panel-draft_dock")
        pause(page)
        page.click("#panel-draft_dock .primary")
        page.wait_for_selector(".hero-tabs")
        pause(page)
        address, asked = page.url, questions_of(page)
        page.route("**/poll/?*", lambda route: route.fulfill(status=204))
        server.stop()
        page.get_by_role("link", name="Growth").click()
        expect(page.locator("#notice-staying")).to_contain_text(STAYS)
        button(page, "OK").click()
        pause(page)
        page.click("#lose-hp")
        wait_until_away(page)
        reach(page, "form[action$='/retire/'] button").click()
        expect(page.locator("#notice-staying")).to_contain_text(STAYS)
        page.evaluate("setTimeout(() => location.reload())")
        pause(page)
        assert (page.url, asked) == (address, ["beforeunload"])
        server.start()
        wait_until_saved(page)
        page.get_by_role("link", name="Growth").click()
        page.wait_for_url(f"{address}growth/")


def test_storage_is_asked_for_with_a_hero_and_install_is_offered_at_home(visit):
    page = visit()
    page.add_init_script("navigator.storage.persist = async () => { window.asked = true; }")
    page.goto("/")
    assert not page.evaluate("window.asked")
    open_sheet(page)
    assert page.evaluate("window.asked")
    page.goto("/")
    expect(page.locator("#install")).to_be_hidden()
    page.evaluate("""() => dispatchEvent(
      Object.assign(new Event("beforeinstallprompt"), { prompt() { window.prompted = true; } })
    )""")
    pause(page)
    button(page, "Install").click()
    assert page.evaluate("window.prompted")


def test_a_partys_hero_rolls_on_a_phones_copy_and_the_referee_sees_it_marked(visit, real_server):
    referee, phone = visit(), visit(**PHONE)
    referee.goto("/parties/")
    referee.fill("#party-name", "The Lantern Company")
    button(referee, "Start the party").click()
    open_dialog(referee, "invite")
    address = open_sheet(phone)
    phone.goto(referee.input_value("#invite-link"))
    referee.keyboard.press("Escape")
    button(phone, "Join with Mara Voss").click()
    expect(referee.locator(".party-card")).to_have_count(1)
    for _ in range(12):
        act(phone, address, "write_entry", text="The river rose again. " * 8)
    phone.goto(f"{address}#story")
    wait_until_kept(phone, address, "The river rose")
    real_server.stop()

    phone = cold(phone, address)
    expect(phone.locator("#story-tail > li").last).to_be_in_viewport()
    expect(phone.locator("#kept")).to_be_in_viewport()
    reach(phone, "#roll").click()
    expect(phone.locator("#story-waiting")).to_contain_text("rolled offline")
    real_server.start()
    expect(referee.locator("#panel-log")).to_contain_text("Average check rolled offline")
