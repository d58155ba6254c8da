import re

from tests.web.visitors import pages_of, words
from traitsheet.accounts.visitors import COOKIE
from traitsheet.characters.public import public_hero


def share_panel(sheet, host):
    query = {"panels": "dialogs/share:"}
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
    assert COOKIE not in viewer.cookies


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
    panel = share_panel(sheet, "traits.test")
    assert f"http://traits.test{link}" in panel and "--host" not in panel


def test_on_a_home_network_the_link_carries_the_address_that_works_there(sheet, settings):
    settings.NETWORK_URL = "http://traits.test:8000"
    link = sheet.share()
    panel = share_panel(sheet, "127.0.0.1:8000")
    assert f"http://traits.test:8000{link}" in panel and "--host" not in panel
