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
from traitsheet.characters.roster import Roster, roster_of

_TAG = re.compile(r'(<(?:[^>"]|"[^"]*")*>)')
_NOT_LINKED_WITHIN = re.compile(r"<(/?)(?:a|code)\b")
_LINK = Markup(
    '<a class="mention" href="#" hx-get="?dialog=roster_item&amp;item={}"'
    ' hx-target="#dialog-body">{}</a>'
)
_MOST_SHOWN = 20
_MOST_READ = 200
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
    pieces, depth = _TAG.split(cleaned), 0
    for at, piece in enumerate(pieces):
        if at % 2 and (tag := _NOT_LINKED_WITHIN.match(piece)):
            depth += -1 if tag[1] else 1
        elif not at % 2 and not depth:
            pieces[at] = "".join(_linked(html.unescape(piece), roster))
    return Markup("".join(pieces))


def _linked(text: str, roster: Roster) -> Iterator[Markup]:
    done = 0
    for start, end, who in roster.named_in(text):
        yield escape(text[done:start]) + _LINK.format(who.id, text[start:end])
        done = end
    yield escape(text[done:])


def mentions_of(character: Character, item_id: int) -> list[Mention]:
    """The latest, one for each entry."""
    roster = roster_of(character.id, character.roster_tag)
    searches = [
        Q(*(Q(search_words__contains=word) for word in words[:10]))
        for words in roster.words_for(item_id)
    ]
    if not searches:
        return []
    lines = history.lines(character).exclude(standing=Standing.UNDONE)
    likely = lines.exclude(history.RECORDS_OF_UNDO).filter(reduce(or_, searches))[:_MOST_READ]
    found = (_mention(entry, roster, item_id) for entry in likely)
    return list(islice(filter(None, found), _MOST_SHOWN))


def _mention(entry: Entry, roster: Roster, item_id: int) -> Mention | None:
    outcomes = (roll.get("outcome", "") for roll in entry.rolls)
    text = entry.text or " · ".join(filter(None, (entry.summary, *outcomes, entry.detail)))
    for start, end, who in roster.named_in(text):
        if who.id == item_id:
            before, after = text[:start], text[end:]
            if len(before) > _CONTEXT:
                before = "…" + before[-_CONTEXT:].split(" ", 1)[-1]
            if len(after) > _CONTEXT:
                after = after[:_CONTEXT].rsplit(" ", 1)[0] + "…"
            return Mention(entry, before, text[start:end], after)
    return None
