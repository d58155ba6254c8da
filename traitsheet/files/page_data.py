"""The hero that a page in one file carries. Every release must read every earlier version.

It is Base64 in attributes, so no text can break out, and saving the page again does not alter it.
"""

import base64
import binascii
import codecs
import re
from typing import Any

from pydantic_core import to_json

from rules.hero import Hero
from rules.refusals import Refusal
from traitsheet.files import format
from traitsheet.files.parsing import parsed

VERSION = 1

# A player's text cannot match these: in a page, its `<` or its quotes are always escaped.
_HERO = re.compile(rb'<meta\s[^<>]*?data-traitsheet-hero="(\d{1,9}):([^"<>]*)"')
_PORTRAIT = re.compile(rb'<img\s[^<>]*?src="data:image/jpeg;base64,([^"<>]*)"')
_NOT_OURS = (
    "This web page holds no Traitsheet hero. Choose one that Share gave as “A page in one file”."
)
_DAMAGED = "The page is cut off or damaged. Download or copy it again."


def carried(hero: Hero) -> str:
    """The value of `data-traitsheet-hero`."""
    file = {"format": format.FORMAT, "version": format.VERSION, "hero": hero, "history": []}
    return f"{VERSION}:{base64.b64encode(to_json(file)).decode()}"


def is_page(content: bytes) -> bool:
    return content.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"<")


def hero_file_in(page: bytes) -> Any:
    """The plain data of a hero file, still to be checked, with the portrait that the page shows."""
    if not (found := _HERO.search(page)):
        raise Refusal(_DAMAGED if b"data-traitsheet-hero" in page else _NOT_OURS)
    if (version := int(found[1])) > VERSION:
        raise Refusal(
            f"This page comes from a newer Traitsheet. It is version {version}, and this server "
            f"reads up to version {VERSION}. Update Traitsheet, then import it again."
        )
    try:
        data = parsed(base64.b64decode(found[2]))
    except (binascii.Error, Refusal) as error:
        raise Refusal(_DAMAGED) from error
    # Without its end, a page may have lost its portrait.
    if not isinstance(data, dict) or b"</html>" not in page:
        raise Refusal(_DAMAGED)
    portrait = _PORTRAIT.search(page)
    return data | {"portrait": portrait and b"".join(portrait[1].split()).decode("latin-1")}
