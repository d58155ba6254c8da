from rules.building.abilities import AddAbility, RemoveAbility, RestrictAbility
from tests.rules.heroes import do, playing, refusal


def test_in_play_an_ability_needs_a_free_slot():
    hero = do(playing(), AddAbility(name="Whistle"), AddAbility(name="Juggle"))
    assert "slot is full" in refusal(hero, AddAbility(name="Yodel"))
    hero = do(hero, RemoveAbility(ability=hero.abilities[0].id), AddAbility(name="Yodel"))
    assert [ability.name for ability in hero.abilities] == ["Juggle", "Yodel"]


def test_a_well_known_ability_brings_its_class_and_restriction():
    (ability,) = do(playing(), AddAbility(name="sneak attack")).abilities
    assert (ability.source, ability.no_heavy_armour) == ("thief", True)


def test_any_ability_can_be_given_a_class_and_barred_in_heavy_armour():
    hero = do(playing(), AddAbility(name="Tumble", source="acrobat"))
    hero = do(hero, RestrictAbility(ability=hero.abilities[0].id, no_heavy_armour=True))
    assert (hero.abilities[0].source, hero.abilities[0].no_heavy_armour) == ("acrobat", True)
