import pytest

from rules.building.clauses import KeepSentence, TakeClause, offered_clauses
from rules.building.creation import BeginPlay, StepTrait, TakeIdea
from rules.hero import Hero
from rules.ideas import ARCHETYPES
from rules.notation import read_hero, write_hero
from rules.parts.traits import Trait
from tests.rules.heroes import do, draft, named, refusal

SURGEON = "ship's surgeon who drinks too much and never forgets a face"


def concept(sentence):
    return Hero().add(Trait(id=0, name=sentence, kind="archetype", positive=2))


@pytest.mark.parametrize(
    ("sentence", "clauses"),
    [
        (SURGEON, "drinks too much|never forgets a face"),
        ("disgraced knight, afraid of horses, owes money", "afraid of horses|owes money"),
        ("A retired pirate. She hates boats. Has a wooden leg.", "hates boats|Has a wooden leg"),
        ("wizard with a bad temper but a kind heart", "bad temper|kind heart"),
        ("monk with a limp and a tame crow", "limp|tame crow"),
        ("thief, quick and greedy", "quick|greedy"),
        ("bard who drinks, swears, and lies", "drinks|swears|lies"),
        ("ratcatcher who hates cats and dogs", "hates cats and dogs"),
        ("guard who fights with a spear", "fights with a spear"),
        ("old, tired knight whose sword talks", "sword talks"),
        ("sword and board fighter", ""),
        ("priest of St. Orm", ""),
        ("hedge witch (herbs, curses and cures)", ""),
    ],
)
def test_what_is_offered(sentence, clauses):
    assert "|".join(offered_clauses(concept(sentence))) == clauses


@pytest.mark.parametrize(
    ("first", "second", "between"),
    [
        ("drinks too much", "never forgets a face", "ship's surgeon who never forgets a face"),
        ("never forgets a face", "drinks too much", "ship's surgeon who drinks too much"),
    ],
)
def test_each_clause_leaves_a_sentence_behind(first, second, between):
    hero = do(draft(archetype=SURGEON), TakeClause(clause=first, to="flaw"))
    assert (hero.archetype.name, offered_clauses(hero)) == (between, (second,))
    assert "not a clause" in refusal(hero, TakeClause(clause=first))
    hero = do(hero, TakeClause(clause=second))
    labels = [trait.label for trait in hero.traits]
    assert labels == ["ship's surgeon +2", f"{first} −1", f"{second} +1"]


def test_a_kept_sentence_is_whole_and_not_offered_again():
    hero = do(draft(archetype=SURGEON), KeepSentence())
    assert (hero.archetype.name, hero.archetype.short_name) == (SURGEON, "ship's surgeon")
    assert offered_clauses(hero) == offered_clauses(read_hero(write_hero(hero)).hero) == ()
    assert "no clauses" in refusal(hero, KeepSentence())


def test_nothing_is_offered_in_play_of_an_idea_or_twice():
    assert offered_clauses(do(draft(archetype=SURGEON), BeginPlay())) == ()
    assert not any(offered_clauses(do(Hero(), TakeIdea(name=idea.name))) for idea in ARCHETYPES)
    hero = draft("Drinks too much -2", archetype=SURGEON)
    assert offered_clauses(hero) == ("never forgets a face",)


@pytest.mark.parametrize(("line", "left"), [("proud +2/-1", "+2"), ("proud 0/-1", "0")])
def test_a_step_for_a_side_that_has_gone_leaves_the_other_alone(line, left):
    hero = draft(line)
    step = StepTrait(trait=named(hero, "proud").id, by=1, side="negative")
    hero = do(hero, step)
    assert named(hero, "proud").score == left
    assert "no negative side" in refusal(hero, step)
