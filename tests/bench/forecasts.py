"""The CPU time of a forecast, in fights that are long and that either side may win."""

import time
from statistics import median

from rules.fights.forecast import forecast
from tests.rules.fights.fighters import accompanied, foes, mixed_foes, plan, veteran


def measured():
    """Of each fight: its name, the chance of winning, the median of three in ms, and the target."""
    champion, giant = veteran(hp=200, ac=-5), veteran(hp=560, level=3, ac=-5)
    giants = foes("10 giants HD 8, AC 4, d8")
    band = ("Brann HD 3, AC 5, d8", "Wolf HD 2, AC 7, 2 x d4", "Pip HD 1, AC 9, d4")
    for label, hero, fight, most in (
        ("ten alike", veteran(hp=200, level=8), giants, 50),
        ("ten, all different", veteran(hp=70, level=3), mixed_foes(1, 10), 50),
        ("a hundred alike", veteran(hp=70, ac=0), foes("100 rats HD 1, AC 9, d2"), 1000),
        ("a hundred of ten kinds", champion, mixed_foes(1, 10, 10, most_hd=2), 1000),
        ("a hundred, all different", champion, mixed_foes(1, 100, most_hd=2), 1000),
        ("the same, stronger, on 560 HP", giant, mixed_foes(1, 100), 1000),
        ("ten alike, 3 companions", accompanied(veteran(hp=150), *band), giants, 50),
        ("ten different, 1 companion", accompanied(veteran(hp=30), band[0]), mixed_foes(1, 10), 50),
        ("ten different, 3 companions", accompanied(veteran(hp=30), *band), mixed_foes(1, 10), 50),
        ("ten different, 12 companions", accompanied(veteran(), *band * 4), mixed_foes(1, 10), 200),
        (
            "a hundred different, 3 companions",
            accompanied(giant.with_hp(420), *band),
            mixed_foes(1, 100),
            1000,
        ),
        (
            "a hundred different, 12 companions",
            accompanied(champion, *band * 4),
            mixed_foes(1, 100),
            2000,
        ),
    ):
        times = []
        for _ in range(3):
            start = time.process_time()
            win = forecast(hero, fight, plan(hero, two_weapons=True))
            times.append(1000 * (time.process_time() - start))
        yield label, win, median(times), most
