"""Copy as text: a hero in the form that the reader takes."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.base.values import MINUS
from rules.hero import Ability, Condition, Hero, Pool
from rules.notation.gear.items import write_item
from rules.notation.heroes.reader import read_hero
from rules.notation.lines.companions import spell_companion
from rules.notation.lines.conditions import spell_condition
from rules.notation.lines.pools import write_pool
from rules.notation.lines.spells import pool_details, spell_power
from rules.notation.lines.traits import names_quick_death, spell_penalties
from rules.notation.phrases.details import spell_details
from rules.notation.phrases.quoting import quote
from rules.parts.house_rules import BUDGET_FIELDS
from rules.parts.items import Item
from rules.parts.magic import Specialty
from rules.parts.traits import STATS, Trait
from rules.refusals import Refusal
from rules.sheet.derived import armour_class, starting_hp
from rules.sheet.pool_sizes import pool_name

_Spelling = Callable[[str], str]
_KEYS = {"archetype": "Archetype: ", "second_archetype": "Second archetype: "}


def write_hero(hero: Hero) -> str:
    """All but what `LEFT_OUT` lists. A hero in play reads back as one from another table."""
    return "".join(f"{line}\n" for line in _lines(hero))


def _lines(hero: Hero) -> Iterator[str]:
    if hero.name:
        yield _safely(lambda spell: f"Name: {spell(hero.name)}", Hero().replace(name=hero.name))
    budget = "/".join(str(getattr(hero.rules, field)) for field in BUDGET_FIELDS)
    yield f"Rules: {hero.rules.preset or budget}"
    yield from _unusual(_house_rules, hero)
    reach = {"any": "affects any", "level": "up to level", None: ""}[hero.own_fray_reach]
    die = f"own d{hero.own_fray_die}" if hero.own_fray_die else ""
    if fray := ", ".join(filter(None, (hero.fray, die, reach))):
        yield f"Fray: {fray}"
    yield from _standing(hero)
    for trait in hero.traits:
        marks = {stat: trait.marked_side(stat) for stat in STATS}
        as_text_holds_it = trait.replace(origin="creation", **marks)
        yield _safely(partial(_trait, trait), Hero().add(as_text_holds_it))
    if hero.two_weapon_rank:
        yield _typeable(f"two weapon fighting {spell_penalties(hero.two_weapon_rank)}")
    for ability in hero.abilities:
        yield _safely(partial(_ability, ability), Hero().add(ability))
    for condition in hero.conditions:
        bare = condition.replace(track=condition.track and condition.track.replace(picks=()))
        yield _safely(partial(_condition, condition), Hero().add(bare))
    yield from _magic(hero)
    for companion in hero.companions:
        yield f"Companion: {spell_companion(companion)}"
    for item in hero.items:
        yield _safely(partial(_item, item), Hero().add(item.replace(description="")))
    if hero.coin:
        yield f"Coin: {hero.coin:,}"
    yield from _unusual(_road, hero)
    for line in hero.description.splitlines():
        yield _safely(partial(_description, line), Hero().replace(description=line))


def _safely(line: Callable[[_Spelling], str], meant: Hero) -> str:
    """The line with its words as they are if it reads back as `meant`, else with them quoted."""
    plain = line(str)
    try:
        reading = read_hero(f"Rules: standard\n{plain}")
    except Refusal:
        return line(quote)
    return plain if reading.hero == meant and not reading.remarks else line(quote)


def _typeable(figures: str) -> str:
    return figures.replace(MINUS, "-")


def _unusual(lines: Callable[[Hero], Iterator[str]], hero: Hero) -> Iterator[str]:
    """Those of the lines that differ from a new hero's."""
    return (line for line, usual in zip(lines(hero), lines(Hero()), strict=True) if line != usual)


def _house_rules(hero: Hero) -> Iterator[str]:
    rules = hero.rules
    yield f"Ability slots: {rules.abilities}"
    yield f"Attack bonus: {rules.attack_bonus}"
    yield f"Collapse at: {rules.collapse_at}"
    yield f"DC after failure: {rules.dc_after_failure}"
    yield f"Armour encumbers: {'yes' if rules.armour_encumbers else 'no'}"
    yield f"XP track: {rules.xp_track.replace(', ', '/')}"
    yield f"Oracle yes: {rules.oracle_yes}"


def _standing(hero: Hero) -> Iterator[str]:
    arrival = hero.arrival
    if hero.in_play or arrival:
        yield "Status: in play"
        yield f"Level: {hero.level}"
    if hero.in_play:
        yield f"HP: {hero.hp}/{hero.max_hp}"
        yield f"AC: {armour_class(hero).total}"
    elif arrival and arrival.hp is not None:
        most = starting_hp(hero).total
        yield f"HP: {min(arrival.hp, most)}/{most}"
    elif arrival and arrival.max_hp:
        yield f"HP: {arrival.max_hp}"
    if hero.xp:
        yield f"XP: {hero.xp}"
    if hero.own_next_xp is not None:
        yield f"Next level at: {hero.own_next_xp}"
    elif not hero.in_play and arrival and arrival.next_xp is not None:
        yield f"Next level at: {arrival.next_xp}"
    if points := (arrival.points if arrival and not hero.in_play else hero.bank):
        yield f"Points: {points}"


def _magic(hero: Hero) -> Iterator[str]:
    abilities = {ability.id: ability.name.casefold() for ability in hero.abilities}
    hero = hero.replace(pools=tuple(p.replace(name=pool_name(hero, p)) for p in hero.pools))
    for pool in hero.pools:
        bare = Pool(id=0, name=pool.name, maximum=pool.maximum, current=0, may_owe=bool(pool.debt))
        bare = bare.holding(pool.left)
        line = _safely(partial(_pool, bare), Hero().add(bare))
        apart = pool.name.casefold() in abilities.values() and pool.ability not in abilities
        yield line + spell_details({**pool_details(pool, hero), "apart": apart})
    for power in hero.powers:
        yield f"Power: {spell_power(power, hero)}"
    for specialty in hero.specialties:
        yield _safely(partial(_specialty, specialty), Hero().add(specialty))


def _road(hero: Hero) -> Iterator[str]:
    food, load = hero.food, hero.load
    yield f"Rations: {food.rations}"
    yield f"Ration price: {food.price}"
    yield f"Ration saves passed: {food.rises}"
    yield f"Fed today: {'yes' if food.fed else 'no'}"
    yield f"Pack animal: {'yes' if food.pack_animal else 'no'}"
    always = spell_details({"every roll": load.always})
    yield f"Load: weight {load.weight}, size {load.size}{always}"
    yield f"Adventure: {hero.adventure}"
    yield f"Deaths defied: {hero.deaths_defied}"
    yield f"Day: {hero.clock.day}"
    yield f"Turn: {hero.clock.turn}"


def _respelt(line: str, name: str, spell: _Spelling) -> str:
    return spell(name) + line[len(name) :] if not line.startswith(quote(name)) else line


def _pool(pool: Pool, spell: _Spelling) -> str:
    return f"Pool: {_respelt(write_pool(pool), pool.name, spell)}"


def _specialty(specialty: Specialty, spell: _Spelling) -> str:
    return f"Specialty: {spell(specialty.name)} {specialty.rating}"


def _item(item: Item, spell: _Spelling) -> str:
    return f"Gear: {_respelt(write_item(item), item.name, spell)}"


def _trait(trait: Trait, spell: _Spelling) -> str:
    marks = [
        f"-{stat}" if trait.is_split and side == "negative" else str(stat)
        for stat in STATS
        if (side := trait.marked_side(stat))
    ]
    if trait.attack:
        marks.append("attack")
    if trait.quick_death != names_quick_death(trait.name):
        marks.append("quick death" if trait.quick_death else "no quick death")
    key = _KEYS.get(trait.kind, "" if trait.positive or trait.negative else "Trait: ")
    line = f"{key}{spell(trait.name)} {_typeable(trait.score)}"
    line += f" [{', '.join(marks)}]" if marks else ""
    line += f" - {spell(trait.note)}" if trait.note else ""
    return line + spell_details({"short": trait.own_short_name and spell(trait.own_short_name)})


def _ability(ability: Ability, spell: _Spelling) -> str:
    details = {
        "from": ability.source and spell(ability.source),
        "restriction": ability.restriction and spell(ability.restriction),
        "no heavy armour": ability.no_heavy_armour,
    }
    return f"Ability: {spell(ability.name)}{spell_details(details)}"


def _condition(condition: Condition, spell: _Spelling) -> str:
    return f"Condition: {spell_condition(condition, spell)}"


def _description(line: str, spell: _Spelling) -> str:
    return f"Description: {spell(line) or quote(line)}"
