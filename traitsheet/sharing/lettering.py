"""Draws a line in a face whose letters are spread over several files, as a browser does."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from PIL import ImageDraw, ImageFont

_SUBSETS = ("latin", "vietnamese", "latin-ext")
_IN_NO_FONT = "\uffff"
_PROBE_SIZE = 24


class Face(NamedTuple):
    family: str
    weight: int
    size: int

    def can_draw(self, text: str) -> bool:
        return all(_subset_with(self.family, self.weight, letter) for letter in _composed(text))

    def width(self, text: str) -> float:
        return sum(font.getlength(run) for font, run in self._runs(text))

    def draw(self, pen: ImageDraw.ImageDraw, left: float, top: int, text: str, colour: str) -> None:
        for font, run in self._runs(text):
            pen.text((left, top), run, colour, font)
            left += font.getlength(run)

    def _runs(self, text: str) -> Iterator[tuple[ImageFont.FreeTypeFont, str]]:
        family, weight, size = self
        for subset, run in groupby(_composed(text), lambda one: _subset_with(family, weight, one)):
            yield _font(family, subset or _SUBSETS[0], weight, size), "".join(run)


def _composed(text: str) -> str:
    """A Mac may send a letter and its accent apart."""
    return unicodedata.normalize("NFC", text)


@cache
def _font(
    family: str, subset: str, weight: int, size: int, layout: ImageFont.Layout | None = None
) -> ImageFont.FreeTypeFont:
    file = Path(settings.STATICFILES_DIRS[0]) / f"fonts/{family}-{subset}-{weight}-normal.woff2"
    return ImageFont.truetype(file, size, layout_engine=layout)


@lru_cache(maxsize=2048)
def _subset_with(family: str, weight: int, letter: str) -> str | None:
    """Pillow cannot list a font's letters, but it draws every missing one as the same box."""
    if letter.isspace():  # In some fonts that box is blank.
        return _SUBSETS[0]
    for subset in _SUBSETS:
        font = _font(family, subset, weight, _PROBE_SIZE, ImageFont.Layout.BASIC)
        if bytes(font.getmask(letter)) != bytes(font.getmask(_IN_NO_FONT)):
            return subset
    return None
