from io import BytesIO

import pytest
from PIL import Image

from rules.growth.ledger import bank
from tests.web.visitors import Visitor
from traitsheet.sharing.public import EXTRAS

PANELS = "title:,tabs:,main:,log:"


def poll(visitor, address, version):
    return visitor.get(f"{address}poll/?v={version}").status_code


def everything_shown(viewer):
    pages = [viewer.read(f"{viewer.link}print/")]
    for tab in ("sheet", *EXTRAS):
        pages.append(viewer.read(viewer.link, tab=tab))
        pages.append(viewer.read(f"{viewer.link}panels/", panels=PANELS, view=f"tab={tab}"))
    return " ".join(pages)


def test_an_unchanged_poll_is_one_query_and_no_body(sheet, viewer, django_assert_num_queries):
    version = sheet.character.version
    for visitor, address in ((viewer, viewer.link), (sheet.visitor, sheet.url)):
        with django_assert_num_queries(1):
            answer = visitor.get(f"{address}poll/?v={version}")
        assert (answer.status_code, answer.content) == (204, b"")
    sheet.do("lose_hp", amount=1)
    assert poll(viewer, viewer.link, version) == poll(sheet.visitor, sheet.url, version) == 205


@pytest.mark.parametrize("ending", ["revoke", "replace", "delete"])
def test_every_address_of_a_link_ends_with_it(sheet, viewer, ending):
    if ending == "delete":
        sheet.move("delete")
    elif ending == "revoke":
        sheet.do("revoke_share")
    else:
        sheet.do("share", replacing=sheet.character.share_token)
    for path in ("", "poll/", "panels/", "print/", "card.jpg"):
        assert viewer.get(viewer.link + path).status_code == 404
    assert viewer.send(f"{viewer.link}copy/").status_code == 404


@pytest.mark.parametrize("extra", EXTRAS)
def test_the_link_shows_each_extra_only_while_it_is_switched_on(sheet, viewer, extra):
    sheet.do("roll", mode="dice", dice="d6", about="the ferry")
    sheet.do("write_entry", text="Dear diary")
    telltales = {"log": "the ferry", "journal": "Dear diary", "growth": "Ledger"}

    def shown():
        everything = everything_shown(viewer)
        return {name for name, telltale in telltales.items() if telltale in everything}

    assert shown() == set()
    sheet.do("show_on_link", extra=extra, on="true")
    assert shown() == {extra}
    sheet.do("show_on_link", extra=extra, on="false")
    assert shown() == set()


def test_nothing_private_reaches_a_shared_page_poll_preview_or_copy(sheet, viewer):
    sheet.do("edit_notes", was="", text="SECRET note")
    sheet.do("add_item", line="rope")
    sheet.do("edit_text", part=sheet.hero.items[0].id, field="description", text="SECRET knot")
    sheet.do("start_session")
    sheet.do("end_session")
    for extra in EXTRAS:
        sheet.do("show_on_link", extra=extra, on="true")
    copy = viewer.start(f"{viewer.link}copy/")
    seen = everything_shown(viewer) + viewer.read(copy.url) + viewer.read(f"{copy.url}export.json")
    assert "rope" in seen
    for private in ("SECRET", sheet.visitor.key, sheet.id):
        assert private not in seen


def test_a_viewers_copy_is_their_own_private_hero(sheet, viewer):
    sheet.level_up("wiry")
    copy = viewer.start(f"{viewer.link}copy/")
    assert (copy.hero.traits, copy.hero.max_hp) == (sheet.hero.traits, sheet.hero.max_hp)
    assert (copy.history, copy.character.share_token) == (["Copied from a shared sheet"], None)
    copy.do("go_back_level", level=2)
    assert "Ledger" in viewer.read(f"{copy.url}growth/")
    assert sheet.visitor.get(copy.url).status_code == 404


def test_a_copy_keeps_what_was_bought_but_not_why(sheet, viewer):
    sheet.level_up("wiry", "dreads closed spaces")
    copy = viewer.start(f"{viewer.link}copy/")
    assert bank(copy.hero) == bank(sheet.hero)
    assert [(p.name, p.reason) for p in copy.hero.purchases] == [
        ("wiry", ""),
        ("dreads closed spaces", ""),
    ]


@pytest.mark.parametrize("name", ["Mara", "影" * 200, "W" * 200])
def test_the_preview_card(sheet, name):
    sheet.do("edit_text", was="Mara Voss", text=name)
    link, chat_app = sheet.share(), Visitor()
    page = " ".join(chat_app.read(link).split())
    assert f'og:title" content="{name}, river smuggler"' in page
    assert 'og:description" content="Level 1 · 8 HP · AC 7 · attack +3.' in page
    assert f'og:image" content="http://traits.test{link}card.jpg"' in page
    assert Image.open(BytesIO(chat_app.get(f"{link}card.jpg").content)).size == (1200, 630)
