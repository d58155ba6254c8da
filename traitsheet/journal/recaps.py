"""The recap of a game session: what happened, and then how the sheet changed.

It is read from the history, which the rules cannot see, and kept with the session's ending.
"""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.text import get_text_list

from rules.actions import Action, Outcome
from rules.base.values import counted
from rules.events import FightEnded, ReasonGiven, Recapped, StoryChanged, as_stored, of_kind
from rules.hero import Hero
from rules.refusals import Refusal
from rules.story.sessions import EndSession, LogSession, figures, story_ended
from traitsheet.characters.models import Character, Entry, Standing
from traitsheet.journal.deeds import as_reason
from traitsheet.journal.sessions import STANDING, STARTS

# The server does not know the player's time zone, and this is the furthest ahead of UTC.
_EARLIEST_ZONE = timedelta(hours=14)


class Recap(NamedTuple):
    happened: Recapped
    figures: str


def latest_day() -> date:
    return (timezone.now() + _EARLIEST_ZONE).date()


def completed(character: Character, action: Action, outcome: Outcome) -> Outcome:
    """Adds what needs the history or the clock to an action that ends a session."""
    if isinstance(action, LogSession) and action.date > latest_day():
        raise Refusal("That date is in the future. Give the day on which you played.")
    if not isinstance(action, EndSession):
        return outcome
    told = recap(character, outcome.hero)
    also = outcome.detail and f" {outcome.detail}."
    return outcome._replace(detail=told.figures + also, events=(*outcome.events, told.happened))


def recap(character: Character, closing: Hero) -> Recap:
    """The session under way, if it were to end with this hero."""
    start, since = _since_start(character.entries.filter(standing__in=STANDING))
    opening = Hero.model_validate(start.snapshot)
    return Recap(
        _happened(character, opening, closing, since),
        figures(opening, closing, _passing_events(since, opening, closing)),
    )


def retell_around(character: Character, entry: Entry) -> None:
    """After a change to an entry that a recap may quote."""
    later = character.entries.filter(verb="end_session", number__gt=entry.number)
    for ending in later.order_by("number").iterator(chunk_size=10):
        _retell(character, ending)
        if ending.standing == Standing.DONE:
            break


def retell_sessions(character: Character, numbers: Iterable[int]) -> None:
    """After a change to a person or a thread."""
    for number in set(numbers) - {0}:
        for ending in character.entries.filter(verb="end_session", snapshot__session=number):
            _retell(character, ending)


def _retell(character: Character, ending: Entry) -> None:
    if not ending.snapshot or not of_kind(Recapped, ending.events):
        return
    told = Recapped()
    # An ending that Redo can no longer reach is left with nothing to quote.
    if ending.standing == Standing.DONE or ending.number in character.redo:
        may_stand = Q(standing__in=STANDING) | Q(number__in=character.redo)
        start, since = _since_start(character.entries.filter(may_stand, number__lt=ending.number))
        opening, closing = (Hero.model_validate(one.snapshot) for one in (start, ending))
        told = _happened(character, opening, closing, since)
    others = [event for event in ending.events if event["kind"] != told.kind]
    ending.events = [*others, *as_stored([told])]
    ending.save(update_fields=["events", "search_words"])


def _since_start(entries: QuerySet[Entry]) -> tuple[Entry, QuerySet[Entry]]:
    start = entries.filter(verb__in=STARTS).latest("number")
    return start, entries.filter(number__gt=start.number).order_by("number")


def _happened(
    character: Character, opening: Hero, closing: Hero, entries: QuerySet[Entry]
) -> Recapped:
    session = closing.session
    events = [one for some in entries.values_list("events", flat=True) for one in some]
    scenes = entries.filter(verb="new_scene").values_list("action", flat=True)
    deeds = [(as_reason(one), _may_be_shared(one)) for one in entries.filter(deed=True)]
    roster = character.roster.order_by("pk").values_list("name", flat=True)
    return Recapped(
        scenes=tuple(str(scene["title"]) for scene in scenes if scene.get("title")),
        fights=tuple(of_kind(FightEnded, events)),
        met=tuple(roster.filter(kind="person", noted_in=session)),
        opened=tuple(roster.filter(kind="thread", noted_in=session)),
        closed=tuple(roster.filter(kind="thread", closed_in=session)),
        changes=tuple(of_kind(StoryChanged, events)),
        deeds=tuple(words for words, shared in deeds if words and shared),
        private_deeds=tuple(words for words, shared in deeds if words and not shared),
        ending=story_ended(opening, closing),
    )


def _may_be_shared(deed: Entry) -> bool:
    """A pick names a person or a thread, and the words of a change may give its reason."""
    is_plain = deed.topic in ("journal", "story", "roll") or of_kind(FightEnded, deed.events)
    is_private = deed.verb == "pick_at_random" or of_kind(ReasonGiven, deed.events)
    return bool(is_plain and not is_private)


def _passing_events(entries: QuerySet[Entry], opening: Hero, closing: Hero) -> Iterator[str]:
    """What a comparison of the hero before and after the session would miss."""
    lasting = {held.id for held in (*opening.conditions, *closing.conditions)}
    passing: dict[int, str] = {}
    lowest = at_either_end = min(opening.hp, closing.hp)
    rolls = questions = 0
    told = entries.values_list("topic", "verb", "rolls", "after")
    for topic, verb, thrown, after in told:
        if topic != "story":
            # Damage and the like belong to the check or attack that they follow.
            rolls += sum(roll.get("success") is not None for roll in thrown) or bool(thrown)
        questions += verb == "ask_oracle"
        lowest = min(lowest, after.get("hp", lowest))
        for path, part in after.items():
            if path.startswith("conditions/") and part["id"] not in lasting:
                passing[part["id"]] = part["name"]
    if lowest < at_either_end:
        yield f"HP fell as low as {lowest}."
    if passing:
        yield f"Conditions that came and went: {'; '.join(dict.fromkeys(passing.values()))}."
    counts = (rolls, "roll"), (questions, "question")
    if tally := [counted(n, noun) for n, noun in counts if n]:
        # After "XP 1 → 2.", a bare count would read as a decimal.
        yield f"In all, {get_text_list(list(tally), 'and')}."
