"""What fills in the forms for a companion."""

from functools import cache

from rules.base.values import number
from rules.fights.bestiary import BESTIARY
from rules.fights.stat_lines import read_foes
from rules.fights.stat_reading import Figure, FoeReading
from rules.parts.foes import FoeKind
from rules.refusals import Refusal


@cache
def one_of_each() -> tuple[str, ...]:
    """The ready-made foes, each as the stat line of just one."""
    return tuple(str(band._replace(size=1)) for line in BESTIARY for band in read_foes(line))


def figures_in(text: str) -> str:
    """The figures of a text's first stat line, with none of its words. Empty if it has none."""
    try:
        return read_foes(text)[0].kind.figures
    except Refusal:
        return ""


def reading_of(kind: FoeKind) -> FoeReading:
    """The small form, filled in to change a kind."""
    texts = (kind.name, 1, kind.hd, number(kind.ac), kind.to_hit, kind.damage, kind.morale or "")
    name, count, hd, ac, bonus, attacks, morale = (Figure(str(text)) for text in texts)
    return FoeReading(name, count, hd, ac, bonus, attacks, morale)
