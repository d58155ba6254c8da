"""Pages of ideas for the builder.

Each place on a page draws on a lane of its own. When an idea is taken or ruled out, the lane
supplies another for that place, and the rest of the page stays where it is.
"""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import TypeVar

from rules.hero import Hero
from rules.ideas.fit import ANYONE, Barred, barred, themes
from rules.ideas.lists import ARCHETYPES, TRAITS, ArchetypeIdea, TraitIdea
from rules.parts.fray import FRAY_DIE

_Idea = TypeVar("_Idea", ArchetypeIdea, TraitIdea)
_Lanes = tuple[tuple[_Idea, ...], ...]

_PLACES_PER_FLAW = 5


def archetype_ideas(hero: Hero, page: int, count: int = 4) -> tuple[ArchetypeIdea, ...]:
    """Archetypes from every Fray class in turn. Page numbers wrap round."""
    return _page(_archetype_lanes(count), page, barred(hero))


def trait_ideas(hero: Hero, page: int, count: int = 5) -> tuple[TraitIdea, ...]:
    """Traits that suit the hero, ending in a negative unless the house rules allow none."""
    lanes = _trait_lanes(themes(hero), count, hero.rules.negatives_allowed > 0)
    return _page(lanes, page, barred(hero))


def _page(lanes: _Lanes[_Idea], page: int, ruled_out: Barred) -> tuple[_Idea, ...]:
    page %= max(map(len, lanes), default=1)
    shown = []
    for lane in lanes:
        # Stand-ins come from the pages before this one, which the player will meet last.
        in_turn = (lane[(page - back) % len(lane)] for back in range(len(lane)))
        if idea := next(filter(ruled_out.allows, in_turn), None):
            shown.append(idea)
    return tuple(shown)


@lru_cache(maxsize=16)
def _archetype_lanes(count: int) -> _Lanes[ArchetypeIdea]:
    by_class = [[idea for idea in ARCHETYPES if idea.fray == fray] for fray in FRAY_DIE]
    return _deal(_interleaved(by_class), count)


@lru_cache(maxsize=512)
def _trait_lanes(suited: tuple[str, ...], count: int, negatives: bool) -> _Lanes[TraitIdea]:
    # A checksum mixes the list the same way in every process, which hash() would not.
    mixed = sorted(TRAITS, key=lambda idea: zlib.crc32(f"{idea.name}{suited}".encode()))
    if suited:
        own = [idea for idea in mixed if idea.theme in suited]
        mixed = own + [idea for idea in mixed if idea.theme == ANYONE]
    if not negatives:
        return _deal([idea for idea in mixed if not idea.negative], count)
    flaw_places = max(1, count // _PLACES_PER_FLAW) if count > 1 else 0
    strengths = _deal([idea for idea in mixed if idea.positive], count - flaw_places)
    return strengths + _deal([idea for idea in mixed if not idea.positive], flaw_places)


def _interleaved(groups: Sequence[Sequence[_Idea]]) -> list[_Idea]:
    return [idea for row in zip_longest(*groups) for idea in row if idea is not None]


def _deal(ideas: Sequence[_Idea], places: int) -> _Lanes[_Idea]:
    return tuple(tuple(ideas[place::places]) for place in range(min(places, len(ideas))))
