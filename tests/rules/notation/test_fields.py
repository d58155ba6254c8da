import pytest

from rules.actions import perform
from rules.building.creation import AddTrait
from rules.hero import Hero
from rules.notation import read_conditions, read_hero, read_trait
from rules.play.conditions import AddCondition
from rules.refusals import Refusal


def typed(line, **fields):
    return perform(Hero(), AddTrait(line=line, **fields))


SPELLINGS = [
    ("sure-footed 2", "sure-footed", 2, 0),
    ("sure-footed +2", "sure-footed", 2, 0),
    ("sure-footed, 2", "sure-footed", 2, 0),
    ("sure-footed (+2)", "sure-footed", 2, 0),
    ("sure-footed(2)", "sure-footed", 2, 0),
    ("sure-footed: 2", "sure-footed", 2, 0),
    ("sure-footed\t2", "sure-footed", 2, 0),
    ("2: sure-footed", "sure-footed", 2, 0),
    ("+2 sure-footed", "sure-footed", 2, 0),
    ("- sure-footed +2", "sure-footed", 2, 0),
    ("• sure-footed +2", "sure-footed", 2, 0),
    ("sure-footed", "sure-footed", 1, 0),
    ("bad knee, -1", "bad knee", 0, -1),
    ("bad knee (−1)", "bad knee", 0, -1),
    ("bad knee –1", "bad knee", 0, -1),
    ("-1: bad knee", "bad knee", 0, -1),
    ("- bad knee -1", "bad knee", 0, -1),
    ("brave but rash (+2/-1)", "brave but rash", 2, -1),
    ("brave but rash +2 / -1", "brave but rash", 2, -1),
    ("poacher, quick death 3", "poacher, quick death", 3, 0),
    (
        "3: A ghoul; tireless, keen nose, shuns daylight",
        "A ghoul; tireless, keen nose, shuns daylight",
        3,
        0,
    ),
    (
        "hedge witch of herbs (1) and weather (1) but no curses, 2",
        "hedge witch of herbs (1) and weather (1) but no curses",
        2,
        0,
    ),
    ("veteran of the 9th legion +2", "veteran of the 9th legion", 2, 0),
    ("7th son of a 7th son 1", "7th son of a 7th son", 1, 0),
    ('Zoë’s "lucky" coin & <charm> 影 +1', 'Zoë’s "lucky" coin & <charm> 影', 1, 0),
]


@pytest.mark.parametrize(("line", "name", "positive", "negative"), SPELLINGS)
def test_a_spelling_reads_the_same_in_a_field_and_in_a_hero(line, name, positive, negative):
    (in_list,) = typed(line).hero.traits
    (in_hero,) = read_hero(f"Name: Odo\n{line}").hero.traits
    for trait in (read_trait(line), in_list, in_hero):
        assert (trait.name, trait.positive, trait.negative) == (name, positive, negative)


@pytest.mark.parametrize(
    ("line", "hp", "ac", "attack"),
    [
        ("wiry +2 [hp, ac]", "positive", "positive", False),
        ("wiry +2 [HP] [Attack]", "positive", None, True),
        ("frail -1 [hp]", "negative", None, False),
        ("big but slow +2/-1 [hp, −ac]", "positive", "negative", False),
    ],
)
def test_marks_land_on_the_right_side(line, hp, ac, attack):
    trait = read_trait(line)
    assert (trait.hp, trait.ac, trait.attack) == (hp, ac, attack)


def test_a_quoted_name_is_taken_as_it_stands():
    assert read_trait('"agent 7 | Name: [hp]" +2').name == "agent 7 | Name: [hp]"


def test_quick_death_in_a_name_sets_the_mark():
    assert read_trait("poacher, Quick Death 3").quick_death
    assert not read_trait("quick 3").quick_death


def test_an_archetype_without_a_value_is_two():
    assert read_trait("tinker", kind="archetype").positive == 2


@pytest.mark.parametrize("line", ["wiry +2 | lame -1", "wiry (2), lame (-1)"])
def test_a_line_can_hold_several_traits(line):
    assert [trait.label for trait in typed(line).hero.traits] == ["wiry +2", "lame −1"]


@pytest.mark.parametrize(
    ("line", "rank"),
    [("two weapon fighting -1/-3", 1), ("Two-weapon fighting (0/0)", 4), ("wiry +2", 0)],
)
def test_two_weapon_penalties_give_their_rank(line, rank):
    assert typed(line).hero.two_weapon_rank == rank


@pytest.mark.parametrize(
    ("line", "value", "ac"),
    [("chilled", 1, False), ("chilled 0", 0, False), ("Condition: chilled, -2 [ac]", -2, True)],
)
def test_a_condition_has_one_value_and_may_be_marked(line, value, ac):
    ((condition, _, _),) = read_conditions(line)
    assert (condition.name, condition.value, condition.ac) == ("chilled", value, ac)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (" ", "Type a trait"),
        ("+2", "needs a name"),
        ("wiry +100", "to 99"),
        ("wiry 1.5", "whole number"),
        ("wiry +2/+1", "one positive and one negative"),
        ("wiry +2 [hq]", "not a mark"),
        ("w" * 201 + " +1", "200 characters"),
    ],
)
def test_a_field_refuses_what_it_cannot_use_and_says_why(line, cause):
    with pytest.raises(Refusal, match=cause):
        read_trait(line)


@pytest.mark.parametrize(
    ("line", "summary", "told"),
    [
        ("tall +2, slow -1", "Added tall +2, slow −1", ""),
        ("Traits: tall 3, sly", "Added tall +3, sly +1", "“sly” has no value"),
        ("Drawbacks: lame 2", "Added lame −2", "listed as a negative"),
        ("[b]Archetype:[/b] scout 3; ☐ wiry 2", "Added scout +3, wiry +2", ""),
        ("lame —1 (old wound)", "Added lame −1", ""),
        ("history", "Added history +1", "no value"),
        ("eyes 2", "Added eyes +2", ""),
        ("Magic tokens: 3", "Added Magic tokens +3", "as a trait"),
        ("experience 2", "Added experience +2", "as a trait"),
        ("Weapons: 2, wiry 1", "Added Weapons +2, wiry +1", "as a trait"),
        ("Skills: 2", "Added Skills +2", "as a trait"),
        ("Level 3 thief", "Added Level 3 thief +1", "no value"),
    ],
)
def test_the_trait_field_adds_traits_alone_and_tells_of_a_guess(line, summary, told):
    outcome = typed(line)
    assert outcome.summary == summary
    assert told in outcome.detail and bool(told) == bool(outcome.detail)


@pytest.mark.parametrize("line", ["level 1 fighter", "3rd level wizard", "Gold: prospector"])
def test_the_archetype_field_keeps_every_word(line):
    hero = typed(line, kind="archetype").hero
    assert [(trait.name, trait.kind) for trait in hero.traits] == [(line, "archetype")]
    assert (hero.level, hero.fray) == (Hero().level, None)


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [("level 2 curse -1", "level 2 curse", -1), ("Armour: -1", "Armour", -1)],
)
def test_a_condition_may_be_named_like_a_key(line, name, value):
    ((condition, _, _),) = read_conditions(line)
    assert (condition.name, condition.value) == (name, value)


def test_the_condition_field_takes_a_list_and_tells_of_a_guess():
    outcome = perform(Hero(), AddCondition(line="wet -1, blessed 2 [every roll]"))
    assert [(one.name, one.value, one.always) for one in outcome.hero.conditions] == [
        ("wet", -1, False),
        ("blessed", 2, True),
    ]
    assert outcome.detail == "“blessed” has no sign, so it is read as +2."


@pytest.mark.parametrize("line", ["fighter level 3", "fighter lv. 3", "Archetype: thief level 3"])
def test_a_level_that_is_read_as_the_archetypes_value_is_told(line):
    assert "its value as +3" in typed(line, kind="archetype").detail
