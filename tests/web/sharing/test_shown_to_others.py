"""A share link and the Markdown have all that bears on play, and no private reason."""

import html
import re

import pytest
from markdown_it import MarkdownIt

from rules.catalogue import ACTIONS
from tests.web.visitors import words
from traitsheet.files.markdown import shared_markdown
from traitsheet.sharing.public import EXTRAS


def test_no_reason_reaches_a_link(sheet, viewer):
    for extra in EXTRAS:
        sheet.do("show_on_link", extra=extra)
    sheet.do("start_session")
    sheet.do("spend_point", new="swims", reason="Secretly drowned")
    sheet.do("correct_max_hp", max_hp=12, reason="Secretly blessed")
    sheet.do("level_up", level=2, **{"points.0.new": "dives", "points.0.reason": "Secretly dived"})
    sheet.do("gain_coin", amount=1200, reason="Secretly: a bribe")
    sheet.do("gain_coin", amount="3d6", reason="Secretly a wager")
    sheet.do("spend_coin", amount=5, reason="Secretly poison")
    sheet.do("undo")
    sheet.do("redo")
    pages = [viewer.read(viewer.link, tab=tab) for tab in ("sheet", *EXTRAS)]
    for page in (*pages, shared_markdown(sheet.character)):
        assert "Secretly" not in page
    assert "Undid: Spent 5 coin" in pages[1] and "Gained 1,200 coin" in pages[1]
    assert "Spent 5 coin: Secretly poison" in sheet.visitor.read(f"{sheet.url}export.md")


def test_an_action_with_a_reason_is_one_whose_reason_is_left_out():
    """A roll would change the topic of its entry, by which growth is known."""
    others = {
        verb
        for verb, action in ACTIONS.items()
        if "reason" in action.model_fields and (action.topic != "growth" or action.may_roll())
    }
    assert others == {"gain_coin", "spend_coin"}


@pytest.fixture
def marked(owner):
    sheet = owner.paste("Name: Odo\nArchetype: drover\nhuge +2/-1\nAbility: calm beasts")
    sheet.do("mark_trait", trait=sheet.trait("huge").id, mark="ac", side="negative")
    sheet.do("restrict_ability", ability=sheet.hero.abilities[0].id, no_heavy_armour="true")
    sheet.do("begin_play")
    sheet.do("add_item", line="charm")
    charm = sheet.hero.items[0].id
    sheet.do("describe_item", item=charm, condition=1, always="true")
    if not sheet.hero.items[0].in_use:
        sheet.do("use_item", item=charm)
    sheet.do("set_load", weight=-1)
    return sheet


def test_every_mark_and_condition_is_shown(marked, newcomer):
    link = marked.share()
    shared, printed = (words(newcomer.read(address)) for address in (link, f"{link}print/"))
    for page in (shared, printed):
        assert "no heavy armour" in page and "AC −1" in page and "condition +1, every roll" in page
    assert "charm +1 every roll" in shared and "encumbered −1" in shared
    assert "+1 Charm every roll" in printed and "−1 Encumbered" in printed
    for text in (marked.visitor.read(f"{marked.url}export.md"), shared_markdown(marked.character)):
        assert "no heavy armour" in text and "huge +2/−1 (AC −1)" in text
        assert "charm +1 (every roll)" in text and "encumbered −1" in text
        assert "charm (condition +1, every roll" in text


def test_a_spells_cost_and_payment_stay_apart_in_markdown(sheet):
    sheet.do("cast", trait=sheet.hero.archetype.id)
    assert "= 2 · 8 → 6 HP" in sheet.visitor.read(f"{sheet.url}export.md")


def test_each_export_shows_an_entry_as_the_page_does(sheet):
    sheet.do("show_on_link", extra="journal")
    for text in ("<!-- todo\n[Mara]: Hello", "1. rope", "1. lamp"):
        sheet.do("write_entry", text=text)
    report = sheet.visitor.read(f"{sheet.url}report/")
    for text in (
        sheet.visitor.read(f"{sheet.url}export.md"),
        sheet.visitor.get(f"{sheet.url}report.md").getvalue().decode(),
        html.unescape(re.search(r'id="report-markdown"[^>]*>(.*?)</textarea>', report, re.S)[1]),
        shared_markdown(sheet.character),
    ):
        page = MarkdownIt("commonmark").render(text)
        assert "<p>&lt;!-- todo<br />\n[Mara]: Hello</p>" in page and page.count("<ol>") == 2
