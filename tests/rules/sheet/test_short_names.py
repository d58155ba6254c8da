import pytest

from rules.actions import perform
from rules.base.short_names import shortened
from rules.building.creation import BeginPlay, RemoveTrait, StepTrait
from rules.building.editing import EditText, MarkTrait, MoveTrait
from rules.fights.attacks import RollAttack
from rules.growth.advancement import LevelUp
from rules.growth.purchases import Spend
from rules.growth.story_changes import StoryChange
from rules.hero import Condition, Hero
from rules.parts.picks import Pick
from rules.parts.traits import Trait
from rules.play.checks import RollCheck
from rules.sheet.derived import armour_class, attack_bonus, starting_hp
from tests.rules.heroes import do, refusal

GHOST = "ghost of a drowned sailor: walks through walls, cannot cross salt or bear daylight"
WIRY = "wiry (climbs, squeezes and runs all day, but is no use at lifting)"


def with_traits(*names):
    hero = Hero().add(Trait(id=0, name=GHOST, kind="archetype", positive=2))
    for name in names:
        hero = hero.add(Trait(id=0, name=name, positive=1, hp="positive", ac="positive"))
    return hero


@pytest.mark.parametrize(
    ("wording", "short"),
    [
        ("wiry and hard to tire", "wiry and hard to tire"),
        (GHOST, "ghost of a drowned sailor"),
        (WIRY, "wiry"),
        ("sharp-eyed, by day", "sharp-eyed"),
        ("miller’s son; knows grain", "miller’s son"),
        ("thieves' cant. Speaks it badly", "thieves' cant"),
        ("athletic - ran track", "athletic"),
        ("athletic—ran track", "athletic"),
        ("sworn to St. Ives, patron of eels", "sworn to St. Ives"),
        ("owes 1,000 crowns, and more", "owes 1,000 crowns"),
        ("cook and/or poisoner", "cook and/or poisoner"),
        ("(former) soldier, now a cook", "(former) soldier"),
        ("(old, tired) soldier", "old"),
        ("...and proud of it, too", "...and proud of it"),
        ('"Lucky", they call her', '"Lucky"'),
        ("called “Red, the bold”", "called Red"),
        ("???", "???"),
        ("剣の達人、ただし夜だけ", "剣の達人"),
        (
            "former captain of the city watch who knows every alley and every thief in old town",
            "former captain of the city watch",
        ),
        ("Skilled and sophisticated jewel thief", "Skilled and sophisticated jewel thief"),
        (
            "tall dark and remarkably handsome stranger",
            "tall dark and remarkably handsome stranger",
        ),
        ("Skilled and sophisticated jewel thief of Ys", "Skilled and sophisticated jewel thief"),
        ("ship's surgeon who drinks too much and never forgets a face", "ship's surgeon"),
        ("never forgets a beautifully painted face", "never forgets a beautifully painted face"),
        ("retired soldier and a thoroughly bad cook", "retired soldier"),
        ("smuggler who knows every single ferryman", "smuggler"),
        ("afraid of extraordinarily large spiders", "afraid of extraordinarily large spiders"),
        ("x" * 80, "x" * 32),
    ],
)
def test_the_short_name_is_the_first_words(wording, short):
    assert shortened(wording) == short


@pytest.mark.parametrize(
    "pairs",
    [
        {"lore: herbs, roots": "lore: herbs", "Lore: stars, tides": "Lore: stars"},
        {"keen": "keen", "keen (at night), always": "keen (at night)"},
        {"lore, old, herbs": "lore, old, herbs", "lore, old, stars; tides": "lore, old, stars"},
        {"x" * 40 + "a": "x" * 40 + "a", "x" * 40 + "b": "x" * 40 + "b"},
    ],
)
def test_traits_that_begin_alike_are_told_apart(pairs):
    hero = with_traits(*pairs)
    assert {trait.name: hero.short_name(trait) for trait in hero.regular_traits} == pairs


def test_sums_use_short_names_and_cut_nothing():
    hero = with_traits(WIRY).add(
        Condition(id=0, name="tangled in a fishing net", value=-1, ac=True)
    )
    assert starting_hp(hero).working == "6 + wiry 1"
    assert armour_class(hero).working == "9 − wiry 1 + tangled in a fishing net 1"
    assert attack_bonus(hero).working == "ghost of a drowned sailor"


def test_an_own_short_name_holds_until_it_is_cleared():
    hero = do(with_traits(WIRY), EditText(part=2, field="own_short_name", text="lithe, lean"))
    assert (starting_hp(hero).working, hero.trait(2).name) == ("6 + lithe, lean 1", WIRY)
    hero = do(hero, EditText(part=2, field="own_short_name", was="lithe, lean"))
    assert hero.trait(2).short_name == "wiry"


@pytest.mark.parametrize(
    "action",
    [
        StepTrait(trait=2, by=1),
        RemoveTrait(trait=2),
        MarkTrait(trait=2, mark="attack"),
        MoveTrait(trait=2, direction="down"),
        EditText(part=2, field="note", text="thin"),
        RollCheck(picks=(Pick(part=2),)),
        RollAttack(picks=(Pick(part=2),)),
        LevelUp(level=2, points=(Spend(trait=2, reason="practice"),)),
        StoryChange(change="raise", trait=2, reason="fate"),
        StoryChange(change="lose", trait=2, reason="fate"),
    ],
    ids=lambda action: action.verb(),
)
def test_the_log_uses_short_names(action):
    hero = with_traits(WIRY, "bold")
    outcome = perform(hero if action.phase == "draft" else do(hero, BeginPlay()), action)
    said = repr((outcome.summary, outcome.detail, outcome.rolls))
    assert "wiry" in said
    assert "climbs" not in said
    assert "walls" not in said


def test_a_long_note_is_one_line_and_merges_with_another_tabs_edit():
    long = "runs all day " * 30
    hero = do(with_traits("wiry"), EditText(part=2, field="note", text=f"First\n{long}last"))
    hero = do(hero, EditText(part=2, field="note", was=f"Thin {long}last", text=f"Thin {long}end"))
    assert hero.trait(2).note == f"First {long}end"
    assert "at most 1,000 characters" in refusal(
        hero, EditText(part=2, field="note", text="x" * 1001)
    )
    assert (
        refusal(hero, EditText(field="own_short_name")) == "There is no short name to edit there."
    )
