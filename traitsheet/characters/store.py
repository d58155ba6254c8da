"""Writes heroes. Every write raises the version, and all but `create` need a locked character."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from rules.hero import Hero
from rules.refusals import Refusal
from rules.sheet.patches import difference, patched
from traitsheet.accounts.models import Player
from traitsheet.characters import history, rows
from traitsheet.characters.models import Character, Entry, Shelf, Standing

HEROES_PER_PLAYER = 500
_RECEIPTS_KEPT = 100
_FOLD_WITHIN = timedelta(minutes=2)
_KEY = re.compile(r"[\w.:-]{1,64}", re.ASCII)


def checked_key(key: str | None) -> str | None:
    if key and not _KEY.fullmatch(key):
        raise Refusal("A request’s key is at most 64 letters, digits and hyphens.")
    return key or None


def locked_player(player: Player) -> Player:
    if not Player.objects.select_for_update().filter(pk=player.pk).first():
        raise Refusal("Your heroes were being merged with others just then. Try again.")
    return player


def refuse_without_room(player: Player, heroes: int) -> None:
    if player.characters.count() + heroes > HEROES_PER_PLAYER:
        raise Refusal(
            f"A player can have at most {HEROES_PER_PLAYER} heroes, deleted ones included. "
            "Erase some deleted ones to make room."
        )


@transaction.atomic
def create(
    player: Player, hero: Hero, summary: str, *, key: str | None = None, **columns: Any
) -> Character:
    """A new character, or the one already made with this key. `columns` are notes and the like."""
    key = checked_key(key)
    locked_player(player)
    if key and (made := player.characters.filter(creation_key=key).first()):
        return made
    refuse_without_room(player, 1)
    character = Character.objects.create(player=player, creation_key=key, **columns)
    first = Entry(standing=Standing.FIXED, topic="change", verb="create", summary=summary)
    first.snapshot = hero.model_dump(mode="json")
    commit(character, Hero(), hero, first)
    return character


@contextmanager
def locked(characters: QuerySet[Character]) -> Iterator[Character]:
    """The one character of the query, locked for the length of the block."""
    with transaction.atomic():
        yield characters.select_for_update(of=["self"]).get()


def entry_with_key(character: Character, key: str | None) -> Entry | None:
    return next(iter(Entry.objects.filter(character=character.id, key=key)), None) if key else None


def keep_receipt(character: Character, receipt: str) -> None:
    """Remember a request that left no entry. No page shows this, so the version stays."""
    character.receipts = [*character.receipts, receipt][-_RECEIPTS_KEPT:]
    character.save(update_fields=["receipts"])


def commit(character: Character, before: Hero, after: Hero, entry: Entry) -> Entry:
    """Store the hero as `after` in a new version, with its history entry."""
    character.version += 1
    character.updated_at = entry.at
    rows.save(character, before, after)
    entry.character, entry.number = character, character.version
    entry.save()
    return entry


def commit_undoable(character: Character, before: Hero, after: Hero, entry: Entry) -> Entry:
    """As `commit`, giving the entry the patches for Undo. Nothing is left to redo."""
    start = patched(before, _fold_previous(character, entry)) if entry.field_edited else before
    entry.before, entry.after = difference(start, after)
    if entry.field_edited and start == after:
        entry.standing = Standing.FOLDED
    character.redo = []
    earlier = rows.stamp(character)
    commit(character, before, after, entry)
    if not entry.field_edited:
        history.extend_cached_logs(earlier, entry)
    return entry


def _fold_previous(character: Character, entry: Entry) -> dict[str, Any]:
    """If the last entry edited the same field, hide it and return the patch that undoes it."""
    last = character.entries.order_by("-number").first()
    if last is None or last.standing != Standing.DONE or last.deed:
        return {}
    if (last.verb, last.field_edited, last.actor) != (entry.verb, entry.field_edited, entry.actor):
        return {}
    # Undo must be able to bring back a text that stood for a while, or was wiped.
    wiped = entry.verb == "edit_text" and not entry.action.get("text")
    if wiped or entry.at - last.at > _FOLD_WITHIN:
        return {}
    character.entries.filter(pk=last.pk).update(
        standing=Standing.FOLDED, action={}, before={}, after={}
    )
    return dict(last.before)


def save_new_version(character: Character, *fields: str) -> None:
    """Save fields that are outside the history, and let open pages know."""
    character.version += 1
    character.updated_at = timezone.now()
    character.save(update_fields=[*fields, "version", "updated_at"])


def erase(character: Character) -> None:
    if character.shelf != Shelf.DELETED:
        raise Refusal("Only a deleted hero can be erased. Shelve it as deleted first.")
    character.delete()
