"""A session's recap as others may read it."""

from typing import NamedTuple

from django.db.models import QuerySet

from rules.hero import Hero
from rules.story.sessions import earned_level, what_changed
from traitsheet.characters.models import Character, Entry, Standing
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
    return list(_milestones(character, "end_session").values_list("snapshot__session", flat=True))


def public_recap(character: Character, session: int | None = None) -> PublicRecap | None:
    """Told from the public hero before and after, since the stored recap may quote the journal."""
    ends = _milestones(character, "end_session")
    end = (ends if session is None else ends.filter(snapshot__session=session)).first()
    starts = _milestones(character, "start_session", "create")
    start = starts.filter(number__lt=end.number).first() if end else None
    if not end or not start:
        return None
    before, after = Hero.model_validate(start.snapshot), Hero.model_validate(end.snapshot)
    opening, closing = public_hero(before), public_hero(after)
    lines = list(what_changed(opening, closing))
    if level := earned_level(opening, closing):
        lines.append(f"Earned level {level}.")
    return PublicRecap(after.session, tuple(lines) or ("Nothing on the sheet changed.",))
