"""The CPU time of a forecast, in fights that are long and that either side may win."""

import time
from statistics import median

from rules.fights.forecast import forecast
from tests.rules.fights.fighters import foes, mixed_foes, plan, veteran


def measured():
    """Of each fight: its name, the chance of winning, the median of three in ms, and the target."""
    champion, giant = veteran(hp=200, ac=-5), veteran(hp=560, level=3, ac=-5)
    for label, hero, fight, most in (
        ("ten alike", veteran(hp=200, level=8), foes("10 giants HD 8, AC 4, d8"), 50),
        ("ten, all different", veteran(hp=70, level=3), mixed_foes(1, 10), 50),
        ("a hundred alike", veteran(hp=70, ac=0), foes("100 rats HD 1, AC 9, d2"), 1000),
        ("a hundred of ten kinds", champion, mixed_foes(1, 10, 10, most_hd=2), 1000),
        ("a hundred, all different", champion, mixed_foes(1, 100, most_hd=2), 1000),
        ("the same, stronger, on 560 HP", giant, mixed_foes(1, 100), 1000),
    ):
        times = []
        for _ in range(3):
            start = time.process_time()
            win = forecast(hero, fight, plan(hero, two_weapons=True))
            times.append(1000 * (time.process_time() - start))
        yield label, win, median(times), most
