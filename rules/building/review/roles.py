"""Giving a line another role. Whatever it held comes back if it returns to the old one."""

from collections.abc import Sequence
from contextlib import suppress

from rules.building.review.lines import (
    TRAIT_ROLES,
    Line,
    Role,
    SetAside,
    name_in,
    parts_of,
    role_of,
    words_of,
)
from rules.building.review.setting_aside import assembly_of, put_back, take_out
from rules.building.review.standing import row_of
from rules.hero import Hero
from rules.notation.heroes.adding import Taken, Verdict, choice_of, take, trait_meaning
from rules.notation.heroes.assembly import Assembly
from rules.notation.heroes.reader import as_a_note, as_taken
from rules.notation.heroes.reading import ReadLine
from rules.notation.lines.traits import trait_from
from rules.notation.phrases.phrase import Phrase, take_apart
from rules.notation.phrases.quoting import seal
from rules.notation.phrases.scores import Unreadable
from rules.parts.traits import FREE_ARCHETYPE_POINTS, STATS, Trait
from rules.refusals import Refusal


def with_role(hero: Hero, lines: Sequence[Line], place: int, role: Role) -> tuple[Hero, Line]:
    """The role that a line has already settles its doubt. Raises `Refusal`."""
    row = row_of(hero, place, lines[place])
    line = row.line
    if role == row.role:
        return hero, line.replace(remark="", settled=True)
    bare, aside = leave(hero, lines, place)
    asides = line.set_aside
    if row.role:
        asides = (*(old for old in asides if role_of(old.line) != row.role), aside)
    others = [*lines[:place], *lines[place + 1 :]]
    if earlier := _to_bring_back(asides, role, bare):
        after, read = put_back(bare, earlier, others), earlier.line
    else:
        assembly = assembly_of(bare, others)
        read = _read_afresh(assembly, line.as_read(), role)
        after = assembly.hero()
    return after, line.reading(read).replace(
        remark="",
        settled=False,
        set_aside=asides,
        replaced_name=bare.name if role == "name" and bare.name != after.name else "",
    )


def leave(hero: Hero, lines: Sequence[Line], place: int) -> tuple[Hero, SetAside]:
    """The hero without the line, and with any name that it had taken the place of."""
    line = row_of(hero, place, lines[place]).line
    for other in lines:
        for old in other.set_aside:
            taken_along = {held.part["id"] for held in old.parts} - set(old.line.gains.parts)
            is_away = not parts_of(hero, old.line) and not parts_of(hero, line)
            if is_away and taken_along & set(line.gains.parts):
                raise Refusal(f"This went with “{other.text}”. Bring that back first.")
    bare, aside = take_out(hero, line.as_read())
    now_something_else = {name_in(other) for other in lines if role_of(other) != "name"}
    if not bare.name and line.replaced_name not in now_something_else:
        bare = bare.replace(name=line.replaced_name)
    return bare, aside


def _read_afresh(assembly: Assembly, line: ReadLine, role: Role) -> ReadLine:
    if role == "other":
        raise Refusal("To have this line read as something else, change its words.")
    if role == "note":
        return as_a_note(line)
    if role not in TRAIT_ROLES:
        words = name_in(line) if role == "name" else words_of(line)
        return as_taken(line, take(assembly, Verdict(role, seal(words), note=seal(line.note))))
    phrase = _phrase_in(line)
    phrase = phrase._replace(note="; ".join(filter(None, (phrase.note, line.note))))
    trait = trait_from(phrase, "archetype" if role == "archetype" else "regular").trait
    trait = fitted(recast(trait, role, assembly.parts), assembly.parts)
    return as_taken(line, Taken(trait_meaning(trait), (), choice_of(trait), assembly.add(trait)))


def _phrase_in(line: ReadLine) -> Phrase:
    """With no name and value to be found, as in `XP: 3/5`, the whole line is the name."""
    with suppress(Unreadable):
        phrase = take_apart(seal(words_of(line)))
        if phrase.name and (not phrase.score or phrase.score.sides()):
            return phrase
    return Phrase(line.text.removesuffix(f" – {line.note}"), None, frozenset(), "", quoted=True)


def _to_bring_back(asides: Sequence[SetAside], role: Role, others: Hero) -> SetAside | None:
    """A trait has the values that it last had in this role, and its latest words and marks."""
    by_role = {role_of(aside.line): aside for aside in asides}
    traits = {had: trait for had, aside in by_role.items() if (trait := _trait_in(aside))}
    if role not in TRAIT_ROLES or not traits:
        return by_role.get(role)
    last_role, latest = list(traits.items())[-1]
    shape = traits.get(role) or recast(traits.get("trait", latest), role, others)
    trait = latest.replace(
        **shape.model_dump(include={"kind", "positive", "negative", "split_at_zero"}),
        **{
            stat: latest.marked_side(stat) and shape.side_for(shape.marked_side(stat))
            for stat in STATS
        },
    )
    trait, aside = fitted(trait, others), by_role[last_role]
    dumped = trait.model_dump(mode="json")
    parts = (held.replace(part=dumped) if held.field == "traits" else held for held in aside.parts)
    line = aside.line.replace(meaning=trait_meaning(trait), read_as=choice_of(trait))
    return aside.replace(line=line, parts=tuple(parts))


def _trait_in(aside: SetAside) -> Trait | None:
    held = (Trait.model_validate(one.part) for one in aside.parts if one.field == "traits")
    return next(held, None)


def recast(trait: Trait, role: Role, others: Hero) -> Trait:
    if role == "flaw":
        return trait.replace(kind="regular").with_values(0, trait.negative or -trait.positive or -1)
    if not trait.positive:
        trait = trait.with_values(-trait.negative, 0)
    if role == "trait":
        return trait.replace(kind="regular")
    free = 0 if others.archetype else FREE_ARCHETYPE_POINTS
    return trait.replace(kind="archetype", positive=max(trait.positive, free))


def fitted(trait: Trait, others: Hero) -> Trait:
    """The trait, giving way to those that are the archetypes and the attack bonus already."""
    trait = trait.replace(attack=trait.attack and not any(one.attack for one in others.traits))
    if not trait.is_archetype:
        return trait
    if others.archetype and others.second_archetype:
        raise Refusal("This hero has both archetypes already. Make one of them a trait first.")
    return trait.replace(kind="second_archetype" if others.archetype else "archetype")
