"""The party's log: the heroes' rolls, gifts and their undoing, and what the referee has done."""

from collections.abc import Sequence

from django.db.models import Case, Exists, IntegerField, OuterRef, Q, QuerySet, When
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from rules.dice.throws import Roll
from rules.play.gear import AddItem, GainCoin, SpendCoin
from traitsheet.characters import history
from traitsheet.characters.changes.undoing import Redo, Undo
from traitsheet.characters.models import Entry, Standing
from traitsheet.characters.party_seam import Event
from traitsheet.parties.models import Member, Party, RefereeEntry
from traitsheet.sharing.public import public_detail, public_summary

_LENGTH = 40
_LENGTH_ON_A_SHEET = 8
# A sheet asks with every tap, so it looks only this far back in each hero's history.
_RECENT_VERSIONS = 50
_STEPS = (Undo.verb(), Redo.verb())
# Neither the purse nor the pack is on a hero's card, and a gift's detail would count them.
_BELONGINGS = (GainCoin.verb(), SpendCoin.verb(), AddItem.verb())
_ROLLS = ~Q(rolls=[]) & ~Q(verb__in=_BELONGINGS) & ~history.OF_THE_JOURNAL
_GIFTS = ~Q(actor="")


def of_party(party: Party, members: Sequence[Member], *, secrets: bool) -> list[Event]:
    """Newest first."""
    events = _of_heroes(_with_gifts(_since_joining(members)), members, _LENGTH)
    return _latest(events + _of_referee(party, _LENGTH, secrets=secrets), _LENGTH)


def rolls_of(members: Sequence[Member]) -> list[Event]:
    return _of_heroes(_since_joining(members).filter(_ROLLS), members, _LENGTH)


def beside_a_sheet(party: Party, others: Sequence[Member]) -> list[Event]:
    entries = _with_gifts(_since_joining(others, recent=True))
    events = _of_heroes(entries, others, _LENGTH_ON_A_SHEET)
    events += _of_referee(party, _LENGTH_ON_A_SHEET, secrets=False)
    return _latest(events, _LENGTH_ON_A_SHEET)


def _latest(events: list[Event], count: int) -> list[Event]:
    return sorted(events, key=lambda event: event.at, reverse=True)[:count]


def _since_joining(members: Sequence[Member], *, recent: bool = False) -> QuerySet[Entry]:
    wanted = Q(pk__in=[])
    for member in members:
        start = max(member.since, member.character.version - _RECENT_VERSIONS if recent else 0)
        wanted |= Q(character=member.character_id, number__gt=start)
    return Entry.objects.filter(wanted)


def _with_gifts(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    target = Case(When(verb__in=_STEPS, then=Cast(KT("action__target"), IntegerField())))
    gift = Entry.objects.filter(
        _GIFTS,
        character=OuterRef("character"),
        number=OuterRef("target"),
        number__gt=OuterRef("character__membership__since"),
    )
    return entries.annotate(target=target).filter(_ROLLS | _GIFTS | Exists(gift))


def _of_heroes(entries: QuerySet[Entry], members: Sequence[Member], count: int) -> list[Event]:
    names = {member.character_id: member.title for member in members}
    light = entries.defer("action", "before", "after", "snapshot", "text", "search_words")
    return [
        Event(
            kind="undo" if entry.verb in _STEPS else "gift" if entry.actor else "roll",
            id=entry.pk,
            who=names[entry.character_id],
            at=entry.at,
            summary=public_summary(entry),
            detail="" if entry.verb in _BELONGINGS else public_detail(entry),
            rolls=tuple(map(Roll.model_validate, entry.rolls)),
            standing=entry.standing,
            verb=entry.verb,
            own_dice=entry.own_dice,
            offline=entry.offline,
            by=entry.actor,
        )
        for entry in light.order_by("-at", "-pk")[:count]
    ]


def _of_referee(party: Party, count: int, *, secrets: bool) -> list[Event]:
    entries = party.entries.all() if secrets else party.entries.filter(secret=False)
    return [as_event(entry) for entry in entries.order_by("-pk")[:count]]


def as_event(entry: RefereeEntry) -> Event:
    return Event(
        kind="referee",
        # Not its row's id, in which a secret entry would leave a gap.
        id=int(entry.at.timestamp() * 1_000_000),
        who=entry.party.signature,
        at=entry.at,
        summary=entry.summary,
        detail=entry.detail,
        rolls=tuple(map(Roll.model_validate, entry.rolls)),
        standing=Standing.FIXED,
        verb=entry.verb,
        secret=entry.secret,
    )
