"""The hero: everything that the rules need to know, as one frozen value."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field, model_validator

from rules.base import limits
from rules.base.short_names import told_apart
from rules.base.values import (
    Change,
    Count,
    LevelNumber,
    Line,
    Name,
    Part,
    PartId,
    Prose,
    Score,
    Several,
    Value,
)
from rules.parts.companions import Companion
from rules.parts.ending import Ending
from rules.parts.foes import Fight
from rules.parts.fray import FrayClass, FrayReach, FraySides, suggest_class
from rules.parts.house_rules import HouseRules
from rules.parts.items import Item
from rules.parts.magic import Casting, Follows, LastSaves, Power, Specialty, TraitIds
from rules.parts.road import Clock, Food, Load
from rules.parts.tracks import Track
from rules.parts.traits import Side, Trait
from rules.parts.xp_track import xp_for
from rules.refusals import Refusal

MAX_TWO_WEAPON_RANK = 4

HitPoints = Annotated[int, Field(ge=1, le=limits.COUNT)]
PoolSize = Annotated[int, Field(ge=1, le=limits.COUNT)]
_P = TypeVar("_P", bound=Part)


class Condition(Part):
    """A temporary trait, outside the budget and the cap."""

    name: Name
    value: Score = 0
    ac: bool = False
    # It comes picked for every roll.
    always: bool = False
    track: Track | None = None
    # It ends with the scene.
    scene: bool = False


class Ability(Part):
    name: Name
    source: Line = ""
    restriction: Line = ""
    no_heavy_armour: bool = False


class Pool(Part):
    """Something that is spent and refilled. It may count the uses of an `ability`."""

    name: Name
    maximum: PoolSize
    current: Count
    rest_refills: bool = True
    ability: PartId | None = None
    # Unless it follows a number, `maximum` is kept up with the hero and these `traits`.
    follows: Follows = "number"
    traits: TraitIds = ()
    # It pays for spells.
    magic: bool = False
    # How far it is below 0. `current` is then 0.
    may_owe: bool = False
    debt: Count = 0

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.current > self.maximum:
            raise ValueError("A pool cannot hold more than its maximum.")
        if self.debt and (self.current or not self.may_owe):
            raise ValueError("Only an empty pool that may go below 0 can have a debt.")
        return self

    @property
    def left(self) -> int:
        """Below 0 for a debt."""
        return self.current - self.debt

    def holding(self, left: int) -> Self:
        return self.replace(current=max(0, left), debt=max(0, -left))


class Level(Part):
    """A level reached, and the HP that it fixed. The first one is where play began."""

    number: LevelNumber
    hp: HitPoints
    working: Prose = ""
    # The player's own threshold for the next level, in place of the track's.
    next_xp: Count | None = None


class Purchase(Part):
    """One point spent in play. `trait` is None for two-weapon training."""

    level: LevelNumber
    trait: PartId | None
    name: Name
    side: Side = "positive"
    split: bool = False
    reason: Line = ""


class Arrival(Value):
    """Where a hero from another table stands. With no maximum HP, it is worked out."""

    level: LevelNumber = 1
    max_hp: HitPoints | None = None
    hp: Count | None = None
    points: Count = 0
    # The XP for the next level, if it is not the usual.
    next_xp: Count | Literal["none"] | None = None


class Foe(Value):
    """The wounded foe of a plain attack, outside a fight."""

    hd: Count
    ac: Score
    left: Count


class Hero(Value):
    """A draft until it has a level. With an `arrival`, it is outside the budget."""

    name: Line = ""
    description: Prose = ""
    rules: HouseRules = HouseRules()
    fray: FrayClass | None = None
    # A draft's class came with an idea, and the player has not chosen it.
    fray_from_idea: bool = False
    # In place of what the class gives.
    own_fray_die: FraySides | None = None
    own_fray_reach: FrayReach | None = None
    traits: Annotated[tuple[Trait, ...], Field(max_length=limits.TRAITS)] = ()
    two_weapon_rank: Annotated[int, Field(ge=0, le=MAX_TWO_WEAPON_RANK)] = 0
    abilities: Annotated[tuple[Ability, ...], Field(max_length=limits.LIST_LENGTH)] = ()
    conditions: Annotated[tuple[Condition, ...], Field(max_length=limits.CONDITIONS)] = ()
    arrival: Arrival | None = None
    levels: Annotated[tuple[Level, ...], Field(max_length=limits.LEVEL)] = ()
    purchases: Several[Purchase] = ()
    hp: Count = 0
    hp_correction: Change = 0
    xp: Count = 0
    bank: Count = 0
    items: Annotated[tuple[Item, ...], Field(max_length=limits.LIST_LENGTH)] = ()
    coin: Count = 0
    pools: Annotated[tuple[Pool, ...], Field(max_length=limits.LIST_LENGTH)] = ()
    powers: Annotated[tuple[Power, ...], Field(max_length=limits.LIST_LENGTH)] = ()
    specialties: Annotated[tuple[Specialty, ...], Field(max_length=limits.LIST_LENGTH)] = ()
    companions: Annotated[tuple[Companion, ...], Field(max_length=limits.COMPANIONS)] = ()
    casting: Casting | None = None
    last_saves: LastSaves | None = None
    adventure: Count = 1
    # Attempts to Defy Death in this adventure.
    deaths_defied: Count = 0
    foe: Foe | None = None
    fight: Fight | None = None
    clock: Clock = Clock()
    load: Load = Load()
    food: Food = Food()
    # The number of the latest game session, and whether it is still under way.
    session: Count = 0
    in_session: bool = False
    ending: Ending | None = None
    next_id: PartId = 1

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        ids = [part.id for field in PART_LISTS for part in getattr(self, field)]
        if len(set(ids)) < len(ids) or any(not 0 < id_ < self.next_id for id_ in ids):
            raise ValueError("Each part needs an id of its own, from 1 to below next_id.")
        kinds = [trait.kind for trait in self.archetypes]
        if len(set(kinds)) < len(kinds):
            raise ValueError("A hero has one archetype, and at most one second archetype.")
        if sum(trait.attack for trait in self.traits) > 1:
            raise ValueError("Only one trait can be the attack bonus.")
        numbers = [level.number for level in self.levels]
        if numbers and numbers != list(range(numbers[0], numbers[0] + len(numbers))):
            raise ValueError("Levels must follow one another.")
        if self.in_play and self.archetype is None:
            raise ValueError("A hero in play needs an archetype.")
        if self.fight and not self.fight.foes:
            raise ValueError("A fight needs a foe.")
        if self.hp > self.max_hp:
            raise ValueError("Current HP cannot be above the maximum.")
        return self

    @property
    def is_down(self) -> bool:
        return self.in_play and not self.hp

    @property
    def title(self) -> str:
        return self.name or "Unnamed hero"

    @property
    def in_play(self) -> bool:
        return bool(self.levels)

    @property
    def level(self) -> int:
        if self.levels:
            return self.levels[-1].number
        return self.arrival.level if self.arrival else 1

    @property
    def max_hp(self) -> int:
        return max(1, sum(level.hp for level in self.levels) + self.hp_correction)

    @property
    def own_next_xp(self) -> int | None:
        return self.levels[-1].next_xp if self.levels else None

    @property
    def next_xp(self) -> int | None:
        """The player's own threshold for the next level, else the track's."""
        if self.own_next_xp is not None or not self.in_play:
            return self.own_next_xp
        return xp_for(self.rules.xp_track, self.level + 1)

    @property
    def level_xp(self) -> int:
        """Where the way to the next level begins: the XP at which this one was due, else 0."""
        own = self.levels[-2].next_xp if self.levels[1:] else None
        due = xp_for(self.rules.xp_track, self.level) if own is None and self.level > 1 else own
        return due if due and due < (self.next_xp or 0) else 0

    @property
    def levels_due(self) -> int:
        due, threshold = 0, None if self.ending else self.next_xp
        while threshold is not None and self.xp >= threshold:
            due += 1
            threshold = xp_for(self.rules.xp_track, self.level + due + 1)
        return due

    @property
    def level_is_due(self) -> bool:
        return self.levels_due > 0

    @property
    def archetypes(self) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if trait.kind != "regular")

    @property
    def archetype(self) -> Trait | None:
        return next((trait for trait in self.traits if trait.kind == "archetype"), None)

    @property
    def second_archetype(self) -> Trait | None:
        return next((trait for trait in self.traits if trait.kind == "second_archetype"), None)

    @property
    def regular_traits(self) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if trait.kind == "regular")

    @property
    def fray_class(self) -> FrayClass | None:
        """The chosen class, else the one that the archetype suggests."""
        return self.fray or (suggest_class(self.archetype.name) if self.archetype else None)

    @property
    def ability_slots(self) -> int:
        return self.rules.abilities * (2 if self.second_archetype else 1)

    @property
    def weapons(self) -> tuple[Item, ...]:
        return tuple(item for item in self.items if item.kind == "weapon")

    @property
    def armour(self) -> Item | None:
        """The armour that is being worn."""
        return next((item for item in self.items if item.kind == "armour" and item.in_use), None)

    @property
    def in_heavy_armour(self) -> bool:
        return self.armour is not None and self.armour.weight == "heavy"

    @property
    def shield(self) -> Item | None:
        """The shield that is in hand."""
        return next((item for item in self.items if item.kind == "shield" and item.in_use), None)

    def can_use(self, ability: Ability) -> bool:
        return not (ability.no_heavy_armour and self.in_heavy_armour)

    def short_name(self, trait: Trait) -> str:
        """What sums and logs call a trait: its short name, or more if another has the same."""
        if trait.own_short_name or trait.short_name == trait.name:
            return trait.short_name
        short = trait.short_name.casefold()
        twins = (held.name for held in self.traits if held.short_name.casefold() == short)
        rivals = [name for name in twins if name != trait.name]
        return told_apart(trait.name, rivals) if rivals else trait.short_name

    def short_label(self, trait: Trait) -> str:
        return f"{self.short_name(trait)} {trait.score}"

    def trait(self, part_id: int) -> Trait:
        return find(self.traits, part_id, "trait")

    def condition(self, part_id: int) -> Condition:
        return find(self.conditions, part_id, "condition")

    def ability(self, part_id: int) -> Ability:
        return find(self.abilities, part_id, "ability")

    def companion(self, part_id: int) -> Companion:
        return find(self.companions, part_id, "companion")

    def part(self, part_id: int) -> Part:
        """Any part that the player names and may reword."""
        named: tuple[Part, ...] = (*self.traits, *self.conditions, *self.abilities, *self.items)
        return find((*named, *self.pools), part_id, "item")

    def add(self, part: Part) -> "Hero":
        """Append a part under the next free id, whatever id it came with."""
        field = _LIST_OF[type(part)]
        parts = (*getattr(self, field), part.replace(id=self.next_id))
        return self.replace(**{field: parts}, next_id=self.next_id + 1)

    def put(self, part: Part) -> "Hero":
        """Replace the part that has this one's id."""
        field = _LIST_OF[type(part)]
        parts = tuple(part if old.id == part.id else old for old in getattr(self, field))
        return self.replace(**{field: parts})

    def drop(self, part: Part) -> "Hero":
        field = _LIST_OF[type(part)]
        return self.replace(**{field: tuple(p for p in getattr(self, field) if p.id != part.id)})

    def with_hp(self, hp: int) -> "Hero":
        return self.replace(hp=max(0, min(self.max_hp, hp)))


_LIST_OF: dict[type[Any], str] = {
    Trait: "traits",
    Ability: "abilities",
    Condition: "conditions",
    Item: "items",
    Pool: "pools",
    Power: "powers",
    Specialty: "specialties",
    Companion: "companions",
    Level: "levels",
    Purchase: "purchases",
}
PART_LISTS = tuple(_LIST_OF.values())


def find(parts: Iterable[_P], part_id: int, noun: str) -> _P:
    for part in parts:
        if part.id == part_id:
            return part
    raise Refusal(f"That {noun} is no longer on the sheet.")
