"""The one way to change a hero, for the pages, the API and a party's referee."""

from collections.abc import Callable, Sequence
from hashlib import sha256

from rules.actions import Action, Outcome, events_of, perform
from rules.dice import Dice, GivenDice, RandomDice
from rules.events import as_stored
from rules.hero import Hero
from rules.refusals import Refusal
from traitsheet.characters import rows, store
from traitsheet.characters.changes.base import Change, RecordRoll
from traitsheet.characters.models import Character, Entry

Performer = Callable[[Hero, Action, Dice | None], Outcome]


def apply_change(
    character: Character,
    change: Change,
    *,
    key: str | None = None,
    faces: Sequence[int] | None = None,
    like_dice_together: bool = False,
    roll_the_rest: bool = False,
    offline: bool = False,
    actor: str = "",
    performer: Performer = perform,
) -> Entry | None:
    """Change a locked character. Raises `Refusal`, on which the caller's transaction must end.

    Returns the history entry made, now or by the first request with this key, if there is one.
    For an action, `faces` are the player's own dice, and `actor` signs it if it is not theirs.
    With `like_dice_together`, all of the foes' d20s are asked for before their damage.
    With `roll_the_rest`, the dice after `faces` are thrown here and not asked for.
    With `offline`, a browser threw the `faces` while the server was away.
    A `performer` carries out an action that needs more than the hero, such as their party's foes.
    """
    key = store.checked_key(key)
    if first := store.entry_with_key(character, key):
        if first.verb != (change.verb() if isinstance(change, Action) else change.history_verb()):
            raise Refusal(f"That key was already used, for “{first.summary}”. Send a new one.")
        return first
    # A late repeat of an edit would be merged in again, over whatever came after it.
    receipt = key and sha256(f"{key} {change!r}".encode()).hexdigest()[:16]
    if receipt in character.receipts:
        return None
    own = None
    if faces is not None:
        rest = RandomDice() if roll_the_rest else None
        own = GivenDice(faces, like_dice_together=like_dice_together, rest=rest)
    if isinstance(change, Action):
        entry = _perform_action(character, change, key, own, offline, actor, performer)
    elif isinstance(change, RecordRoll):
        entry = change.carry_out(character, key, own)
    else:
        entry = change.carry_out(character, key)
    if receipt and entry is None:
        store.keep_receipt(character, receipt)
    return entry


def _perform_action(
    character: Character,
    action: Action,
    key: str | None,
    given: GivenDice | None,
    offline: bool,
    actor: str,
    performer: Performer,
) -> Entry | None:
    before = rows.load(character)
    own_dice = given if action.rolls_dice else None
    outcome = performer(before, action, own_dice)
    if own_dice:
        own_dice.refuse_leftovers()
    of_the_story = action.topic == "story"
    if outcome.hero == before and not outcome.rolls and not of_the_story:
        return None
    was_given = bool(own_dice and own_dice.any_used and outcome.rolls)
    entry = Entry(
        key=key,
        actor=actor,
        topic="roll" if outcome.rolls and not of_the_story else action.topic,
        verb=action.verb(),
        action=action.model_dump(mode="json", exclude_defaults=True),
        field_edited=action.field_edited or "",
        summary=outcome.summary,
        detail=outcome.detail,
        text=outcome.text,
        rolls=[roll.model_dump(mode="json") for roll in outcome.rolls],
        events=as_stored(events_of(before, action, outcome)),
        own_dice=was_given and not offline,
        offline=was_given and offline,
        snapshot=outcome.hero.model_dump(mode="json") if action.milestone else None,
    )
    return store.commit_undoable(character, before, outcome.hero, entry)
