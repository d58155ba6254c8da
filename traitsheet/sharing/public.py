"""What a share link shows."""

import re
from collections.abc import Iterable, Iterator

from django.db.models import Q
from django.urls import reverse

from rules.events import Event, ReasonGiven, Recapped, StoryChanged, as_stored, of_kind, read_events
from rules.hero import Hero
from traitsheet.characters.history import Line
from traitsheet.characters.models import Character, Entry

# What the owner can add to the sheet that a link shows.
EXTRAS = ("log", "journal", "growth")
# A pick names a person or a thread, so not even a link that shows the journal has it.
OWNERS_ALONE = Q(verb="pick_at_random")
# Release 1.0 stored no events, so only its wording shows where the purse's "For what" begins.
_COIN_BEFORE_REASON = re.compile(r"(?:Undid: |Redid: )?(?:Gained|Spent) [\d,]+ coin(?=: )")

# A field that is added to the hero stays private until it is listed here.
_PUBLIC = (
    "name",
    "description",
    "rules",
    "fray",
    "own_fray_die",
    "own_fray_reach",
    "traits",
    "two_weapon_rank",
    "abilities",
    "conditions",
    "arrival",
    "levels",
    "hp",
    "hp_correction",
    "xp",
    "bank",
    "coin",
    "pools",
    "powers",
    "specialties",
    "companions",
    "clock",
    "load",
    "food",
    "ending",
    "next_id",
)


def public_hero(hero: Hero) -> Hero:
    items = tuple(item.replace(description="") for item in hero.items)
    # A copy needs the purchases to go back a level. Their reasons may quote the journal.
    purchases = tuple(purchase.replace(reason="") for purchase in hero.purchases)
    listed = {field: getattr(hero, field) for field in _PUBLIC}
    return Hero().replace(items=items, purchases=purchases, **listed)


def public_summary(entry: Entry | Line) -> str:
    if given := of_kind(ReasonGiven, entry.events):
        return given[0].public_summary
    coin = not entry.events and entry.topic != "story" and _COIN_BEFORE_REASON.match(entry.summary)
    return coin[0] if coin else entry.summary


def public_detail(entry: Entry | Line) -> str:
    """Growth gives its reasons in the detail, and those may quote the journal."""
    return "" if entry.topic == "growth" else entry.detail


def _public_events(events: Iterable[Event]) -> Iterator[Event]:
    for event in events:
        if isinstance(event, Recapped):
            # Built anew, so that a field which is added to it stays private.
            changes = tuple(change.replace(reason="") for change in event.changes)
            yield Recapped(
                scenes=event.scenes,
                fights=event.fights,
                changes=changes,
                deeds=event.deeds,
                ending=event.ending,
            )
        elif isinstance(event, StoryChanged):
            yield event.replace(reason="")
        else:
            yield event


def public_lines(lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(
        line.replace(
            summary=public_summary(line),
            detail=public_detail(line),
            events=tuple(_public_events(line.events)),
        )
        for line in lines
    )


def public_entries(entries: Iterable[Entry]) -> list[Entry]:
    shown = list(entries)
    for entry in shown:
        entry.summary, entry.detail = public_summary(entry), public_detail(entry)
        entry.events = as_stored(_public_events(read_events(entry.events)))
    return shown


def shared_portrait(character: Character) -> str:
    """The portrait's address under the share link, or nothing."""
    tag = character.portrait_tag
    return tag and f"{reverse('shared_portrait', args=[character.share_token])}?v={tag}"
