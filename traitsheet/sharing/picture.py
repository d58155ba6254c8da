"""What the browser needs to draw an outline as a picture."""

import json
from typing import NamedTuple

from django.utils.text import slugify

from rules.base.direction import without_loose_direction
from rules.hero import Hero
from traitsheet.journal.growth import Growth
from traitsheet.sharing.grown import gained_levels, grown
from traitsheet.sharing.outline import Outline, Row, outline

# Even at four bytes a letter, a file's name stays within 255 bytes.
_NAME_LETTERS = 50


class Picture(NamedTuple):
    """`words` is JSON for `static/js/picture.js`, and `alternative` says the same in a text."""

    words: str
    alternative: str
    file_name: str


def sheet_picture(hero: Hero) -> Picture:
    return _picture(outline(hero))


def level_picture(growth: Growth, level: int) -> Picture | None:
    """An earlier level is drawn from its record, which the story has not changed since."""
    hero = growth.hero
    if level not in gained_levels(hero):
        return None
    if level < hero.level:
        records = (moment.hero for moment in growth.levels if moment.hero.level == level)
        hero = next(records, hero).replace(name=hero.name)
    return _picture(grown(hero, level), f"-level-{level}")


def _picture(said: Outline, suffix: str = "") -> Picture:
    words = {
        "title": without_loose_direction(said.title),
        "stage": said.stage,
        "about": without_loose_direction(said.about),
        "vitals": [_fields(row) for row in said.vitals],
        "sections": [
            {"heading": without_loose_direction(heading), "rows": [_fields(row) for row in rows]}
            for heading, rows in said.sections
        ],
    }
    sentences = [f"Picture of {said.title}", said.stage, _listed(said.vitals)]
    sentences += [f"{heading}: {_listed(rows)}" for heading, rows in said.sections]
    name = slugify(said.title, allow_unicode=True)[:_NAME_LETTERS] or "hero"
    return Picture(json.dumps(words), ". ".join(sentences), f"{name}{suffix}.png")


def _fields(row: Row) -> dict[str, str]:
    return {name: without_loose_direction(text) for name, text in row._asdict().items()}


def _listed(rows: tuple[Row, ...]) -> str:
    return "; ".join(row.words for row in rows)
