from rules.play.health import CorrectMaxHp, GainHp, LoseHp
from tests.rules.heroes import do, levelled, playing, refusal


def test_hp_stops_at_zero():
    hero = do(playing(), LoseHp(amount=50))
    assert hero.hp == 0
    assert "at 0 already" in refusal(hero, LoseHp(amount=1))


def test_hp_stops_at_the_maximum():
    hero = do(playing(), LoseHp(amount=2), GainHp(amount=50))
    assert hero.hp == 6
    assert "maximum of 6 already" in refusal(hero, GainHp(amount=1))


def test_a_corrected_maximum_keeps_the_wounds_and_later_levels_add_to_it():
    hero = do(playing(), LoseHp(amount=2), CorrectMaxHp(max_hp=10))
    assert (hero.hp, hero.max_hp, hero.levels[0].hp) == (8, 10, 6)
    assert levelled(hero).max_hp == 13
    assert "10 already" in refusal(hero, CorrectMaxHp(max_hp=10))
