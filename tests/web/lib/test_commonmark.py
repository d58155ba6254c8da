"""What we write as Markdown shows in another reader as it does on our page."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from traitsheet.lib.commonmark import as_typed, escaped, quoted, rewritten
from traitsheet.lib.markdown import as_html

COMMONMARK = MarkdownIt("commonmark")
WITH_TABLES = MarkdownIt("commonmark").enable(["table", "strikethrough"])
ADDRESS = "https://example.org/Mara_Voss#art"
WORDS = [
    *("Mara", "said", "é", "שלום", " ", " ", " ", ".", ",", "!", ":", '"', "(", ")", "$", "#"),
    *("*", "**", "_", "`", "``", "\\", "\\*", "[", "]", "<", ">", "&", "&amp;", "&#35;", "=", "-"),
    *("*so*", "**no**", "`a < b`", "<whispers>", "<!-- todo", "<script>", "</div>", "<?", "[map]"),
    *(ADDRESS, f"<{ADDRESS}>", "<mara@example.org>", f"![a]({ADDRESS})", '[a](/b_(c) "d \\"e")'),
]
STARTS = [
    *[""] * 8,
    *("> ", "- ", "* ", "  - ", "1. ", "7) ", "# ", "  ", "    ", "\t", "```", "~~~", "---", "==="),
    *("[Mara]: ", "\n", "\n"),
]


def texts(words, starts):
    line = st.tuples(st.sampled_from(starts), st.lists(st.sampled_from(words), max_size=6))
    lines = st.lists(line.map(lambda parts: parts[0] + "".join(parts[1])), min_size=1, max_size=7)
    return lines.map("\n".join).filter(str.strip)


def seen(page):
    """Tags and words, without what only the way of writing them changes."""
    page = re.sub(r' (?:rel|class)="[^"]*"| /(?=>)', "", str(page))
    pieces = re.split(r"(<[^>]*>)", page)
    return [
        html.unescape(piece) if at % 2 else ("text", *html.unescape(piece).split())
        for at, piece in enumerate(pieces)
        if piece.strip()
    ]


@settings(max_examples=500)
@given(texts(WORDS, STARTS), st.booleans())
def test_any_entry_shows_under_commonmark_as_on_our_page(text, with_definition):
    text += f"\n\nSee [map].\n\n[map]: {ADDRESS}" * with_definition
    ours, written = as_html(text), rewritten(text)
    assert seen(COMMONMARK.render(f"{written}\n\n[map]")) == seen(f"{ours}<p>[map]</p>")
    assert seen(COMMONMARK.render(quoted(written))) == seen(f"<blockquote>{ours}</blockquote>")


@settings(max_examples=200)
@given(texts([*WORDS, "|", "\\|", "~~", "~~gone~~"], [*STARTS, *["a|b\n-|-\n", "| "] * 4]))
def test_tables_and_struck_words_show_in_a_reader_that_has_them(text):
    assert seen(WITH_TABLES.render(rewritten(text))) == seen(as_html(text))


@settings(max_examples=200)
@given(texts([*WORDS, "|", "~", "/~", "1.", "+"], STARTS))
def test_plain_text_shows_as_typed(text):
    line = f"<p>{html.escape(text)}</p>"
    assert seen(WITH_TABLES.render(escaped(text))) == seen(line)
    page = re.sub("</?p>|<br />", "", WITH_TABLES.render(as_typed(text)))
    assert "<" not in page
    assert [line.split() for line in html.unescape(page).splitlines() if line.strip()] == [
        line.split() for line in text.splitlines() if line.strip()
    ]


@pytest.mark.parametrize(
    "text",
    ["<whispers> Run", "[Mara]: Hello\n\nShe waves.", "<!-- todo\nlater", "<script>a()</script>"],
)
def test_no_word_is_lost_here_or_there(text):
    for page in (as_html(text), COMMONMARK.render(rewritten(text))):
        assert html.unescape(re.sub("<[^>]*>", " ", page)).split() == text.split()


def test_lines_of_dialogue_stay_apart():
    assert rewritten("“Who?”\n“Me.”") == "“Who?”  \n“Me.”"


@pytest.mark.parametrize("address", [ADDRESS, "https://example.org/~mara/a_b?c=1&d=2"])
def test_an_address_is_written_as_it_is(address):
    assert escaped(address) == rewritten(address) == address


def test_text_too_deep_to_format_is_written_as_typed():
    text = ">" * 200 + " <b>"
    assert seen(COMMONMARK.render(rewritten(text))) == seen(as_html(text))
