"""Game sessions, and what is left to do between them."""

from collections.abc import Iterator

from rules.actions import Action, Outcome
from rules.base.values import Count
from rules.dice import Dice
from rules.hero import Hero
from rules.play.conditions import end_scene
from rules.refusals import Refusal
from rules.sheet.comparison import in_sentences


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
    """End the game session and its last scene, and take `xp` for it."""

    phase = "play"
    topic = "session"
    milestone = True
    xp: Count = 0

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if not hero.in_session:
            raise Refusal("No session is under way. Start one first.")
        hero, ended = end_scene(hero.replace(in_session=False, xp=hero.xp + self.xp))
        return Outcome(hero, f"Ended session {hero.session}", ended)


def what_changed(opening: Hero, closing: Hero) -> Iterator[str]:
    """A sentence for each way in which the hero ends a session other than they began it."""
    same_session = opening.replace(session=closing.session, in_session=closing.in_session)
    return in_sentences(same_session, closing)


def earned_level(opening: Hero, closing: Hero) -> int | None:
    """The level that has fallen due in the session, and has yet to be taken."""
    was_due = opening.level_is_due and opening.level == closing.level
    return closing.level + 1 if closing.level_is_due and not was_due else None
