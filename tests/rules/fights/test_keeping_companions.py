import pytest

from rules.actions import perform
from rules.base import limits
from rules.catalogue import parse_action
from rules.fights.companion_forms import figures_in, one_of_each, reading_of
from rules.notation import read_hero, write_hero
from rules.refusals import Refusal
from rules.sheet.comparison import in_sentences
from tests.rules.heroes import playing

BRAN = "Bran HD 3, AC 7, +2, 2 x d4, ML 8"


def do(hero, verb, **values):
    return perform(hero, parse_action(verb, values)).hero


def joined(line=BRAN, **values):
    return do(playing("wiry +2"), "add_companion", line=line, **values)


def to_first(hero, verb, **values):
    return do(hero, verb, companion=hero.companions[0].id, **values)


def names(hero):
    return [companion.name for companion in hero.companions]


def test_a_stat_line_gives_an_unhurt_companion_who_fights():
    (bran,) = joined().companions
    assert (bran.name, bran.figures, bran.fights) == ("Bran", "HD 3, AC 7, +2, 2 × d4, ML 8", True)


def test_namesakes_are_numbered():
    hero = do(joined("2 mules HD 2 AC 8"), "add_companion", line="2 mules HD 2 AC 8")
    assert names(hero) == ["Mule 1", "Mule 2", "Mule 3", "Mule 4"]
    assert names(do(joined(), "add_companion", line=BRAN)) == ["Bran", "Bran 2"]
    assert names(joined("HD 1 AC 9")) == ["Companion"]


def test_a_name_makes_one_companion_of_any_stat_line():
    assert names(joined("2 guards HD 1, AC 5", name="Anselm")) == ["Anselm"]
    with pytest.raises(Refusal, match="just the one for Anselm"):
        joined("guard HD 1, AC 5\nmule HD 2, AC 8", name="Anselm")


def test_the_limit_is_stated():
    full = joined(f"{limits.COMPANIONS} mules HD 2 AC 8")
    with pytest.raises(Refusal, match="at most 12 companions"):
        do(full, "add_companion", line=BRAN)


def test_wounds_stop_at_nothing_and_healing_at_the_full_hd():
    down = to_first(joined(), "wound_companion", amount=9)
    assert down.companions[0].left == 0
    with pytest.raises(Refusal, match="Bran is down already"):
        to_first(down, "wound_companion")
    healed = to_first(down, "heal_companion", amount=9)
    assert healed.companions[0].left == 3
    with pytest.raises(Refusal, match="Bran is unhurt"):
        to_first(healed, "heal_companion")


@pytest.mark.parametrize("amount", [None, 0])
def test_a_rest_heals_them_though_the_hero_needs_none(amount):
    down = to_first(joined(), "wound_companion", amount=3)
    rested = perform(down, parse_action("rest", {"amount": amount}))
    assert (rested.hero.companions[0].left, rested.detail) == (3, "Healed Bran")


@pytest.mark.parametrize(("wounds", "hd", "left"), [(1, 5, 4), (2, 2, 1), (1, 1, 1), (3, 6, 0)])
def test_new_hit_dice_keep_the_wounds(wounds, hd, left):
    hurt = to_first(joined(), "wound_companion", amount=wounds)
    assert to_first(hurt, "describe_companion", hd=hd).companions[0].left == left


def test_what_is_left_out_stays_and_a_blank_is_the_default():
    renamed = to_first(joined(), "describe_companion", name="Brin")
    assert renamed.companions[0].kind == joined().companions[0].kind.replace(name="Brin")
    blank = to_first(joined(), "describe_companion", bonus="", attacks="", morale="")
    assert blank.companions[0].figures == "HD 3, AC 7, +3, d6"


@pytest.mark.parametrize(
    ("values", "why"),
    [({"hd": ""}, "needs HD"), ({"ac": 15}, "ascending"), ({"attacks": "soup"}, "their dice")],
)
def test_bad_figures_are_refused(values, why):
    with pytest.raises(Refusal, match=why):
        to_first(joined(), "describe_companion", **values)


@pytest.mark.parametrize("line", one_of_each())
def test_each_ready_made_one_comes_alone_and_survives_its_own_form(line):
    hero = joined(line)
    (companion,) = hero.companions
    form = {field: one.text for field, one in reading_of(companion.kind).figures.items()}
    del form["count"]
    assert to_first(hero, "describe_companion", **form) == hero


def test_a_note_gives_its_figures_and_no_words():
    assert figures_in("A spy for the duke. HD 2, AC 6, d8") == "HD 2, AC 6, +2, d8"
    assert figures_in("A spy for the duke.") == figures_in("") == ""


def test_comparisons_tell_of_them():
    hero = joined()
    later = to_first(to_first(hero, "wound_companion"), "keep_companion_out")
    assert list(in_sentences(hero, later)) == [
        "Companions changed: Bran 3/3 HD → 2/3 HD, kept out."
    ]
    parted = to_first(hero, "remove_companion")
    assert list(in_sentences(hero, parted)) == ["Companions lost: Bran 3/3 HD."]


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        (BRAN, "HD 3, AC 7, +2, 2 × d4, ML 8"),
        ("Bran: hd 2 ac −1", "HD 2, AC −1, +2, d6"),
        ("Bran, HD 0/2, AC 7, ML 9", "HD 0/2, AC 7, +2, d6, ML 9"),
        ("Bran, AC 7, HD 1/2", "HD 1/2, AC 7, +2, d6"),
        ("Bran HD 2, AC 7, ML 8, d8, +3.", "HD 2, AC 7, +3, d8, ML 8"),
        ("Bran, 2 HD, AC 7", "HD 2, AC 7, +2, d6"),
        ("Bran HD 2 AC 7 +1 d8 ML 8", "HD 2, AC 7, +1, d8, ML 8"),
        ("Bran (AC: 7; HD: 2; 2 x d4; down)", "HD 0/2, AC 7, +2, 2 × d4"),
    ],
)
def test_a_pasted_hero_brings_theirs(line, figures):
    (bran,) = read_hero(f"Name: Odo\nCompanion: {line}").hero.companions
    assert (bran.name, bran.figures) == ("Bran", figures)


@pytest.mark.parametrize("label", ["Companions:\n- ", "\n## Hirelings\n", "Henchman: "])
def test_a_heading_or_another_word_for_them_serves_as_the_key(label):
    reading = read_hero(f"Name: Odo\n{label}Bran HD 2, AC 7\nAC: 9")
    assert (names(reading.hero), reading.hero.traits, reading.notes) == (["Bran"], (), "")


def test_a_pasted_ac_that_looks_ascending_is_remarked_on():
    assert "counts down" in read_hero("Name: Odo\nCompanion: Bran HD 2, AC 15").remarks[0]


def test_a_pasted_name_may_hold_a_comma():
    assert names(read_hero("Companion: Bran, my hound, HD 2, AC 7").hero) == ["Bran, my hound"]


def test_a_name_like_a_figure_is_read_back():
    hero = joined(name="Old AC 7 hound")
    assert names(read_hero(write_hero(hero)).hero) == ["Old AC 7 hound"]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Bran HD 2", "The AC is missing"),
        ("HD 2, AC 7", "Write a companion as in"),
        ("Bran HD 3/2 AC 7", "more HD left"),
        ("Bran HD 2 AC 7, soup", "“soup” is not understood"),
        ("Bran HD 2 AC 7, 0 x d6", "“0 x d6” is not understood"),
        ("Bran HD 2, AC 7; Pip HD 1, AC 9", "more than one HD"),
        ("Bran HD 2+1, AC 7", "“HD 2+1” is not understood"),
        ("2 mules HD 2, AC 8", "a line of their own"),
        ("Bran, d8, HD 2, AC 7", "more than a name"),
        ("Bran +3 HD 2, AC 7", "more than a name"),
    ],
)
def test_a_pasted_companion_that_cannot_be_read_is_kept_in_the_notes(line, why):
    reading = read_hero(f"Name: Odo\nCompanion: {line}")
    assert (reading.hero.companions, reading.notes) == ((), f"Companion: {line}")
    assert why in reading.remarks[0]


def test_with_no_stat_line_it_is_a_trait():
    assert len(read_hero("Name: Odo\nCompanion: a hawk +2").hero.traits) == 1
