"""The picture that a chat app shows beside a share link."""

import re
from functools import cache
from io import BytesIO
from pathlib import Path

from django.conf import settings
from PIL import Image, ImageDraw, ImageFont, ImageOps

from rules.base.values import number, signed
from rules.hero import Hero
from rules.sheet.derived import armour_class, attack_bonus, maximum_hp

SIZE = (1200, 630)
_PAPER, _INK, _SOFT, _SCARLET, _GREEN = "#f7f2e8", "#26201b", "#6b6055", "#a3261c", "#1f6150"
_MARGIN = 70
_PORTRAIT = 240
_TRAITS_SHOWN = 4
# The fonts are Latin only. A line that they cannot draw is left to the card's text.
_DRAWABLE = re.compile(r"[ -~\xa0-\xffŒœ‐-‧−]*")


def numbers(hero: Hero) -> str:
    stage = f"Level {hero.level}" if hero.in_play else "Draft"
    ac, attack = number(armour_class(hero).total), signed(attack_bonus(hero).value)
    return f"{stage} · {maximum_hp(hero).total} HP · AC {ac} · attack {attack}"


@cache
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(Path(settings.STATICFILES_DIRS[0]) / f"fonts/{face}.woff2", size)


def _fitted(text: str, font: ImageFont.FreeTypeFont, width: int) -> str:
    if not _DRAWABLE.fullmatch(text):
        return ""
    while font.getlength(text) > width:
        text = text[:-2].rstrip() + "…"
    return text


def draw(hero: Hero, portrait: bytes | None) -> bytes:
    card = Image.new("RGB", SIZE, _PAPER)
    pen = ImageDraw.Draw(card)
    title, brand = (_font("alegreya-latin-700-normal", size) for size in (84, 36))
    plain, bold = (_font(f"alegreya-sans-latin-{weight}-normal", 44) for weight in (400, 700))
    right = SIZE[0] - _MARGIN
    width = right - _MARGIN - (_PORTRAIT + 30 if portrait else 0)
    pen.rectangle((0, 0, SIZE[0], 14), _SCARLET)
    pen.text((_MARGIN, 50), _fitted(hero.title, title, width) or "A hero", _INK, title)
    pen.text((_MARGIN, 170), numbers(hero), _SOFT, plain)
    pen.line((_MARGIN, 245, _MARGIN + width, 245), _INK, 4)
    traits = [t for t in (*hero.archetypes, *hero.regular_traits) if _DRAWABLE.fullmatch(t.name)]
    for row, trait in enumerate(traits[:_TRAITS_SHOWN]):
        top, name = 268 + 66 * row, trait.name[:1].upper() + trait.name[1:]
        pen.text((_MARGIN, top), trait.score, _GREEN if trait.positive else _SCARLET, bold)
        pen.text((_MARGIN + 130, top), _fitted(name, plain, right - _MARGIN - 130), _INK, plain)
    pen.text((right, 590), "Traitsheet", _SCARLET, brand, anchor="rs")
    if portrait:
        face = ImageOps.fit(Image.open(BytesIO(portrait)), (_PORTRAIT, _PORTRAIT))
        disc = Image.new("L", (4 * _PORTRAIT, 4 * _PORTRAIT))
        ImageDraw.Draw(disc).ellipse((0, 0, *disc.size), 255)
        card.paste(face, (right - _PORTRAIT, 34), disc.reduce(4))
    card.save(file := BytesIO(), "JPEG", quality=88, subsampling=0)
    return file.getvalue()
