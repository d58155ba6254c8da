"""A cache holds no more memory than its limit, whatever a player makes."""

import gc
import tracemalloc

import pytest

from rules.hero import Hero
from rules.notation import read_hero
from rules.parts.items import Item
from tests.web.visitors import MARA
from traitsheet.lib.caches import MemoryCache, VersionCache, estimated_bytes

MANY_TRAITS = "\n".join(f"knack no. {number} +1" for number in range(199))


def traced(make):
    """What is made, and the bytes that it really holds."""
    tracemalloc.start()
    try:
        made = make()
        gc.collect()
        return made, tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


def stored(text, note=""):
    hero = read_hero(text).hero
    for number in range(200 if note else 0):
        hero = hero.add(Item(id=0, name="scroll", description=f"{number}{note}"))
    return hero.model_dump_json().encode()


@pytest.mark.parametrize(
    ("text", "note"),
    [(MARA, ""), (MANY_TRAITS, ""), (MANY_TRAITS, "x" * 1900), (MANY_TRAITS, "𝔐" * 1900)],
    ids=["usual", "many traits", "long notes", "wide letters"],
)
def test_the_estimate_is_near_a_heros_real_size(text, note):
    source = stored(text, note)
    hero, real = traced(lambda: Hero.model_validate_json(source))
    assert real / 1.5 < estimated_bytes(hero) < real * 2.5
    assert estimated_bytes(hero.trait) == estimated_bytes(hero)


def test_versions_of_a_large_hero_do_not_pile_up():
    cache, source = MemoryCache(megabytes=5), stored(MANY_TRAITS, "𝔐" * 1900)

    def save_often():
        for version in range(10):
            cache.put(version, Hero.model_validate_json(source))

    assert traced(save_often)[1] < 5_000_000
    assert cache.get(9) and not cache.get(0)


def test_what_was_used_longest_ago_goes_first():
    cache = MemoryCache(megabytes=1)
    for key in "aba":
        cache.get(key) or cache.put(key, key * 400_000)
    cache.put("c", "c" * 400_000)
    assert [key for key in "abc" if cache.get(key)] == ["a", "c"]


def test_what_is_too_large_is_not_kept_and_drives_out_no_other():
    cache, large = MemoryCache(megabytes=1), "x" * 1_000_000
    cache.put("a", "old")
    cache.put("b", "other")
    assert cache.put("a", large) is large and cache.put(large, "small") == "small"
    assert [cache.get(key) for key in ("a", "b", large)] == [None, "other", None]


def test_a_value_is_not_taken_for_a_dead_one_at_the_same_address():
    sizes = [
        estimated_bytes(Item(id=0, name="map", description="x" * n)) for n in range(0, 900, 99)
    ]
    assert sizes == sorted(set(sizes))


def test_a_new_version_takes_the_place_of_the_old_and_of_nothing_else():
    versions = VersionCache(megabytes=1)
    for stamp in (("mara", 1), ("odo", 1), ("mara", 2)):
        versions.put(stamp, str(stamp))
    assert versions.get(("mara", 1)) is None
    assert versions.get(("mara", 2)) == "('mara', 2)"
    assert versions.get(("odo", 1)) == "('odo', 1)"
