"""The shared sheet as one HTML file, which runs nothing and asks for nothing."""

import base64
import re
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from traitsheet.characters import rows
from traitsheet.characters.models import Character
from traitsheet.files import page_data, page_styles
from traitsheet.files.page_reports import latest_reports
from traitsheet.journal.growth import Growth
from traitsheet.lib import markdown
from traitsheet.portraits import pictures
from traitsheet.portraits.storage import portrait_bytes
from traitsheet.sharing.public import public_hero

MOST_BYTES = 250_000
# For the tags around the portrait and the fonts, and the fonts' notice.
_SPARE_BYTES = 1_500
_SECONDS_TO_FORMAT = 5
# These would lead nowhere from a file: links to the rules, and a player's own within the site.
_RULES_LINK = re.compile(r'<a class="hint rule".*?</a>')
_LINK_WITHIN_SITE = re.compile(r'<a href="(?!https?:|mailto:)[^"]*"', re.IGNORECASE)


def one_page(
    character: Character,
    *,
    growth: bool | None = None,
    reports: bool | None = None,
    mechanics: bool | None = None,
) -> bytes:
    """A choice that is not made follows what the owner has ticked for the share link."""

    def wanted(choice: bool | None, extra: str) -> bool:
        return extra in character.share_extras if choice is None else choice

    whole = rows.load(character)
    hero = public_hero(whole)
    context: dict[str, Any] = {
        "hero": hero,
        "carried": page_data.carried(hero),
        "saved": timezone.now(),
        "styles": page_styles.styles(),
        "growth": Growth(character, whole) if wanted(growth, "growth") and hero.in_play else None,
        "mechanics": wanted(mechanics, "log"),
        "reports": None,
        "portrait": "",
        "fonts": "",
    }
    room = MOST_BYTES - _SPARE_BYTES - len(_drawn(context))
    # Import gives this portrait back, so it has the first claim on the room.
    if portrait := portrait_bytes(character):
        encoded = base64.b64encode(pictures.within(portrait, room * 3 // 4)).decode()
        context["portrait"] = f"data:image/jpeg;base64,{encoded}"
        room -= len(encoded)
    if len(page_styles.fonts()) <= room:
        context["fonts"] = page_styles.fonts()
    if wanted(reports, "journal"):
        markdown.allow_this_request(_SECONDS_TO_FORMAT)
        context["reports"] = latest_reports(character, context["mechanics"])
    return _drawn(context)


def _drawn(context: dict[str, Any]) -> bytes:
    page = _RULES_LINK.sub("", render_to_string("files/page.html", context))
    return _LINK_WITHIN_SITE.sub("<a", page).encode()
