"""Where the journal names a person or a thread."""

import html
import re
from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from django.db.models import Q
from markupsafe import Markup, escape

from traitsheet.characters import history
from traitsheet.characters.models import Character, Entry, Standing
from traitsheet.journal.roster import Roster, roster_of
from traitsheet.lib.paging import ROWS_AT_ONCE

_TAG = re.compile(r'(<(?:[^>"]|"[^"]*")*>)')
_NOT_LINKED_WITHIN = re.compile(r"<(/?)(?:a|code)\b")
_LINK = Markup(
    '<a class="mention" href="#" hx-get="?dialog=roster_item&amp;item={}"'
    ' hx-target="#dialog-body">{}</a>'
)
_MOST_SHOWN = 20
# A link is many times the size of a short name.
_MOST_LINKS = 200
_MOST_CHARACTERS_READ = 2_000_000
_CONTEXT = 70


class Mention(NamedTuple):
    entry: Entry
    before: str
    name: str
    after: str


def with_mentions(cleaned: Markup, roster: Roster) -> Markup:
    """The HTML of an entry, with a link on each name."""
    if not roster.listed:
        return cleaned
    pieces, depth, room = _TAG.split(cleaned), 0, _MOST_LINKS
    for at, piece in enumerate(pieces):
        if at % 2 and (tag := _NOT_LINKED_WITHIN.match(piece)):
            depth += -1 if tag[1] else 1
        elif not at % 2 and not depth and room:
            text = html.unescape(piece)
            found = list(islice(roster.names.found_in(text), room))
            pieces[at], room = "".join(_linked(text, found)), room - len(found)
    return Markup("".join(pieces))


def _linked(text: str, found: list[tuple[int, int, int]]) -> Iterator[Markup]:
    done = 0
    for start, end, who in found:
        yield escape(text[done:start]) + _LINK.format(who, text[start:end])
        done = end
    yield escape(text[done:])


def mentions_of(character: Character, item_id: int) -> list[Mention]:
    """The latest, one for each entry."""
    roster = roster_of(character.id, character.roster_tag)
    searches = [Q(*map(_holds, words[:10])) for words in roster.names.words_for(item_id)]
    if not searches:
        return []
    lines = history.lines(character).exclude(standing=Standing.UNDONE)
    likely = lines.exclude(history.RECORDS_OF_UNDO).filter(reduce(or_, searches))
    mentions, read = [], 0
    for entry in likely.iterator(ROWS_AT_ONCE):
        if mention := _mention(entry, roster, item_id):
            mentions.append(mention)
        read += history.entry_size(entry)
        if len(mentions) == _MOST_SHOWN or read > _MOST_CHARACTERS_READ:
            break
    return mentions


def _holds(word: str) -> Q:
    """Passes over "flash" for "ash". An x may be a folded ×, so it can stand beside a word."""
    holds = Q(search_words__contains=word)
    if word.isascii() and word.isalpha():
        holds &= Q(search_words__regex=f"(^|[^a-wyz]){word}([^a-wyz]|$)")
    return holds


def _mention(entry: Entry, roster: Roster, item_id: int) -> Mention | None:
    outcomes = (roll.get("outcome", "") for roll in entry.rolls)
    text = entry.text or " · ".join(filter(None, (entry.summary, *outcomes, entry.detail)))
    for start, end, who in roster.names.found_in(text):
        if who == item_id:
            before, after = text[:start], text[end:]
            if len(before) > _CONTEXT:
                before = "…" + before[-_CONTEXT:].split(" ", 1)[-1]
            if len(after) > _CONTEXT:
                after = after[:_CONTEXT].rsplit(" ", 1)[0] + "…"
            return Mention(entry, before, text[start:end], after)
    return None
