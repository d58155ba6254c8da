import random
import re

import pytest

from rules.ideas import archetype_ideas, fill_in, trait_ideas
from tests.rules.heroes import draft

LIMITS = [
    ("bard", "mute", r"song|voice|last word|haggles|insults"),
    ("priest", "has taken a vow of silence", r"preaches|voice|question the|argues"),
    ("archer", "blind", r"\baim|eighty paces|\beyes?\b|\bsees\b|tracks a hare"),
    ("tomb robber", "deaf", r"\bhears\b|whispers|click"),
    ("barbarian", "one-armed", r"two knives|meant for two|eighty paces"),
    ("burglar", "lost her left leg", r"runs rooftops|outruns|scale sheer|tumbles"),
    ("monk", "lame", r"runs rooftops|outruns|has walked"),
    ("wizard", "illiterate", r"\breads? |a page|cursed book"),
    ("soldier", "pacifist", r"cleave|deadly|fights|any weapon"),
    ("assassin", "will never kill again", r"quick death|ambush|brew poisons"),
    ("sorcerer", "afraid of fire", r"\bfire\b"),
    ("smuggler", "can’t swim", r"swims|holds a breath"),
    ("knight", "terrified of horses", r"mounted|saddle"),
    ("blacksmith", "hates magic", r"spell|magic\b"),
]


def written(place, archetype, words):
    hero = draft("odd +1", archetype=archetype)
    return {
        "name": hero.replace(name=f"Mira, {words}"),
        "archetype": draft(archetype=f"{archetype} who is {words}"),
        "trait": draft(f"{words} -2", archetype=archetype),
        "note": hero.put(hero.regular_traits[0].replace(note=words)),
        "description": hero.replace(description=f"Born in a ditch. {words}. Likes plums."),
    }[place]


def offered(hero):
    texts = {idea.name for page in range(15) for idea in trait_ideas(hero, page)}
    for seed in range(6):
        filled = fill_in(hero, random.Random(seed))
        texts |= {p.name for p in (*filled.traits, *filled.abilities) if p.id >= hero.next_id}
        texts |= {filled.description} - {hero.description}
    return texts


@pytest.mark.parametrize("place", ["name", "archetype", "trait", "note", "description"])
@pytest.mark.parametrize(("archetype", "words", "never"), LIMITS)
def test_nothing_added_or_offered_goes_against_what_was_written(place, archetype, words, never):
    texts = offered(written(place, archetype, words))
    assert len(texts) > 20
    assert [text for text in texts if re.search(never, text)] == []


@pytest.mark.parametrize(
    "words",
    ["Never forgets a spell.", "Is not afraid of magic.", "Cannot swim but loves magic."],
)
def test_words_that_deny_something_else_leave_a_wizard_her_spells(words):
    hero = fill_in(draft(archetype="wizard").replace(description=words), random.Random(0))
    assert hero.abilities[0].name == "spellcasting"


def test_the_description_chooses_the_archetype_unless_it_rules_that_out():
    bard = draft(archetype=None).replace(description="A bard from the south.")
    assert fill_in(bard, random.Random(0)).archetype.name == "wandering minstrel"
    mute = bard.replace(description="Once a bard, now mute.")
    names = {idea.name for page in range(20) for idea in archetype_ideas(mute, page)}
    assert "wandering minstrel" not in {*names, fill_in(mute, random.Random(0)).archetype.name}
