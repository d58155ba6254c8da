import pytest

from rules.growth.purchases import buy, ids_at_cap, room_to_raise
from rules.refusals import Refusal
from tests.rules.heroes import named, on, playing


@pytest.mark.parametrize(
    ("name", "side", "room"),
    [
        ("wiry", "positive", 0),
        ("sly", "positive", 2),
        ("vain", "positive", 5),
        ("blunt", "positive", 0),
        ("blunt", "negative", 2),
    ],
)
def test_a_side_takes_as_many_points_as_it_has_room_for(name, side, room):
    hero = playing("wiry +3", "sly +1", "vain -2", "blunt +3/-2").replace(bank=9)
    trait = named(hero, name)
    assert room_to_raise(hero, trait, trait.side_for(side)) == room
    point = on(hero, name, side)
    for _ in range(room):
        hero, _ = buy(hero, point)
    with pytest.raises(Refusal):
        buy(hero, point)


def test_neither_an_archetype_nor_a_trait_with_a_flaw_left_is_at_the_cap():
    hero = playing("wiry +3", "blunt +3/-2", archetype="scout 3")
    assert ids_at_cap(hero) == {named(hero, "wiry").id}
