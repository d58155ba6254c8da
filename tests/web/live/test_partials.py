"""An `hx-get` to a page's address brings only the part that it asks for."""

import re

from tests.web.visitors import words


def panels_in(html):
    return re.findall(r'id="panel-([\w/]+)"', html)


def test_a_dialog_comes_alone_with_the_query_that_draws_it_again(sheet):
    query = f"dialog=trait&part={sheet.trait('wiry').id}"
    html = sheet.visitor.partial(f"{sheet.url}?{query}", "dialog-body")
    assert panels_in(html) == ["dialogs/trait"]
    assert f'data-view="{query.replace("&", "&amp;")}"' in html and "wiry" in words(html)


def test_a_preview_brings_the_panels_that_it_names_and_stores_nothing(sheet):
    version, wiry = sheet.character.version, sheet.trait("wiry").id
    query = f"?preview=roll&panels=tray_line&mode=attack&picks.0.part={wiry}"
    html = sheet.visitor.partial(sheet.url + query)
    assert panels_in(html) == ["tray_line"] and "wiry +2" in words(html)
    assert sheet.character.version == version


def test_a_search_of_the_journal_brings_its_target(sheet):
    for text in ("The ferry sank", "A heron rose"):
        sheet.do("write_entry", text=text)
    html = sheet.visitor.partial(f"{sheet.url}journal/?q=heron", "panel-history")
    assert panels_in(html) == ["history"]
    assert "A heron rose" in html and "ferry" not in html


def test_the_same_address_is_a_whole_page_without_htmx(sheet):
    assert "<html" in sheet.visitor.read(f"{sheet.url}journal/", q="heron")


def test_a_page_that_asks_for_a_part_that_is_gone_is_reloaded(sheet):
    for query in ("?dialog=no_such", "?dialog=../notes"):
        response = sheet.visitor.get(sheet.url + query, headers={"hx-request": "true"})
        assert response["HX-Refresh"] == "true" and not response.text


def test_a_share_link_gives_none_of_the_owners_parts(sheet, viewer):
    sheet.do("edit_notes", was="", text="Owes the ferryman")
    for query, target in (("", "panel-notes"), ("?preview=x&panels=notes", "")):
        response = viewer.get(
            viewer.link + query, headers={"hx-request": "true", "hx-target": target}
        )
        assert response.status_code == 200 and "ferryman" not in response.text
