"""The picture that a chat app shows beside a share link."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

from rules.base.values import number, signed
from rules.hero import Hero
from rules.sheet.derived import armour_class, attack_bonus, maximum_hp
from traitsheet.sharing.lettering import Face

SIZE = (1200, 630)
_PAPER, _INK, _SOFT, _SCARLET, _GREEN = "#f7f2e8", "#26201b", "#6b6055", "#a3261c", "#1f6150"
_MARGIN = 70
_PORTRAIT = 240
_TRAITS_SHOWN = 4
_TITLE, _BRAND = Face("alegreya", 700, 84), Face("alegreya", 700, 36)
_LONG_TITLE = _TITLE._replace(size=62)
_PLAIN, _BOLD = Face("alegreya-sans", 400, 44), Face("alegreya-sans", 700, 44)


def numbers(hero: Hero) -> str:
    stage = f"Level {hero.level}" if hero.in_play else "Draft"
    ac, attack = number(armour_class(hero).total), signed(attack_bonus(hero).value)
    return f"{stage} · {maximum_hp(hero).total} HP · AC {ac} · attack {attack}"


def _fitted(text: str, face: Face, width: int) -> str:
    """The fonts are Latin only. A line that they cannot draw is left to the card's text."""
    if not face.can_draw(text):
        return ""
    while face.width(text) > width:
        text = text[:-2].rstrip() + "…"
    return text


def draw(hero: Hero, portrait: bytes | None) -> bytes:
    card = Image.new("RGB", SIZE, _PAPER)
    pen = ImageDraw.Draw(card)
    right = SIZE[0] - _MARGIN
    width = right - _MARGIN - (_PORTRAIT + 30 if portrait else 0)
    pen.rectangle((0, 0, SIZE[0], 14), _SCARLET)
    title = _TITLE if _TITLE.width(hero.title) <= width else _LONG_TITLE
    top = 50 + _TITLE.size - title.size
    title.draw(pen, _MARGIN, top, _fitted(hero.title, title, width) or "A hero", _INK)
    _PLAIN.draw(pen, _MARGIN, 170, numbers(hero), _SOFT)
    pen.line((_MARGIN, 245, _MARGIN + width, 245), _INK, 4)
    traits = [t for t in (*hero.archetypes, *hero.regular_traits) if _PLAIN.can_draw(t.name)]
    for row, trait in enumerate(traits[:_TRAITS_SHOWN]):
        top, name = 268 + 66 * row, hero.short_name(trait)
        name = _fitted(name[:1].upper() + name[1:], _PLAIN, right - _MARGIN - 130)
        _BOLD.draw(pen, _MARGIN, top, trait.score, _GREEN if trait.positive else _SCARLET)
        _PLAIN.draw(pen, _MARGIN + 130, top, name, _INK)
    _BRAND.draw(pen, right - _BRAND.width("Traitsheet"), 553, "Traitsheet", _SCARLET)
    if portrait:
        face = ImageOps.fit(Image.open(BytesIO(portrait)), (_PORTRAIT, _PORTRAIT))
        disc = Image.new("L", (4 * _PORTRAIT, 4 * _PORTRAIT))
        ImageDraw.Draw(disc).ellipse((0, 0, *disc.size), 255)
        card.paste(face, (right - _PORTRAIT, 34), disc.reduce(4))
    card.save(file := BytesIO(), "JPEG", quality=88, subsampling=0)
    return file.getvalue()
