"""Any legal text is shown, at a bounded cost."""

import html
import re
from itertools import count

import pytest
from django.core.signals import request_finished, request_started

from traitsheet.lib import markdown
from traitsheet.lib.markdown import as_html, as_words

LONGEST = 50_000
ADDRESS = "https://example.org/" + "a" * 25_000


def filled(unit, start="", end=""):
    end += " wyvern"
    return start + unit * ((LONGEST - len(start + end)) // len(unit)) + end


COSTLY = {
    "references": filled("[a] ", f"[a]: {ADDRESS}\n\n"),
    "titles": filled("[a] ", f"[a]: /b '{'<' * 25_000}'\n\n"),
    "definitions": filled("[a]: b\n", end="\n"),
    "brackets": filled("["),
    "balanced brackets": filled("]", "[" * 25_000),
    "wide brackets": filled("a*", "[" * 99),
    "open links": filled("[a]("),
    "pictures": filled("![["),
    "quotes": filled(">"),
    "lazy quotes": filled("a\n", ">" * 90),
    "lists": filled("- "),
    "many lists": filled("-\n+\n", end="\n"),
    "emphasis": "*" * 24_000 + "wyvern" + "*" * 24_000,
    "open emphasis": filled("*a _b "),
    "code": filled("`a``"),
    "entities": filled("&#"),
    "lines": filled("a\n"),
    "a sparse table": filled("a\n", "|a" * 5000 + "\n" + "|-" * 5000 + "\n"),
    "a small sparse table": "|a" * 80 + "\n" + "|-" * 80 + "\n" + "a\n" * 80 + "wyvern",
}


@pytest.fixture(autouse=True)
def nothing_remembered():
    markdown._html.clear()
    yield
    markdown._html.clear()


@pytest.fixture
def clock(monkeypatch):
    """Each look at it takes 10 microseconds, so that these tests count steps."""
    looks = count()
    monkeypatch.setattr(markdown, "thread_time", lambda: next(looks) / 100_000)
    return markdown.thread_time


@pytest.mark.parametrize("kind", COSTLY)
def test_costly_text_is_shown_in_bounded_steps_and_space(kind, clock):
    shown = as_html(COSTLY[kind])
    assert "wyvern" in shown
    assert len(shown) <= 8 * len(COSTLY[kind]) + 5000
    assert clock() < 0.61


def test_text_that_is_not_formatted_is_whole_and_stays_text():
    text = ">" * 200 + " <script>alert(1)</script> &amp;\n**next**"
    assert set(re.findall("<(.*?)>", as_html(text))) == {"p", "br", "/p"}
    assert html.unescape(re.sub("<.*?>", "", as_html(text))).strip() == text


def test_a_line_that_only_looks_like_a_link_definition_is_shown():
    assert as_words("[Mara]: Hello") == "[Mara]: Hello"


def test_the_longest_ordinary_entry_is_formatted(clock):
    day = (
        "## A day\n\nWe met **Mara** at the [ford][map], and she told us *all* that she knew of"
        " the road north, the toll and the keeper.\n\n- rope\n  - frayed\n\n|a|b|\n|-|-|\n|1|2|\n\n"
    )
    text = filled(day, "[map]: https://example.org/map\n\n")
    for tag in ("<h3>", "<strong>", "<em>", "<table>", 'href="https://example.org/map"'):
        assert as_html(text).count(tag) == text.count(day)


@pytest.mark.django_db(transaction=True)
def test_one_request_has_one_allowance_and_the_next_formats_the_rest(clock):
    request_started.send(None)
    try:
        assert all("wyvern" in as_html(filled("[", str(number))) for number in range(50))
        assert "**late**" in as_html("**late**")
    finally:
        request_finished.send(None)
    assert clock() < 1.21
    assert "<strong>late</strong>" in as_html("**late**")
