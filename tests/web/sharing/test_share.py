import html
import re

import pytest

from tests.web.visitors import pages_of, panels_of, words
from traitsheet.accounts.visitors import cookie_name
from traitsheet.sharing.public import public_hero


def share_panel(sheet, host, dialog="live_link"):
    query = {"panels": f"dialogs/{dialog}:"}
    return sheet.visitor.get(f"{sheet.url}panels/", query, headers={"host": host}).text


def test_a_hero_is_private_until_shared(sheet):
    pages_of(sheet)
    assert sheet.character.share_token is None


def test_a_link_is_long_and_owes_nothing_to_the_hero(sheet):
    links = set()
    for _ in range(5):
        links.add(sheet.share())
        sheet.do("revoke_share")
    assert len(links) == 5
    assert all(re.fullmatch(r"/s/[0-9a-f]{24}/", link) for link in links)


def test_the_viewer_sees_the_hero_as_it_is_now(sheet, viewer):
    sheet.do("lose_hp", amount=3)
    page = words(viewer.read(viewer.link))
    assert "Mara Voss" in page and "dreads closed spaces" in page.lower()
    assert re.search(r"5 ?/ ?8", page)
    assert cookie_name() not in viewer.cookies


def test_a_draft_can_be_shared_even_an_empty_one(owner, draft, newcomer):
    assert "knife work" in newcomer.read(draft.share()).lower()
    assert "Unnamed hero" in newcomer.read(owner.start().share())


def test_the_page_holds_nothing_private_and_no_controls(owner, sheet, viewer):
    sheet.do("edit_notes", text="Secretly the heir")
    sheet.do("spend_point", new="swims", reason="Secretly drowned a man")
    for page in (viewer.read(viewer.link), owner.read(viewer.link)):
        for private in ("Secretly", sheet.id, owner.key, "data-do"):
            assert private not in page
    assert [purchase.reason for purchase in public_hero(sheet.hero).purchases] == [""]


def test_search_engines_are_told_to_keep_out(viewer):
    assert "noindex" in viewer.get(viewer.link)["X-Robots-Tag"]


def test_revoking_ends_access_at_once(sheet, viewer):
    sheet.do("revoke_share")
    assert viewer.get(viewer.link).status_code == 404


def test_replacing_happens_once_and_ends_the_old_link(sheet, viewer):
    old = sheet.character.share_token
    assert sheet.share() == viewer.link
    sheet.do("share", replacing=old)
    new_link = sheet.share()
    sheet.do("share", replacing=old)
    assert viewer.get(viewer.link).status_code == 404
    assert "Mara Voss" in viewer.read(new_link)


def test_a_deleted_hero_is_not_shown_and_a_retired_one_is(sheet, viewer):
    for move, status in (("retire", 200), ("delete", 404), ("restore", 200)):
        sheet.move(move)
        assert viewer.get(viewer.link).status_code == status


def test_a_loopback_link_comes_with_what_to_do_about_it(sheet):
    link = sheet.share()
    for host in ("127.0.0.1:8000", "localhost:8000", "[::1]:8000"):
        panel = share_panel(sheet, host)
        assert f"http://{host}{link}" in panel and "--host" in panel
        assert "tailscale funnel --bg 8000" in panel and "QR code" not in panel
    panel = share_panel(sheet, "traits.test")
    assert f"http://traits.test{link}" in panel and "works only" not in panel
    assert 'aria-label="QR code of the link"' in panel


@pytest.mark.parametrize("address", ["192.168.1.20:8000", "laptop.local:8000", "laptop:8000"])
def test_on_a_home_network_the_link_carries_the_address_that_works_there(sheet, settings, address):
    settings.NETWORK_URL = f"http://{address}"
    link = sheet.share()
    panel = share_panel(sheet, "127.0.0.1:8000")
    assert f"http://{address}{link}" in panel and "--host" not in panel
    assert "works only on your own network" in words(panel) and "QR code" in panel


@pytest.mark.parametrize(("host", "leads"), [("127.0.0.1:8000", False), ("traits.test", True)])
def test_share_leads_with_the_live_link_only_where_it_reaches_others(sheet, host, leads):
    panel = share_panel(sheet, host, "share")
    assert (panel.index("Live link") < panel.index("Save the picture")) == leads
    assert ("Make a link" in panel) == leads
    assert sheet.character.share_token is None


def test_a_program_can_ask_for_a_first_link_but_none_after_a_revoke(sheet):
    sheet.do("share", unless_revoked="true")
    assert sheet.character.share_token
    sheet.do("revoke_share")
    sheet.do("share", unless_revoked="true")
    assert sheet.character.share_token is None
    assert "Make a link" in share_panel(sheet, "traits.test")


def markdown_of(sheet):
    return html.unescape(sheet.visitor.partial(f"{sheet.url}?dialog=as_text&form=markdown"))


@pytest.mark.parametrize("extras", [("log",), ("log", "growth"), ("log", "journal", "growth")])
def test_a_reason_that_quotes_the_journal_reaches_no_friend(sheet, viewer, extras):
    sheet.do("edit_notes", text="Secretly the heir")
    sheet.do("add_item", line="rope")
    sheet.do("edit_text", part=sheet.hero.items[0].id, field="description", text="Secretly cut")
    sheet.do("spend_point", new="swims", reason="Secretly drowned a man")
    sheet.do("level_up", level=2, **{"points.0.new": "rows", "points.0.reason": "Secretly fled"})
    for extra in extras:
        sheet.do("show_on_link", extra=extra)
    pages = [viewer.read(viewer.link, tab=tab) for tab in ("sheet", *extras)]
    pages += [viewer.read(f"{viewer.link}panels/", panels=panels_of(pages[0])), markdown_of(sheet)]
    assert all("Spent a point: swims" in page for page in (*pages[:2], *pages[-2:]))
    assert not any("Secretly" in page for page in pages)
    assert "Secretly fled" in sheet.visitor.read(f"{sheet.url}journal/")


def test_the_markdown_to_copy_has_a_recap_only_with_the_log(sheet):
    for verb, fields in (("start_session", {}), ("gain_coin", {"amount": 77}), ("end_session", {})):
        sheet.do(verb, **fields)
    sheet.do("show_on_link", extra="journal")
    assert "Coin 0 → 77" not in markdown_of(sheet)
    sheet.do("show_on_link", extra="log")
    assert "Coin 0 → 77" in markdown_of(sheet)


def test_the_markdown_to_copy_follows_what_the_link_shows(sheet):
    sheet.do("write_entry", text="Crossed the *weir*")
    text = markdown_of(sheet)
    assert "# Mara Voss" in text and "- wiry +2 (HP; AC)" in text
    assert not any(extra in text for extra in ("weir", "## Log", "## Levels"))
    sheet.do("show_on_link", extra="journal")
    assert "> Crossed the *weir*" in markdown_of(sheet)
