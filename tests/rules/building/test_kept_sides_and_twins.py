import pytest

from rules.building.abilities import AddAbility, RemoveAbility
from rules.building.creation import (
    BeginPlay,
    FillIn,
    RemoveTrait,
    ReshapeTrait,
    StepTrait,
    TakeIdea,
)
from rules.building.editing import ChooseFray, EditText
from rules.hero import Hero
from rules.ideas import ARCHETYPES
from rules.notation import read_hero, write_hero
from rules.play.pools import AddPool
from tests.rules.heroes import do, draft, named, playing, refusal, story


def reword(part, text):
    return EditText(part=part.id, was=part.name, text=text)


def test_a_split_trait_keeps_its_sides_and_its_mark_at_zero():
    hero = draft("blunt +1/-2 [hp]")
    blunt = named(hero, "blunt").id
    lowered = do(hero, StepTrait(trait=blunt, by=-1))
    trait = lowered.trait(blunt)
    assert (trait.score, trait.marked_side("hp")) == ("0/−2", "positive")
    assert do(lowered, StepTrait(trait=blunt, by=1)) == hero
    assert read_hero(write_hero(lowered)).hero.traits == lowered.traits
    assert "below 0" in refusal(lowered, StepTrait(trait=blunt, by=-1))
    assert do(lowered, ReshapeTrait(trait=blunt, how="unsplit")).trait(blunt).score == "−2"


def test_a_side_at_zero_can_be_raised_in_play():
    blunt = named(story(playing("blunt 0/-2 [ac]"), "raise", "blunt"), "blunt")
    assert (blunt.score, blunt.marked_side("ac")) == ("+1/−2", "positive")


@pytest.mark.parametrize("twin", ["sly hands", "Sly  HANDS", "sly hands."])
def test_nothing_can_be_had_twice(twin):
    hero = do(
        playing("sly hands +1", "wiry +1", abilities=3),
        *(AddAbility(name=name) for name in ("sly hands", "flight")),
        *(AddPool(line=f"{name} 2") for name in ("sly hands", "luck")),
    )
    assert "already" in refusal(hero, AddAbility(name=twin))
    for part in (named(hero, "wiry"), hero.archetype, hero.abilities[1], hero.pools[1]):
        assert "already" in refusal(hero, reword(part, twin))
    assert do(hero, reword(hero.abilities[0], "Sly hands")).abilities[0].name == "Sly hands"


def test_stored_twins_can_still_be_edited():
    hero = do(playing("wiry +1"), AddAbility(name="flight"))
    hero = hero.add(named(hero, "wiry")).add(hero.abilities[0])
    trait, ability = hero.traits[-1], hero.abilities[-1]
    hero = do(hero, reword(trait, "Wiry"), EditText(part=ability.id, field="source", text="mage"))
    hero = do(hero, reword(hero.traits[-1], "lean"), RemoveAbility(ability=ability.id))
    assert (hero.traits[-1].name, len(hero.abilities)) == ("lean", 1)


@pytest.mark.parametrize("lines", ["wiry +3\nWiry +3", "Ability: flight\nAbility: flight"])
def test_a_pasted_twin_is_pointed_out(lines):
    reading = read_hero(f"Archetype: drover +2\n{lines}")
    assert "more than once" in " ".join(reading.remarks)


@pytest.mark.parametrize("start", [TakeIdea(name=ARCHETYPES[0].name), FillIn()])
def test_a_class_from_an_idea_goes_with_its_archetype(start):
    hero = do(Hero(), start)
    assert hero.fray_class
    assert do(hero, reword(hero.archetype, "xyzzy")).fray_class is None
    for wording, fray in (("mage", "magic user"), ("soldier", "fighter")):
        assert do(hero, reword(hero.archetype, wording)).fray_class == fray
    reworded = do(hero, reword(hero.archetype, f"{hero.archetype.name} of Orm"))
    assert do(reworded, RemoveTrait(trait=hero.archetype.id)).fray_class is None


@pytest.mark.parametrize("idea", ARCHETYPES, ids=lambda idea: idea.name)
def test_a_class_outlasts_a_small_rewording_of_its_idea(idea):
    hero = do(Hero(), TakeIdea(name=idea.name))
    assert do(hero, reword(hero.archetype, f"{idea.name} of Orm")).fray_class == idea.fray


def test_a_class_that_was_chosen_or_played_stays():
    idea = ARCHETYPES[0]
    for settle in (ChooseFray(fray=idea.fray), BeginPlay()):
        hero = do(Hero(), TakeIdea(name=idea.name), settle)
        assert do(hero, reword(hero.archetype, "xyzzy")).fray_class == idea.fray
