"""Long entries are read a few at a time, and none is skipped."""

import html
import re

import pytest

from traitsheet.journal import story

ALL = list(range(12))


@pytest.fixture
def long(sheet):
    for number in ALL:
        sheet.do("write_entry", text=f"Tale{number} " + "x" * 49_000)
    return sheet


def tales(text):
    return [int(number) for number in re.findall(r"<p>Tale(\d+)", text)]


def follow(sheet, path, query, link):
    """The tales of each page that the link leads on to."""
    found = []
    while query:
        page = sheet.visitor.read(f"{sheet.url}{path}{query}")
        found.append(tales(page))
        more = re.search(rf'hx-get="[^"?]*(\?[^"]*)"[^>]*>{link}<', page)
        query = more and html.unescape(more[1])
    return found


def test_a_report_is_cut_by_size_and_downloaded_whole(long):
    assert follow(long, "report/", "?", "Read on") == [ALL[:5], ALL[5:10], ALL[10:]]
    title, *blocks = long.visitor.get(f"{long.url}report.md").text.split("\n\n")
    assert title == "# Mara Voss: The story so far"
    assert [block.split()[0] for block in blocks] == [f"Tale{number}" for number in ALL]


def test_the_journal_is_cut_by_size_in_both_directions(long):
    assert follow(long, "journal/", "?", "Older") == [ALL[:6:-1], ALL[6:1:-1], [1, 0]]
    oldest = f"?from={long.character.version - 11}"
    assert follow(long, "journal/", oldest, "Newer") == [[0], ALL[5:0:-1], ALL[10:5:-1], ALL[:6:-1]]


def test_removed_entries_are_cut_by_size(long):
    for number in range(long.character.version - 11, long.character.version + 1):
        long.do("remove_entry", entry=number)
    assert follow(long, "journal/", "?kind=removed", "Older") == [ALL[:6:-1], ALL[6:1:-1], [1, 0]]


def test_the_story_is_cut_by_size(long):
    assert tales(long.visitor.read(long.url)) == ALL[7:]
    assert follow(long, "story/", "?", "Earlier") == [ALL[7:], ALL[2:7], ALL[:2]]
    assert len(story.tail(long.character, since=1).passages) == 5
