"""Every condition that bears on a hero now, whether it is written down or follows from gear."""

from rules.hero import Condition, Hero
from rules.parts.tracks import Track
from rules.sheet.encumbrance import encumbrance

# The id of the encumbrance, which is worked out from the load. No stored part has it.
LOAD_ID = 0
_ENCUMBERED = Condition(id=LOAD_ID, name="encumbered", track=Track(kind="load"))


def conditions_in_play(hero: Hero) -> tuple[Condition, ...]:
    from_items = (
        Condition(id=item.id, name=item.name, **dict(item.effect))
        for item in hero.items
        if item.effect and item.in_use
    )
    load = encumbrance(hero).total
    from_load = (_ENCUMBERED.replace(value=load, always=hero.load.always),) if load else ()
    return (*hero.conditions, *from_items, *from_load)


def is_light(condition: Condition) -> bool:
    return condition.track is not None and condition.track.kind == "light"
