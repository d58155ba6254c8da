import random

import pytest

from rules.base import limits
from rules.building.merging import edited_text
from rules.refusals import Clash

WAS = "Owes the ferryman.\nThe key is under the mill."


@pytest.mark.parametrize(
    ("saved", "was", "typed", "merged"),
    [
        (WAS, WAS, "All new", "All new"),
        ("All new", WAS, "All new", "All new"),
        ("All new", WAS, WAS, "All new"),
        (f"Dawn. {WAS}", WAS, f"{WAS} Dusk.", f"Dawn. {WAS} Dusk."),
        ("Owes the ferryman.", WAS, f"Dawn. {WAS}", "Dawn. Owes the ferryman."),
        ("red fox, old owl", "red hen, old owl", "red fox, old bat", "red fox, old bat"),
        ("Zoë 影 owes 🐉 six", "Zoe 影 owes 🐉 six", "Zoe 影 owes 🐉 ten", "Zoë 影 owes 🐉 ten"),
    ],
)
def test_edits_that_do_not_overlap_both_stand(saved, was, typed, merged):
    assert edited_text(saved, was, typed) == merged


@pytest.mark.parametrize(
    ("saved", "was", "typed", "both"),
    [
        ("north", "", "south", "north\n\nsouth"),
        ("under the oak.", "under the mill.", "under the bed.", "under the oak / bed."),
        (f"{WAS}\nDawn.", WAS, f"{WAS}\nDusk.", f"{WAS}\nDawn.\nDusk."),
        ("a cart", "a cat", "a cats", "a cart / cats"),
        ("Owes two", "", "Owes two coins", "Owes two coins"),
        ("", "the mill", "the bridge", "the bridge"),
    ],
)
def test_edits_that_overlap_clash_and_offer_the_shared_text_once(saved, was, typed, both):
    with pytest.raises(Clash) as clash:
        edited_text(saved, was, typed)
    assert (clash.value.saved, clash.value.both) == (saved, both)


def test_both_names_stay_on_one_line():
    with pytest.raises(Clash) as clash:
        edited_text("Mara", "", "Odile", one_line=True)
    assert clash.value.both == "Mara / Odile"


def test_edits_that_are_too_long_together_clash():
    filler = "x" * (limits.NAME_LENGTH // 2)
    with pytest.raises(Clash):
        edited_text(f"{filler} Mara Voss", "Mara Voss", f"Mara Voss {filler}", one_line=True)


def _edited(words, places, mark, dice):
    """Replaces, removes or follows the word at each place."""
    edits = {at: dice.choice([[f"{mark}{at}"], [], [words[at], f"{mark}{at}"]]) for at in places}
    return edits, _text(words, edits)


def _text(words, edits):
    return " ".join(new for at, word in enumerate(words) for new in edits.get(at, [word]))


def test_edits_that_are_well_apart_always_merge():
    dice, words = random.Random(1), [f"word{at}" for at in range(80)]
    for _ in range(200):
        places = dice.sample(range(0, 80, 8), 6)
        theirs, saved = _edited(words, places[:3], "theirs", dice)
        ours, typed = _edited(words, places[3:], "ours", dice)
        assert edited_text(saved, " ".join(words), typed) == _text(words, theirs | ours)


def test_no_new_word_is_lost_or_doubled_wherever_the_edits_fall():
    dice, clashes = random.Random(2), 0
    for _ in range(500):
        words = dice.choices(["the", "old", "mill", "key"], k=12)
        _, saved = _edited(words, dice.sample(range(12), 2), "theirs", dice)
        _, typed = _edited(words, dice.sample(range(12), 2), "ours", dice)
        try:
            merged = edited_text(saved, " ".join(words), typed)
        except Clash as clash:
            merged, clashes = clash.both, clashes + 1
        for word in {*saved.split(), *typed.split()} - set(words):
            assert merged.split().count(word) == 1, (words, saved, typed, merged)
    assert 0 < clashes < 500
