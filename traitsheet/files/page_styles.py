"""The site's styles and fonts, as text for a page in one file."""

import base64
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from markupsafe import Markup

# Those that the shared sheet, growth and reports use, in the order of `main.css`.
_OF_THE_SITE = (
    *("base", "controls", "hero", "play", "dice", "gear", "growth", "journal", "portrait"),
    *("road", "spells", "story", "vitals", "paper"),
)
_FONT_FACE = re.compile(r"@font-face \{.*?\}")
_FONT_ADDRESS = re.compile(r"/static/(fonts/[\w.-]+)")
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def _static(name: str) -> Path:
    return Path(settings.STATICFILES_DIRS[0]) / name


@cache
def _source() -> str:
    names = (*(f"css/site/{name}.css" for name in _OF_THE_SITE), "css/one-file.css")
    text = " ".join(_static(name).read_text("utf-8") for name in names)
    return " ".join(_COMMENT.sub("", text).split())


@cache
def styles() -> Markup:
    return Markup(_FONT_FACE.sub("", _source()))


@cache
def fonts() -> Markup:
    """The Latin faces. The reader's own fonts draw any other letters."""
    faces = " ".join(_FONT_FACE.findall(_source())).replace("display: optional", "display: swap")
    return Markup(_FONT_ADDRESS.sub(_inline_font, faces))


def _inline_font(address: re.Match[str]) -> str:
    return f"data:font/woff2;base64,{base64.b64encode(_static(address[1]).read_bytes()).decode()}"
