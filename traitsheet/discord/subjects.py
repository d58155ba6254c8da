"""What a hero and a party each have to post. All of it comes from `sharing` or the table's log."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest

from rules.refusals import Refusal
from traitsheet.characters import access, history, rows
from traitsheet.characters.models import Character, Shelf, Standing
from traitsheet.characters.party_seam import Event
from traitsheet.discord import embeds
from traitsheet.discord.client import Message
from traitsheet.discord.embeds import words
from traitsheet.lib.refusals import Closed
from traitsheet.parties import access as party_access
from traitsheet.parties import log
from traitsheet.sharing.grown import gained_levels, grown
from traitsheet.sharing.outline import outline
from traitsheet.sharing.public import OWNERS_ALONE, public_lines
from traitsheet.sharing.recap import public_recap

_MOST_MISSED_ROLLS = 40
_LINES_OF_A_LOG = 15


class Told(NamedTuple):
    """A roll, or another line of a party's log, in Discord's Markdown."""

    key: str
    at: datetime
    text: str


def _told(who: str, summary: str, line: history.Line | Event) -> str:
    thrown_by = " (own dice)" if line.own_dice else " (rolled offline)" if line.offline else ""
    head = f"**{words(who.strip())}** · {words(summary)}{thrown_by}"
    below = [*map(str, line.rolls), *line.detail.splitlines()]
    return "\n".join([head, *(f"> {words(row)}" for row in below if row.strip())])


@dataclass(frozen=True)
class OfHero:
    character: Character
    noun = "sheet"

    @property
    def owner(self) -> dict[str, str]:
        return {"character_id": self.character.id}

    @property
    def is_deleted(self) -> bool:
        return self.character.shelf == Shelf.DELETED

    def live_message(self) -> Message:
        # Read afresh, or a slow request could put an older sheet over a newer one.
        now = Character.objects.filter(id=self.character.id).first() or self.character
        return embeds.of_outline(outline(rows.load(now)))

    def rolls(self, since: datetime) -> list[Told]:
        """Oldest first."""
        entries = history.lines(self.character).filter(at__gt=since).exclude(rolls=[])
        entries = entries.exclude(history.OF_THE_JOURNAL | history.RECORDS_OF_UNDO | OWNERS_ALONE)
        latest = history.as_lines(entries.exclude(standing=Standing.UNDONE)[:_MOST_MISSED_ROLLS])
        name = rows.load(self.character).title
        return [
            Told(str(n.number), n.at, _told(name, n.summary, n))
            for n in reversed(public_lines(latest))
        ]

    def recap(self, session: int | None) -> tuple[str, Message]:
        if not (recap := public_recap(self.character, session)):
            raise Refusal("There is no such recap. A session has one once it has ended.")
        title = f"{rows.load(self.character).title}: session {recap.session}"
        return f"recap-{recap.session}", embeds.of_lines(title, list(map(words, recap.lines)))

    def level(self, level: int | None) -> tuple[str, Message]:
        hero = rows.load(self.character)
        level = hero.level if level is None else level
        if level not in gained_levels(hero):
            raise Refusal("The hero has not gained that level in play, so there is none to post.")
        return f"level-{level}", embeds.of_outline(grown(hero, level))


@dataclass(frozen=True)
class OfParty:
    seat: party_access.Seat
    noun = "log"
    is_deleted = False

    @property
    def owner(self) -> dict[str, str]:
        return {"party_id": self.seat.party.id}

    def _log(self) -> list[Told]:
        events = log.of_party(self.seat.party, self.seat.members, secrets=False)
        return [_of_event(event) for event in events if event.standing != Standing.UNDONE]

    def live_message(self) -> Message:
        lines = [told.text for told in self._log()[:_LINES_OF_A_LOG]]
        title = f"{self.seat.party.name}: the log, newest first"
        return embeds.of_lines(title, lines or ["Nobody has rolled yet."])

    def rolls(self, since: datetime) -> list[Told]:
        return [told for told in reversed(self._log()) if told.at > since]


def _of_event(event: Event) -> Told:
    summary = f"{event.summary}, by {event.by}" if event.by else event.summary
    who = event.who.capitalize() if event.who == "the referee" else event.who
    text = _told(who, summary, event)
    return Told(f"{event.kind}-{event.id}", event.at, text)


Subject = OfHero | OfParty


def _refuse_if_off() -> None:
    if not settings.DISCORD_OPEN:
        raise Closed("The host of this site has switched off posting to Discord.")


def own_hero(request: HttpRequest, hero_id: str) -> OfHero:
    character = access.owned(request, hero_id)
    _refuse_if_off()
    return OfHero(character)


def refereed_party(request: HttpRequest, party_id: str) -> OfParty:
    seat = party_access.seated(request, party_id)
    party_access.refereed(seat)
    _refuse_if_off()
    return OfParty(seat)
