"""The lines of a pasted draft, after what the player has done in the builder since."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from rules.base.values import MINUS, number
from rules.building.marks import SetMarks, figure, marks_giving
from rules.building.review.lines import ROLES, Line, Role, fact_of, parts_of, role_of
from rules.hero import Hero
from rules.notation.heroes.adding import choice_of, trait_meaning
from rules.parts.traits import Stat, Trait

_FIGURES: dict[str, Stat] = {"arrival.max_hp": "hp", "ac": "ac"}
# How the reader's remark on a figure begins. It comes after any other.
_DIFFERENCE = "The text says"


class Row(NamedTuple):
    """`place` is in the stored lines. With no `role`, what the line gave is gone."""

    place: int
    line: Line
    role: Role | None
    offers: tuple[SetMarks, ...] = ()

    @property
    def is_doubted(self) -> bool:
        return self.line.doubted or bool(self.line.remark)

    @property
    def is_passed_over(self) -> bool:
        return self.role == "other" and not self.line.gains.model_dump(exclude_defaults=True)

    @property
    def explanation(self) -> str:
        """The meaning and the remark. A meaning that only repeats the line is left out."""
        meaning, remark = self.line.meaning, self.line.remark
        if self.role == "flaw":
            meaning = meaning.replace("trait", "flaw", 1)
        words = _words(meaning.removeprefix(f"{self.role} "))
        repeats = words in (_words(self.line.text), _words(self.line.words))
        return remark if repeats else ". ".join(filter(None, (meaning, remark)))

    @property
    def roles(self) -> tuple[Role, ...]:
        """Those to choose from."""
        had = {self.role, *(role_of(aside.line) for aside in self.line.set_aside)}
        return tuple(role for role in ROLES if role != "other" or role in had)


def _words(text: str) -> list[str]:
    return sorted(text.lower().replace(MINUS, "-").replace(":", "").split())


def review_rows(hero: Hero, stored: Iterable[Mapping[str, Any]]) -> list[Row]:
    """In the order of the text."""
    lines = [Line.model_validate(line) for line in stored]
    in_play = any("in_play" in line.gains.facts for line in lines) and bool(hero.arrival)
    rows = [row_of(hero, place, line) for place, line in enumerate(lines)]
    compared: set[str] = set()
    for place, row in enumerate(rows):
        for path in (_FIGURES.keys() - compared) & set(row.line.gains.facts):
            compared.add(path)
            # A sheet that says it is in play has had its HP fixed level by level.
            if not (in_play and _FIGURES[path] == "hp"):
                rows[place] = _compared(hero, row, path)
    return sorted(rows, key=lambda row: row.line.number)


def row_of(hero: Hero, place: int, line: Line) -> Row:
    line = line.replace(doubted=line.doubted or bool(line.remark))
    parts = parts_of(hero, line)
    if line.gains.parts and not parts:
        return Row(place, line.replace(meaning="since removed", remark=""), None)
    if role_of(line) == "name" and fact_of(line)[1].get("name", hero.name) != hero.name:
        return Row(place, line.replace(meaning="no longer the name", remark=""), None)
    trait = next((part for part in parts if isinstance(part, Trait)), None)
    if trait and (meaning := trait_meaning(trait)) not in line.meaning:
        line = line.replace(meaning=meaning, remark="")
    if trait:
        line = line.replace(read_as=choice_of(trait))
    if _FIGURES.keys() & line.gains.facts:
        line = line.replace(remark=line.remark.partition(_DIFFERENCE)[0].strip())
    return Row(place, line, role_of(line))


def _compared(hero: Hero, row: Row, path: str) -> Row:
    stat, said = _FIGURES[path], fact_of(row.line)[1].get(path)
    if said is None or row.line.settled or (ours := figure(hero, stat)) == said:
        return row
    offers = tuple(marks_giving(hero, stat, said))
    theirs = f"{said} HP" if stat == "hp" else f"AC {number(said)}"
    remark = (
        f"{_DIFFERENCE} {theirs}; the traits{' and gear' * (stat == 'ac')} give {number(ours)}."
    )
    remark += " The stated HP is kept." * (stat == "hp" and bool(hero.arrival))
    remark += "" if offers else f" No choice of traits gives {theirs}."
    line = row.line.replace(remark=f"{row.line.remark} {remark}".strip())
    return row._replace(line=line, offers=offers)
