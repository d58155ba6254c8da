"""What every template can use."""

import secrets
import zlib
from collections.abc import Iterable, MutableMapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup, escape

from rules.actions import Action
from rules.base.direction import without_loose_direction
from rules.base.values import counted, number, signed
from traitsheet.accounts.returning import onward, url_and_back
from traitsheet.accounts.visitors import needs_account
from traitsheet.characters.changes.base import RecordRoll
from traitsheet.files.as_text import hero_as_text, report_as_text
from traitsheet.files.exporting import higher_limit_for_hero
from traitsheet.journal.mentions import with_mentions
from traitsheet.journal.roster import roster_of
from traitsheet.lib import template_rules
from traitsheet.lib.markdown import as_html, as_words
from traitsheet.lib.release import release
from traitsheet.live.render_cache import include_cached, is_same_object, never_cached
from traitsheet.portraits import pictures
from traitsheet.sheet.registry import CHANGES
from traitsheet.sheet.roll_figures import roll_figures


@lru_cache(maxsize=4096)
def _url(name: str, *arguments: str | int) -> str:
    return reverse(name, args=arguments)


@lru_cache(maxsize=4096, typed=True)
def _do(verb: str, **values: object) -> Markup:
    """The attribute that makes a button, form or field send an action through the outbox."""
    given = {name: value for name, value in values.items() if value is not None}
    query = urlencode(given, doseq=True)
    return Markup('data-do="{}"').format(f"{verb}?{query}" if query else verb)


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _in_textarea(text: str) -> Markup:
    """HTML drops a text area's first line end."""
    return escape(f"\n{text}" if text.startswith("\n") else text)


def _captioned(options: Iterable[str | int]) -> list[tuple[object, str]]:
    """Each option beside the words for it, for a row of radio buttons."""
    return [
        (option, number(option))
        if isinstance(option, int)
        else (option, _sentence(option.replace("_", " ")))
        for option in options
    ]


def _initials(name: str) -> str:
    firsts = [next(filter(str.isalnum, word), "") for word in name.split()]
    letters = [letter for letter in firsts if letter]
    # Capitals pass over the small words of a name such as "Odo of the Marsh".
    capitals = [letter for letter in letters if letter.isupper()]
    return "".join((capitals if len(capitals) > 1 else letters)[:2]).upper() or "?"


def _tint(name: str) -> int:
    """One of the avatars' colours, and always the same one for a name."""
    return zlib.crc32(name.encode()) % 8


def _self_contained(value: object) -> object:
    """No text may turn the rest of its line round. `Markup`, as from `|e`, is left as it is."""
    return without_loose_direction(value) if type(value) is str else value


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own chain of maps is flattened again for each drawing and each import.
        return {**self.globals, **(d or {})}


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = _Environment(finalize=_self_contained, **options)
    if not env.auto_reload:
        # Jinja's own cache takes a lock and builds a key, for each panel, include and import.
        env.get_template = lru_cache(maxsize=1024)(env.get_template)  # type: ignore[method-assign]
    env.globals.update(
        game=template_rules,
        pictures=pictures,
        settings=settings,
        release=release(),
        higher_limit_for_hero=never_cached(higher_limit_for_hero),
        needs_account=needs_account,
        onward=onward,
        url_and_back=url_and_back,
        report_as_text=never_cached(report_as_text),
        hero_as_text=never_cached(hero_as_text),
        static=lru_cache(static),
        url=_url,
        do=_do,
        roster_of=roster_of,
        roll_figures=roll_figures,
        include_cached=include_cached,
        verbs_outside_undo=" ".join(
            v for v, kind in CHANGES.items() if not issubclass(kind, Action | RecordRoll)
        ),
        one_shot_key=never_cached(lambda: secrets.token_hex(16)),
    )
    env.filters.update(
        signed=signed,
        number=number,
        counted=counted,
        sentence=_sentence,
        in_textarea=_in_textarea,
        initials=_initials,
        tint=_tint,
        captioned=_captioned,
        markdown=as_html,
        as_words=as_words,
        with_mentions=with_mentions,
        random=never_cached(env.filters["random"]),
    )
    env.tests.update(sameas=is_same_object)
    return env
