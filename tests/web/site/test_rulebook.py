import re
from collections import Counter
from pathlib import Path

import pytest
from django.conf import settings
from django.utils.html import strip_tags

from rules.sheet.budget import problems
from traitsheet.lib import template_rules
from traitsheet.site.rulebook import _examples

TEMPLATES = Path(settings.TEMPLATES[0]["DIRS"][0])
# People bookmark these.
LASTING_IDS = """traits house-rules budget archetype split-traits abilities fray hp ac attack
conditions levels story mistakes xp"""
RULES_LINK = re.compile(r"""(?:/rules/#|url\(["']rules["']\)\s*}}#|\brule\(["'])([\w-]+)""")


@pytest.fixture
def page(client):
    response = client.get("/rules/")
    assert response.status_code == 200
    return response.text


def ids_in(page):
    return re.findall(r'\sid="([^"]+)"', page)


def words_of(page):
    return " ".join(strip_tags(page).split())


def test_every_topic_has_one_anchor(page):
    counts = Counter(ids_in(page))
    assert set(LASTING_IDS.split()) <= set(counts)
    assert set(counts.values()) == {1}


def test_links_within_the_page_lead_somewhere(page):
    targets = set(re.findall(r'href="#([^"]*)"', page))
    assert "house-rules" in targets
    assert targets <= set(ids_in(page))


@pytest.mark.parametrize(
    "link", ['href="/rules/#hp"', "{{ url('rules') }}#hp", '{{ ui.rule("hp", "HP") }}']
)
def test_each_way_of_linking_is_recognised(link):
    assert RULES_LINK.findall(link) == ["hp"]


def test_links_from_any_template_lead_somewhere(page):
    linked = {
        target
        for template in TEMPLATES.rglob("*.html")
        for target in RULES_LINK.findall(template.read_text(encoding="utf-8"))
    }
    assert "budget" in linked
    assert linked - set(ids_in(page)) == set()


def test_the_example_hero_is_legal():
    assert problems(_examples()["example"]) == ()


@pytest.mark.parametrize(
    "working",
    [
        "Net: quick as an eel 3 + strong swimmer 2 − marsh cough 1 = +4",
        "starting 5 + attribute 6 + negatives 3 − spent 12 = 2",
        "HP: 6 + strong swimmer 2 + weathered 2 − marsh cough 1 = 9",
        "AC: 9 − quick as an eel 3 = 6",
        "AC: 9 − quick as an eel 3 + tangled in a net 2 = 8",
        "Attack: river smuggler = +4",
        "HP gained: 3 + strong swimmer 3 + weathered 2 = 8",
    ],
)
def test_the_examples_show_their_arithmetic(page, working):
    assert working in words_of(page)


def test_the_presets_are_tabled(page):
    row = re.search(r"Points to spend</th>(.*?)</tr>", page, re.DOTALL)[1]
    assert re.findall(r"\d+", row) == ["11", "16", "10"]


def test_the_text_follows_the_rules(client, monkeypatch):
    monkeypatch.setattr(template_rules, "BASE_AC", 14)
    monkeypatch.setattr(template_rules, "POINTS_PER_LEVEL", 7)
    words = words_of(client.get("/rules/").text)
    assert "It is 14 minus the AC modifier" in words
    assert "You get 7 points" in words


def test_no_chapter_spells_out_a_figure():
    chapters = list((TEMPLATES / "site/rulebook").glob("*.html"))
    assert chapters
    for chapter in chapters:
        prose = re.sub(r"{{.*?}}|{%.*?%}|<.*?>", "", chapter.read_text("utf-8"), flags=re.DOTALL)
        assert not re.findall(r"[1-9]", prose), chapter.name


def test_rulings_are_marked_and_the_authors_credited(page):
    assert '<span class="ruling">Our ruling</span> A half is rounded down.' in page
    for name in ("exposit", "Dispensing with Attributes", "Kevin Crawford", "Scarlet Heroes"):
        assert name in page


def test_the_page_opens_with_a_short_guide_to_a_first_hero_and_roll(page):
    guide = words_of(page[page.index("<h1>") : page.index('id="contents"')])
    for step in ("starts at +2", "Spend 11 points", "up to 2 traits that help", "Roll 2d8"):
        assert step in guide
    assert len(guide.split()) < 200
