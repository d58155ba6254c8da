"""A session's recap as others may read it."""

from typing import NamedTuple

from django.db.models import QuerySet

from rules.events import Recapped
from rules.hero import Hero
from rules.story.sessions import earned_level, session_told, story_ended, what_changed
from traitsheet.characters.models import Character, Entry, Standing
from traitsheet.journal.sessions import ENDINGS
from traitsheet.sharing.public import public_hero


class PublicRecap(NamedTuple):
    session: int
    lines: tuple[str, ...]


def _milestones(character: Character, *verbs: str) -> QuerySet[Entry]:
    standing = (Standing.DONE, Standing.FIXED)
    found = character.entries.filter(verb__in=verbs, standing__in=standing, snapshot__isnull=False)
    return found.order_by("-number")


def ended_sessions(character: Character) -> list[int]:
    """The latest first."""
    return list(_milestones(character, *ENDINGS).values_list("snapshot__session", flat=True))


def public_recap(character: Character, session: int | None = None) -> PublicRecap | None:
    """Told from the public hero before and after, since the stored recap may quote the journal."""
    ends = _milestones(character, *ENDINGS)
    end = (ends if session is None else ends.filter(snapshot__session=session)).first()
    if not end:
        return None
    after = Hero.model_validate(end.snapshot)
    starts = _milestones(character, "start_session", "create").filter(number__lt=end.number)
    if end.verb == "log_session":
        before = after.replace(xp=after.xp - session_told(end.events).xp)
    elif start := starts.first():
        before = Hero.model_validate(start.snapshot)
    else:
        return None
    opening, closing = public_hero(before), public_hero(after)
    ending = story_ended(opening, closing)
    lines = [*Recapped(ending=ending).lines, *what_changed(opening, closing)]
    if level := earned_level(opening, closing):
        lines.append(f"Earned level {level}.")
    return PublicRecap(after.session, tuple(lines) or ("Nothing on the sheet changed.",))
