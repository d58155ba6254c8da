"""Copy as text: a hero in the form that the reader takes."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.base.values import MINUS, signed
from rules.hero import Ability, Condition, Hero
from rules.notation.facts import BUDGET_FIELDS, WITH_GEAR
from rules.notation.parts import names_quick_death, spell_penalties
from rules.notation.quoting import quote
from rules.notation.reader import read_hero
from rules.parts.house_rules import HouseRules
from rules.parts.traits import STATS, Trait
from rules.refusals import Refusal
from rules.sheet.derived import armour_class, starting_hp

_Spelling = Callable[[str], str]
_KEYS = {"archetype": "Archetype: ", "second_archetype": "Second archetype: "}


def write_hero(hero: Hero) -> str:
    """No gear, pools, road or history. A hero in play reads back as one from another table."""
    return "".join(f"{line}\n" for line in _lines(hero))


def _lines(hero: Hero) -> Iterator[str]:
    if hero.name:
        yield _safely(lambda spell: f"Name: {spell(hero.name)}", Hero().replace(name=hero.name))
    yield from _house_rules(hero.rules)
    if hero.fray:
        yield f"Fray: {hero.fray}"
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
        bare = Condition(id=0, name=condition.name, value=condition.value, ac=condition.ac)
        yield _safely(partial(_condition, condition), Hero().add(bare))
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


def _house_rules(rules: HouseRules) -> Iterator[str]:
    usual = HouseRules()
    yield f"Rules: {rules.preset or '/'.join(str(getattr(rules, one)) for one in BUDGET_FIELDS)}"
    if rules.abilities != usual.abilities:
        yield f"Ability slots: {rules.abilities}"
    if rules.attack_bonus != usual.attack_bonus:
        yield f"Attack bonus: {rules.attack_bonus}"
    if rules.collapse_at != usual.collapse_at:
        yield f"Collapse at: {rules.collapse_at}"
    if rules.dc_after_failure != usual.dc_after_failure:
        yield f"DC after failure: {rules.dc_after_failure}"
    if rules.armour_encumbers:
        yield "Armour encumbers: yes"


def _standing(hero: Hero) -> Iterator[str]:
    arrival = hero.arrival
    if hero.in_play or arrival:
        yield "Status: in play"
        yield f"Level: {hero.level}"
    if hero.in_play:
        yield f"HP: {hero.hp}/{hero.max_hp}"
        armour = armour_class(hero).total
        unaided = armour_class(hero.replace(items=())).total
        yield f"AC: {armour}" if armour == unaided else f"AC: {armour} {WITH_GEAR}"
    elif arrival and arrival.hp is not None:
        most = starting_hp(hero).total
        yield f"HP: {min(arrival.hp, most)}/{most}"
    elif arrival and arrival.max_hp:
        yield f"HP: {arrival.max_hp}"
    if hero.xp:
        yield f"XP: {hero.xp}"
    if points := (arrival.points if arrival and not hero.in_play else hero.bank):
        yield f"Points: {points}"


def _bracketed(words: list[str], separator: str = ", ") -> str:
    return f" [{separator.join(words)}]" if words else ""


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
    return f"{key}{spell(trait.name)} {_typeable(trait.score)}{_bracketed(marks)}"


def _ability(ability: Ability, spell: _Spelling) -> str:
    details = []
    if ability.source:
        details.append(f"from: {spell(ability.source)}")
    if ability.restriction:
        details.append(f"restriction: {spell(ability.restriction)}")
    if ability.no_heavy_armour:
        details.append("no heavy armour")
    return f"Ability: {spell(ability.name)}{_bracketed(details, '; ')}"


def _condition(condition: Condition, spell: _Spelling) -> str:
    value = _typeable(signed(condition.value))
    return f"Condition: {spell(condition.name)} {value}{_bracketed(['ac'] * condition.ac)}"


def _description(line: str, spell: _Spelling) -> str:
    return f"Description: {spell(line) or quote(line)}"
