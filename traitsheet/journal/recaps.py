"""The summary of a game session."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils.text import get_text_list

from rules.actions import Outcome
from rules.base.values import counted
from rules.hero import Hero
from rules.story.sessions import earned_level, what_changed
from traitsheet.characters.models import Character, Entry, Standing


def with_recap(character: Character, ended: Outcome) -> Outcome:
    """A recap is read from the history, which the rules cannot see."""
    also = ended.detail and f"\n{ended.detail}."
    return ended._replace(detail=recap(character, ended.hero) + also)


def recap(character: Character, closing: Hero) -> str:
    """The session under way, if it were to end with this hero. One sentence a line."""
    # A hero who was copied during a session has no entry for its start.
    starts = character.entries.filter(verb__in=("start_session", "create"))
    start = starts.exclude(standing=Standing.UNDONE).latest("number")
    opening = Hero.model_validate(start.snapshot)
    since = character.entries.filter(
        number__gt=start.number, standing__in=(Standing.DONE, Standing.FIXED)
    )
    lines = [*what_changed(opening, closing), *_passing_events(since, opening, closing)]
    if level := earned_level(opening, closing):
        lines.append(f"Earned level {level}.")
    return "\n".join(lines) or "Nothing on the sheet changed."


def _passing_events(entries: QuerySet[Entry], opening: Hero, closing: Hero) -> Iterator[str]:
    """What a comparison of the hero before and after the session would miss."""
    lasting = {held.id for held in (*opening.conditions, *closing.conditions)}
    passing: dict[int, str] = {}
    lowest = at_either_end = min(opening.hp, closing.hp)
    rolls = questions = deeds = 0
    told = entries.order_by("number").values_list("topic", "verb", "rolls", "deed", "after")
    for topic, verb, thrown, deed, after in told:
        if topic != "story":
            # Damage and the like belong to the check or attack that they follow.
            rolls += sum(roll.get("success") is not None for roll in thrown) or bool(thrown)
        questions += verb == "ask_oracle"
        deeds += deed
        lowest = min(lowest, after.get("hp", lowest))
        for path, part in after.items():
            if path.startswith("conditions/") and part["id"] not in lasting:
                passing[part["id"]] = part["name"]
    if lowest < at_either_end:
        yield f"HP fell as low as {lowest}."
    if passing:
        yield f"Conditions that came and went: {'; '.join(dict.fromkeys(passing.values()))}."
    counts = (rolls, "roll"), (questions, "question"), (deeds, "deed")
    if tally := [counted(n, noun) for n, noun in counts if n]:
        yield f"{get_text_list(list(tally), 'and')}."
