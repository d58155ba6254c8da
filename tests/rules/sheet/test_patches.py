import pytest
from pydantic import ValidationError

from rules.building.creation import SetArrival
from rules.building.editing import ChooseFray
from rules.hero import Hero
from rules.play.health import LoseHp
from rules.sheet.patches import difference, patched
from tests.rules.heroes import do, draft, levelled, playing


def test_a_patch_holds_only_what_changed():
    hero = playing("wiry +2")
    assert difference(hero, do(hero, LoseHp(amount=2))) == ({"hp": 6}, {"hp": 4})
    assert difference(hero, hero) == ({}, {})


def test_a_patch_can_empty_a_field_again():
    before = draft()
    after = do(before, ChooseFray(fray="thief"), SetArrival(level=2))
    back, _ = difference(before, after)
    assert back == {"fray": None, "arrival": None}
    assert patched(after, back) == before


_HERO = levelled(playing("wiry +2 [attack]"))
_ARCHETYPE, _WIRY = _HERO.traits


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"next_id": 2}, "an id of its own"),
        ({"traits": (_ARCHETYPE, _WIRY.replace(id=_ARCHETYPE.id))}, "an id of its own"),
        ({"traits": (_ARCHETYPE, _WIRY.replace(kind="archetype"))}, "one archetype"),
        ({"traits": (_ARCHETYPE.replace(attack=True), _WIRY)}, "Only one trait"),
        ({"traits": (_WIRY,)}, "needs an archetype"),
        ({"levels": _HERO.levels[::-1]}, "follow one another"),
        ({"hp": 10}, "above the maximum"),
    ],
)
def test_data_that_does_not_hold_together_is_no_hero(fields, message):
    with pytest.raises(ValidationError, match=message):
        Hero.model_validate(dict(_HERO) | fields)
