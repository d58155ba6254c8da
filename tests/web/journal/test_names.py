"""Finding the names of people and threads in prose."""

import random

import pytest

from traitsheet.journal.mentions import mentions_of
from traitsheet.lib.names import Calling, Names


def add(sheet, name):
    sheet.do("add_to_roster", kind="person", name=name)
    return sheet.character.roster.latest("pk").pk


@pytest.mark.parametrize("noise", ["A flash.", "Grey ash falls.", "Ashes!"])
def test_a_mention_is_found_behind_many_entries_that_only_look_like_one(sheet, noise):
    ash = add(sheet, "Ash")
    sheet.do("write_entry", text="Ash waits.")
    for _ in range(201):
        sheet.do("write_entry", text=noise)
    assert [one.entry.text for one in mentions_of(sheet.character, ash)] == ["Ash waits."]


@pytest.mark.parametrize(
    ("name", "text", "is_named"),
    [
        ("Will Ash", "Will the rope hold?", False),
        ("Will Ash", "It frays. “Will Mara fall, or not?”", False),
        ("Will", "Will it hold", False),
        ("May Reed", "May the gods keep you.", False),
        ("Mark", "Mark my words.", False),
        ("Will Ash", "Will holds the rope. Is it safe?", True),
        ("Will Ash", "Will, does it hold?", True),
        ("Will Ash", "Will Will hold it?", True),
        ("Will Ash", "Do I give Will the rope?", True),
        ("Will Ash", "Will Ash is here?", True),
        ("Will Ash", "Will’s rope?", True),
        ("Anselm", "Anselm the monk is in.", True),
        ("Goblin", "Goblin×2", True),
        ("竜王", "あの竜王が来た", True),
    ],
)
def test_a_verb_that_opens_a_sentence_is_no_name(owner, sheet, name, text, is_named):
    item = add(sheet, name)
    sheet.do("write_entry", text=text)
    assert owner.read(sheet.url).count('class="mention"') == is_named
    assert len(mentions_of(sheet.character, item)) == is_named


def test_the_longest_name_wins_at_each_word_however_alike_they_are():
    chance = random.Random(1)

    def some(most):
        return tuple(chance.choices(["the", "th", "then", "x"], [6, 1, 1, 1], k=most))

    for _ in range(300):
        known = list({some(chance.randint(1, 6)): None for _ in range(chance.randint(0, 12))})
        words, expected, at = some(chance.randint(0, 30)), [], 0
        while at < len(words):
            longest = max((n for n in known if words[at : at + len(n)] == n), key=len, default=())
            expected += [(" ".join(longest), known.index(longest))] if longest else []
            at += len(longest) or 1
        names = Names.of(Calling(name, False, who) for who, name in enumerate(known))
        text = " ".join(words)
        assert [(text[start:end], who) for start, end, who in names.found_in(text)] == expected


def test_an_entry_links_its_first_200_names(owner, sheet):
    add(sheet, "Ash")
    sheet.do("write_entry", text="Ash Ash *Ash* " * 100)
    assert owner.read(sheet.url).count('class="mention"') == 200
