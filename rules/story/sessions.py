"""Game sessions, and what is left to do between them."""

import datetime
from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.typed import unreadable
from rules.base.values import Count, Line, Name, Prose
from rules.dice import Dice
from rules.events import Counted, Recapped, SessionEnded, of_kind
from rules.hero import Hero
from rules.parts.ending import Ending
from rules.play.conditions import end_scene
from rules.refusals import Refusal
from rules.sheet.comparison import in_sentences

SUMMARY_LENGTH = 10_000
_MOST_DEEDS = 20
_FIRST_YEAR = 1970


def _as_date(given: object) -> datetime.date:
    try:
        date = datetime.date.fromisoformat(str(given).strip())
    except ValueError:
        raise unreadable("must be a day of the calendar, written as 2024-03-31") from None
    if date.year < _FIRST_YEAR:
        raise unreadable(f"cannot be before {_FIRST_YEAR}")
    return date


def _one_a_line(given: object) -> object:
    deeds = list(filter(str.strip, given.splitlines())) if isinstance(given, str) else given
    listed = deeds if isinstance(deeds, list | tuple) else ()
    if any(isinstance(deed, str) and len(deed.strip()) > limits.NAME_LENGTH for deed in listed):
        raise unreadable(f"can each be at most {limits.NAME_LENGTH} characters long")
    return deeds


Summary = Annotated[Prose, Field(max_length=SUMMARY_LENGTH)]
_Deeds = Annotated[
    tuple[Name, ...], Field(max_length=_MOST_DEEDS, fail_fast=True), BeforeValidator(_one_a_line)
]


class StartSession(Action):
    """Start the next game session."""

    phase = "play"
    topic = "session"
    milestone = True

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if hero.in_session:
            raise Refusal(f"Session {hero.session} is already under way.")
        hero = hero.replace(session=hero.session + 1, in_session=True)
        return Outcome(hero, f"Started session {hero.session}")


class EndSession(Action):
    """End the game session and its last scene, and take `xp` for it. `summary` is Markdown."""

    phase = "play"
    topic = "session"
    milestone = True
    xp: Count = 0
    title: Line = ""
    summary: Summary = ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if not hero.in_session:
            raise Refusal("No session is under way. Start one first.")
        hero, ended = end_scene(hero.replace(in_session=False, xp=hero.xp + self.xp))
        # The entry's summary has no title, since a shared log quotes it after an Undo.
        did, named = f"Ended session {hero.session}", SessionEnded(title=self.title)
        return Outcome(hero, did, ended, events=(named,), text=self.summary)


class LogSession(Action):
    """Record a whole session that was played on `date`, away from the sheet."""

    phase = "play"
    topic = "session"
    milestone = True
    date: Annotated[datetime.date, BeforeValidator(_as_date)]
    title: Line = ""
    summary: Summary = ""
    xp: Count = 0
    deeds: _Deeds = ()

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if hero.in_session:
            raise Refusal(f"Session {hero.session} is under way. End it before you log another.")
        after = hero.replace(session=hero.session + 1, xp=hero.xp + self.xp)
        return Outcome(
            after,
            f"Logged session {after.session}, played on {self.date.day} {self.date:%B %Y}",
            figures(hero, after),
            events=(SessionEnded(title=self.title, date=self.date), Recapped(deeds=self.deeds)),
            text=self.summary,
        )


class SessionTold(NamedTuple):
    """What the events of an ending say. One from before there were titles says nothing."""

    title: str
    date: datetime.date | None
    recap: Recapped
    xp: int

    @property
    def in_brief(self) -> str:
        recap = self.recap
        met = [f"Met {', '.join(recap.met)}"] if recap.met else []
        happened = [*(fight.words for fight in recap.fights[-2:]), *met]
        end = [recap.ending.words] if recap.ending else []
        xp = [f"+{self.xp:,}\N{NO-BREAK SPACE}XP"] if self.xp else []
        return " · ".join([*(happened or recap.deeds[-2:] or recap.scenes[-2:]), *end, *xp])


def session_told(events: Iterable[object]) -> SessionTold:
    ended = next(iter(of_kind(SessionEnded, events)), SessionEnded())
    recaps = of_kind(Recapped, events)
    gained = (one.after - one.before for one in of_kind(Counted, events) if one.counter == "xp")
    if not recaps:
        return SessionTold(ended.title, ended.date, Recapped(), 0)
    return SessionTold(ended.title, ended.date, recaps[0], sum(gained))


def figures(opening: Hero, closing: Hero, passing: Iterable[str] = ()) -> str:
    """How a session changed the sheet, in one line."""
    sentences = [*what_changed(opening, closing), *passing]
    if level := earned_level(opening, closing):
        sentences.append(f"Earned level {level}.")
    return " ".join(sentences) or "Nothing on the sheet changed."


def what_changed(opening: Hero, closing: Hero) -> Iterator[str]:
    """A sentence for each way in which the hero ends a session other than they began it."""
    same_session = opening.replace(session=closing.session, in_session=closing.in_session)
    return in_sentences(same_session.replace(ending=closing.ending), closing)


def story_ended(opening: Hero, closing: Hero) -> Ending | None:
    """The end of the hero's story, if it came in the session. It is told, and is not a figure."""
    return None if opening.ending else closing.ending


def earned_level(opening: Hero, closing: Hero) -> int | None:
    """The level that has fallen due in the session, and has yet to be taken."""
    was_due = opening.level_is_due and opening.level == closing.level
    return closing.level + 1 if closing.level_is_due and not was_due else None
