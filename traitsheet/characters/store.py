"""Makes and changes heroes. Every change raises the version and adds to the history."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from rules.actions import Action, perform
from rules.dice import GivenDice
from rules.hero import Hero
from rules.refusals import Refusal
from rules.sheet.patches import difference, patched
from rules.story.sessions import EndSession
from traitsheet.accounts.models import Player
from traitsheet.characters import history, rows
from traitsheet.characters.journal.recaps import recap
from traitsheet.characters.models import Character, Entry, Standing
from traitsheet.lib.prepared import Prepared, insert

HEROES_PER_PLAYER = 500
_ONE_SITTING = timedelta(minutes=2)
_KEY = re.compile(r"[\w.:-]{1,64}", re.ASCII)
_WITH_KEY = Prepared(lambda id_, key: Entry.objects.filter(character=id_, key=key))


def _checked(key: str | None) -> str | None:
    if key and not _KEY.fullmatch(key):
        raise Refusal("A request’s key is at most 64 letters, digits and hyphens.")
    return key or None


@transaction.atomic
def create(
    player: Player, hero: Hero, summary: str, *, key: str | None = None, **aside: Any
) -> Character:
    """A new character, or the one already made with this key. `aside` sets notes and the like."""
    key = _checked(key)
    if not Player.objects.select_for_update().filter(pk=player.pk).first():
        raise Refusal("Your heroes were being merged with others just then. Try again.")
    if key and (made := player.characters.filter(creation_key=key).first()):
        return made
    if player.characters.count() >= HEROES_PER_PLAYER:
        raise Refusal(
            f"A player can have at most {HEROES_PER_PLAYER} heroes, deleted ones included. "
            "Erase some deleted ones to make room."
        )
    character = Character.objects.create(player=player, creation_key=key, **aside)
    first = Entry(standing=Standing.FIXED, topic="change", verb="create", summary=summary)
    first.snapshot = hero.model_dump(mode="json")
    _commit(character, Hero(), hero, first)
    return character


@contextmanager
def locked(characters: QuerySet[Character]) -> Iterator[Character]:
    """The one character of the query, held against other writers. The rest here need this."""
    with transaction.atomic():
        yield characters.select_for_update(of=["self"]).get()


def act(
    character: Character,
    action: Action,
    *,
    key: str | None = None,
    faces: Sequence[int] | None = None,
    actor: str = "",
) -> Entry | None:
    """The entry made, now or by the first request with this key. None if nothing happened.

    `faces` are the player's own dice, if they roll for themselves.
    """
    if first := _already_done(character, key):
        return first
    before = rows.load(character)
    own_dice = GivenDice(faces) if faces is not None and action.topic == "roll" else None
    outcome = perform(before, action, own_dice)
    if own_dice:
        own_dice.refuse_leftovers()
    if outcome.hero == before and not outcome.rolls:
        return None
    entry = Entry(
        key=key or None,
        actor=actor,
        topic=action.topic,
        verb=action.verb(),
        action=action.model_dump(mode="json", exclude_defaults=True),
        field_edited=action.field_edited or "",
        summary=outcome.summary,
        detail=outcome.detail,
        rolls=[roll.model_dump(mode="json") for roll in outcome.rolls],
        own_dice=bool(own_dice and outcome.rolls),
        snapshot=outcome.hero.model_dump(mode="json") if action.milestone else None,
    )
    if isinstance(action, EndSession):
        entry.detail = recap(character, outcome.hero)
    start = patched(before, _fold_previous(character, entry)) if entry.field_edited else before
    entry.before, entry.after = difference(start, outcome.hero)
    if entry.field_edited and start == outcome.hero:
        entry.standing = Standing.FOLDED
    character.redo = []
    earlier = rows.stamp(character)
    _commit(character, before, outcome.hero, entry)
    if not entry.field_edited:
        history.carry_on(earlier, entry)
    return entry


def _fold_previous(character: Character, entry: Entry) -> dict[str, Any]:
    """If the last entry edited the same field, take it in, and return the way back past it."""
    last = character.entries.order_by("-number").first()
    if last is None or last.standing != Standing.DONE or last.deed:
        return {}
    if (last.verb, last.field_edited, last.actor) != (entry.verb, entry.field_edited, entry.actor):
        return {}
    # Undo must be able to bring back a text that stood for a while, or was wiped.
    wiped = entry.verb == "edit_text" and not entry.action.get("text")
    if wiped or entry.at - last.at > _ONE_SITTING:
        return {}
    character.entries.filter(pk=last.pk).update(
        standing=Standing.FOLDED, action={}, before={}, after={}
    )
    return dict(last.before)


def undo(character: Character, target: int | None, *, key: str | None = None) -> Entry:
    """Take back the latest entry that stands. If `target` is given, it must be that one."""
    if first := _already_done(character, key):
        return first
    entry = _expected(history.to_undo(character), target, "undo")
    character.redo = [*character.redo, entry.number]
    return _turn(character, entry, Standing.UNDONE, key)


def redo(character: Character, target: int | None, *, key: str | None = None) -> Entry:
    if first := _already_done(character, key):
        return first
    entry = _expected(history.to_redo(character), target, "redo")
    character.redo = character.redo[:-1]
    return _turn(character, entry, Standing.DONE, key)


def _expected(entry: Entry | None, target: int | None, verb: str) -> Entry:
    if entry is None:
        raise Refusal(f"There is nothing to {verb}.")
    if target not in (None, entry.number):
        raise Refusal(
            "Something newer has happened in another tab or on another device, so nothing was "
            f"changed. The next thing to {verb} is “{entry.summary}”."
        )
    return entry


def _turn(character: Character, entry: Entry, standing: Standing, key: str | None) -> Entry:
    undoing = standing == Standing.UNDONE
    character.entries.filter(pk=entry.pk).update(standing=standing)
    record = Entry(
        key=key or None,
        standing=Standing.FIXED,
        topic="undo",
        verb="undo" if undoing else "redo",
        action={"target": entry.number},
        summary=f"{'Undid' if undoing else 'Redid'}: {entry.summary}",
    )
    before = rows.load(character)
    # An id is never given out again, or a stale tap could land on another part.
    patch = (entry.before if undoing else entry.after) | {"next_id": before.next_id}
    after = patched(before, patch)
    return _commit(character, before, after, record)


def record(character: Character, entry: Entry, *, key: str | None = None) -> Entry:
    """Add an entry that leaves the hero, Undo and Redo as they are."""
    if first := _already_done(character, key):
        return first
    entry.key, entry.standing = key or None, Standing.FIXED
    hero = rows.load(character)
    return _commit(character, hero, hero, entry)


def touch(character: Character, *fields: str) -> None:
    """Save fields that are outside the history, and let open pages know."""
    character.version += 1
    character.updated_at = timezone.now()
    character.save(update_fields=[*fields, "version", "updated_at"])


def _already_done(character: Character, key: str | None) -> Entry | None:
    return _WITH_KEY.one(character.id, key) if key and _checked(key) else None


def _commit(character: Character, before: Hero, after: Hero, entry: Entry) -> Entry:
    character.version += 1
    character.updated_at = entry.at
    rows.save(character, before, after)
    entry.character, entry.number = character, character.version
    insert(entry)
    return entry
