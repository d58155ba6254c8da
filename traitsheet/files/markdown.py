"""The sheet and the journal as Markdown, for note apps."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from django.db.models import QuerySet

from rules.base.direction import without_loose_direction
from rules.base.values import number, signed
from rules.dice.throws import Roll
from rules.growth.purchases import bought_name
from rules.hero import Hero
from rules.notation.lines.traits import spell_penalties
from rules.parts.items import Item
from rules.parts.traits import STATS, Stat, Trait
from rules.play.powers import power_cost, power_effect
from rules.sheet.budget import points_kept
from rules.sheet.derived import (
    armour_class,
    attack_bonus,
    class_bonus,
    fray_die,
    fray_reach,
    maximum_hp,
)
from rules.sheet.effects import conditions_in_play
from rules.sheet.pool_sizes import pool_name, pool_size
from rules.story.sessions import session_told
from traitsheet.characters import history, rows
from traitsheet.characters.models import Character, Entry, Standing
from traitsheet.files.report import escaped as _plain
from traitsheet.journal.sessions import ENDINGS
from traitsheet.lib.commonmark import as_typed, quoted, rewritten
from traitsheet.sharing.public import OWNERS_ALONE, public_entries, public_hero

_SHARED_ENTRIES = 100


def to_markdown(character: Character) -> str:
    """All that the owner has, private notes included."""
    hero = rows.load(character)
    return _document(
        *_sheet(hero, f"Adventure {hero.adventure}, day {hero.clock.day}"),
        *_section("Levels", _listed(_levels(hero))),
        *_section("About", as_typed(hero.description)),
        *_section("Private notes", as_typed(character.notes)),
        *_section("People", _listed(_roster(character, "person"))),
        *_section("Threads", _listed(_roster(character, "thread"))),
        *_section("Journal", "\n\n".join(_journal(_standing(character).reverse()))),
    )


def shared_markdown(character: Character) -> str:
    """What a share link shows, with the latest of the log and the journal if it shows those."""
    hero, extras = public_hero(rows.load(character)), character.share_extras
    entries = _standing(character).exclude(OWNERS_ALONE)
    log = _latest(entries.exclude(history.OF_THE_JOURNAL)) if "log" in extras else ""
    # A recap is among the mechanics, which come with the log.
    told = entries if "log" in extras else entries.exclude(verb__in=ENDINGS)
    journal = _latest(told.filter(history.OF_THE_JOURNAL)) if "journal" in extras else ""
    return _document(
        *_sheet(hero, f"Day {hero.clock.day}"),
        *_section("Levels", _listed(_levels(hero)) if "growth" in extras else ""),
        *_section("About", as_typed(hero.description)),
        *_section("Log", log),
        *_section("Journal", journal),
    )


def _roster(character: Character, kind: str) -> Iterator[str]:
    for item in character.roster.filter(kind=kind).order_by("pk"):
        name = _with(item.name, item.closed and "closed")
        yield f"{name} – {' '.join(item.note.split())}" if item.note else name


def _standing(character: Character) -> QuerySet[Entry]:
    return (
        history.lines(character).exclude(standing=Standing.UNDONE).exclude(history.RECORDS_OF_UNDO)
    )


def _latest(entries: QuerySet[Entry]) -> str:
    found = public_entries(entries[: _SHARED_ENTRIES + 1])
    cut = [f"*The latest {_SHARED_ENTRIES} entries.*"] if found[_SHARED_ENTRIES:] else []
    return "\n\n".join([*cut, *_journal(reversed(found[:_SHARED_ENTRIES]))])


def _document(*blocks: str) -> str:
    return "\n\n".join(blocks) + "\n"


def _sheet(hero: Hero, when: str) -> tuple[str, ...]:
    return (
        f"# {_plain(hero.title)}",
        _listed(_numbers(hero, when)),
        *_section("Traits", _listed(_traits(hero))),
        *_section("Conditions", _listed(_conditions(hero))),
        *_section("Special abilities", _listed(_abilities(hero))),
        *_section("Gear", _listed(_gear(hero))),
        *_section("Companions", _listed(_companions(hero))),
        *_section("Fight", _listed(_fight(hero))),
    )


def _companions(hero: Hero) -> Iterator[str]:
    for one in hero.companions:
        yield _with(one.name, one.figures, not one.stands and "down", one.kept_out and "kept out")


def _fight(hero: Hero) -> Iterator[str]:
    if hero.fight:
        yield f"Round {hero.fight.round}"
        for foe in hero.fight.foes:
            state = f"{foe.left} HD left" if foe.stands else "fled" if foe.left else "slain"
            yield _with(f"{foe.name}: {state}", foe.kind.figures)


def _listed(lines: Iterable[str]) -> str:
    return "\n".join(f"- {_plain(line)}" for line in lines)


def _section(heading: str, body: str) -> tuple[str, ...]:
    return (f"## {heading}", body) if body else ()


def _with(text: str, *details: object) -> str:
    said = "; ".join(detail for detail in details if detail and isinstance(detail, str))
    return f"{text} ({said})" if said else text


def _numbers(hero: Hero, when: str) -> Iterator[str]:
    most, armour, attack = maximum_hp(hero), armour_class(hero), attack_bonus(hero)
    yield f"Level {hero.level}" if hero.in_play else "A draft, not yet in play"
    if hero.ending:
        yield hero.ending.words
    yield _with(f"HP {hero.hp}/{most.total}" if hero.in_play else f"HP {most.total}", most.working)
    yield _with(f"AC {number(armour.total)}", armour.working)
    yield _with(f"Attack {signed(attack.value)}", attack.working)
    yield f"Class bonus {signed(class_bonus(hero).value)}"
    if sides := fray_die(hero):
        yield _with(f"Fray die d{sides}", hero.fray_class, hero.own_fray_reach and fray_reach(hero))
    if hero.in_play:
        yield _with(f"XP {hero.xp:,}", hero.next_xp and f"next level at {hero.next_xp:,}")
    yield f"Points kept: {points_kept(hero)}"
    if hero.in_play:
        yield when
    yield f"House rules: {hero.rules.preset or 'custom'}"


def _traits(hero: Hero) -> Iterator[str]:
    yield from (_trait(trait) for trait in hero.archetypes + hero.regular_traits)
    if hero.two_weapon_rank:
        yield f"two weapon fighting {spell_penalties(hero.two_weapon_rank)}"


def _trait(trait: Trait) -> str:
    marked = _with(
        trait.label,
        trait.is_archetype and trait.kind.replace("_", " "),
        *(_mark(trait, stat) for stat in STATS),
        trait.attack and "attack",
        trait.quick_death and "Quick Death",
        trait.own_short_name and f"short name: {trait.own_short_name}",
    )
    return f"{marked} – {trait.note}" if trait.note else marked


def _mark(trait: Trait, stat: Stat) -> str:
    if not (side := trait.marked_side(stat)):
        return ""
    return f"{stat.upper()} {signed(trait.value(side))}" if trait.is_split else stat.upper()


def _conditions(hero: Hero) -> Iterator[str]:
    for condition in conditions_in_play(hero):
        label = f"{condition.name} {signed(condition.value)}"
        always, scene = condition.always and "every roll", condition.scene and "for the scene"
        yield _with(label, condition.ac and "AC", always, scene)


def _abilities(hero: Hero) -> Iterator[str]:
    for ability in hero.abilities:
        barred = ability.no_heavy_armour and "no heavy armour"
        yield _with(ability.name, ability.source, ability.restriction, barred)
    for pool in hero.pools:
        left = f"{pool_name(hero, pool)}: {number(pool.left)} of {pool.maximum} left"
        yield _with(left, pool_size(hero, pool).working, pool.magic and "pays for spells")
    for power in hero.powers:
        yield _with(f"Power: {power.name}", power_cost(hero, power), power_effect(hero, power))
    for specialty in hero.specialties:
        yield f"Specialty: {specialty.name} {specialty.rating}"


def _gear(hero: Hero) -> Iterator[str]:
    for item in hero.items:
        name = item.name if item.quantity == 1 else f"{item.name} × {item.quantity:,}"
        yield _with(name, item.figures, _effect(item), item.in_use and item.use, item.description)
    if hero.food.rations is not None:
        yield f"Rations: {hero.food.rations}"
    if hero.coin:
        yield f"Coin: {hero.coin:,}"


def _effect(item: Item) -> str:
    if not (effect := item.effect):
        return ""
    marks = (effect.ac and "AC", effect.always and "every roll")
    return ", ".join([f"condition {signed(effect.value)}", *(mark for mark in marks if mark)])


def _levels(hero: Hero) -> Iterator[str]:
    for level in hero.levels:
        bought = [
            _with(bought_name(hero, one), one.reason)
            for one in hero.purchases
            if one.level == level.number
        ]
        spent = f". Points spent on {', '.join(bought)}" if bought else ""
        yield f"Level {level.number}: {level.hp} HP{spent}"


def _journal(entries: Iterable[Entry]) -> Iterator[str]:
    for day, of_the_day in groupby(entries, lambda entry: entry.at.date()):
        yield f"### {day.day} {day:%B %Y} (UTC)"
        for in_full, run in groupby(of_the_day, lambda e: bool(e.text or e.topic == "session")):
            some = list(run)
            yield "\n\n".join(map(_in_full, some)) if in_full else _listed(map(_in_brief, some))


def _headline(entry: Entry) -> str:
    return _with(entry.summary, entry.actor and f"by {entry.actor}", entry.deed and "a deed")


def _in_brief(entry: Entry) -> str:
    rolls = [str(Roll.model_validate(roll)) for roll in entry.rolls]
    if len(rolls) == 1 and entry.summary.startswith(label := entry.rolls[0]["label"]):
        rolls = [rolls[0].removeprefix(f"{label}: ")]
    return " · ".join(filter(None, (_headline(entry), *rolls, *entry.detail.splitlines())))


def _in_full(entry: Entry) -> str:
    # A quotation keeps an entry's own headings out of the document's outline.
    text = entry.text and quoted(rewritten(entry.text))
    detail = as_typed(without_loose_direction(entry.detail))
    title = (
        _with("Entry", entry.deed and "a deed") if entry.topic == "journal" else _headline(entry)
    )
    told = session_told(entry.events)
    title += told.title and f": {told.title}"
    blocks = (f"**{_plain(title)}**", text, _listed(told.recap.lines), detail)
    return "\n\n".join(filter(None, blocks))
