"""Two traits, abilities, pools or powers with one wording, which would count twice."""

import unicodedata
from collections import Counter

from rules.base.values import Part
from rules.hero import Ability, Hero, Pool
from rules.parts.magic import Power
from rules.parts.traits import Trait
from rules.refusals import Refusal


def wording(name: str) -> str:
    """The same for two names that a reader would call the same."""
    return unicodedata.normalize("NFKC", name).casefold().replace("’", "'").rstrip(".")


def refuse_twin(hero: Hero, part: Part) -> None:
    """For a part that is new or reworded. A stored hero may have twins, and keeps them."""
    if not isinstance(part, Trait | Ability | Pool | Power):
        return
    parts: tuple[Trait | Ability | Pool | Power, ...]
    parts = (*hero.traits, *hero.abilities, *hero.pools, *hero.powers)
    same = [p.id for p in parts if type(p) is type(part) and wording(p.name) == wording(part.name)]
    if same and part.id not in same:
        advice = "Raise or lower that one instead." if isinstance(part, Trait) else ""
        raise Refusal(f"This hero has “{part.name}” already. {advice}".strip())


def had_twice(hero: Hero) -> list[str]:
    """The wordings that two traits, or two abilities, share."""
    parts: tuple[Trait | Ability, ...] = (*hero.traits, *hero.abilities)
    counts = Counter((type(part), wording(part.name)) for part in parts)
    return [name for (_, name), count in counts.items() if count > 1]
