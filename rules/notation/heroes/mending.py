"""Reading one line of a pasted hero again, as what the player says it is."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.hero import Hero
from rules.notation.heroes.adding import Taken, Verdict, choice_of, take, trait_meaning
from rules.notation.heroes.assembly import Assembly, without
from rules.notation.heroes.reader import as_a_note, as_taken
from rules.notation.heroes.reading import Choice, Gains, ReadLine
from rules.notation.lines.traits import trait_from
from rules.notation.phrases.phrase import take_apart
from rules.notation.phrases.quoting import seal
from rules.notation.phrases.scores import Unreadable
from rules.parts.traits import FREE_ARCHETYPE_POINTS, Trait


def reread(hero: Hero, line: ReadLine, choice: Choice) -> tuple[Hero, ReadLine]:
    """The draft with what the line gave exchanged for the choice. Raises `Refusal`."""
    if not line.words:
        raise Unreadable("This line cannot be read again. Change it in the builder.")
    assembly, words = Assembly(without(hero, line.gains)), seal(line.words)
    held = _held_trait(hero, line)
    if choice == "note":
        line = as_a_note(line)
    elif choice in {"ability", "gear"}:
        line = as_taken(line, take(assembly, Verdict(choice, words, note=seal(line.note))))
    else:
        trait = _recast(held or _trait_in(line, choice), choice, assembly.parts)
        if held:
            # It keeps its place, and whatever the player has changed since.
            return hero.put(trait), _as_trait(line, trait, line.gains)
        line = _as_trait(line, trait, assembly.add(trait))
    return assembly.hero(), line


def _held_trait(hero: Hero, line: ReadLine) -> Trait | None:
    return next((trait for trait in hero.traits if trait.id in line.gains.parts), None)


def lines_as_they_stand(hero: Hero, stored: Iterable[Mapping[str, Any]]) -> list[ReadLine]:
    """The lines after what the player has done in the builder since they were read."""
    return [_as_it_stands(hero, ReadLine.model_validate(line)) for line in stored]


def _as_it_stands(hero: Hero, line: ReadLine) -> ReadLine:
    if trait := _held_trait(hero, line):
        meaning = trait_meaning(trait)
        remark = line.remark if meaning == line.meaning else ""
        return line.replace(meaning=meaning, read_as=choice_of(trait), remark=remark)
    parts = (*hero.abilities, *hero.conditions, *hero.items, *hero.pools)
    parts += (*hero.powers, *hero.specialties)
    if line.gains.parts and all(part.id not in line.gains.parts for part in parts):
        return line.replace(meaning="since removed", read_as=None, remark="")
    return line


def _as_trait(line: ReadLine, trait: Trait, gains: Gains) -> ReadLine:
    return as_taken(line, Taken(trait_meaning(trait), (), choice_of(trait), gains))


def _trait_in(line: ReadLine, choice: Choice) -> Trait:
    phrase = take_apart(seal(line.words.rstrip(": ")))
    phrase = phrase._replace(note="; ".join(filter(None, (phrase.note, line.note))))
    return trait_from(phrase, "archetype" if choice == "archetype" else "regular").trait


def _recast(trait: Trait, choice: Choice, others: Hero) -> Trait:
    attack = trait.attack and not any(other.attack for other in others.traits)
    trait = trait.replace(attack=attack)
    if choice == "flaw":
        return trait.replace(kind="regular").with_values(0, trait.negative or -trait.positive)
    if not trait.positive:
        trait = trait.with_values(-trait.negative, 0)
    if choice == "trait":
        return trait.replace(kind="regular")
    if others.archetype and others.second_archetype:
        raise Unreadable("This hero has both archetypes already. Make one of them a trait first.")
    if others.archetype is None:
        return trait.replace(kind="archetype", positive=max(trait.positive, FREE_ARCHETYPE_POINTS))
    return trait.replace(kind="second_archetype")
