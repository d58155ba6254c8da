"""Heroes are written out of sight, in short transactions, and then handed to their player."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from operator import itemgetter

from django import db
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone
from pydantic_core import to_json

from rules.hero import Hero
from rules.refusals import Refusal
from traitsheet.accounts.models import Player
from traitsheet.characters import rows
from traitsheet.characters.models import Character, Entry, Purchase
from traitsheet.files import raw_rows
from traitsheet.files.format import MEGABYTE
from traitsheet.files.models import Staging
from traitsheet.files.sizes import batches, characters_in
from traitsheet.files.spool import SpooledHero
from traitsheet.journal import roster
from traitsheet.portraits import storage

ABANDONED_AFTER = timedelta(minutes=5)
BATCH_BYTES = 2 * MEGABYTE
# SQLite writes a hero's whole row again to change its player.
HANDED_OVER_AT_ONCE = 32 * MEGABYTE
_PURCHASES_AT_ONCE = 500
_SECONDS_BETWEEN_SWEEPS = 60
# SQLite keeps no queue. A waiting writer tries every tenth of a second, so leave a longer gap.
_TURN_SECONDS = 0.1
_GAP_SECONDS = 0.12


class _Turns:
    """Transactions, with a gap for other writers whenever they have added up to a turn."""

    def __init__(self) -> None:
        self._held = self._ended = 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        if self._held > _TURN_SECONDS and connection.vendor == "sqlite":
            time.sleep(max(0, self._ended + _GAP_SECONDS - time.monotonic()))
        start = time.monotonic()
        if start - self._ended >= _GAP_SECONDS:
            self._held = 0
        with transaction.atomic():
            yield
        self._ended = time.monotonic()
        self._held += self._ended - start


class Stage:
    def __init__(self, holder_id: int) -> None:
        self._holder_id, self._turns = holder_id, _Turns()
        self._record = Staging.objects.filter(holder=holder_id)

    @property
    def _heroes(self) -> QuerySet[Character]:
        return Character.objects.filter(player=self._holder_id).order_by("updated_at", "id")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction, which also tells `sweep` that the import is alive."""
        with self._turns.take():
            if not self._record.filter(closed=False).update(touched_at=timezone.now()):
                raise Refusal("The import stood still for too long. Try again.")
            yield

    def add(self, spooled: SpooledHero, key: str | None) -> str:
        """Returns the new hero's id."""
        character_id = self._add_sheet(spooled, key)
        for batch in batches(spooled.entries(), raw_rows.size, BATCH_BYTES):
            batch[:], values = [], [raw_rows.entry_values(character_id, row) for row in batch]
            with self.writing():
                raw_rows.insert_entries(values)
            del values
        return character_id

    def _add_sheet(self, spooled: SpooledHero, key: str | None) -> str:
        file, portrait = spooled.kept()
        with self.writing():
            character = Character.objects.create(
                player_id=self._holder_id, creation_key=key, notes=file.notes, shelf=file.shelf
            )
            # The two lists that can be bulky follow, under a later version than this one.
            rows.save(character, Hero(), file.hero.replace(items=(), purchases=()))
            if portrait:
                storage.save_portrait(character, portrait)
        if file.roster:
            with self.writing():
                roster.fill(character, file.roster)
        purchases = (
            Purchase(
                character=character, part_id=one.id, position=at, **one.model_dump(exclude={"id"})
            )
            for at, one in enumerate(file.hero.purchases)
        )
        for batch in batches(purchases, lambda _: 1, _PURCHASES_AT_ONCE):
            with self.writing():
                Purchase.objects.bulk_create(batch)
        state = raw_rows.json_value(to_json(file.hero, include=set(character.state)))
        redo = list(file.redo)
        # The database makes several copies of the state as it writes it.
        del file
        with self.writing():
            self._heroes.filter(id=character.id).update(
                state=state, redo=redo, version=spooled.last_number + 1
            )
        return character.id

    def lots(self) -> list[list[str]]:
        """The heroes' ids, in groups that one transaction can hand over. Usually there is one."""
        sized = self._heroes.values_list("id", characters_in(Character, overhead=1000))
        lots = batches(sized, itemgetter(1), HANDED_OVER_AT_ONCE)
        return [[id_ for id_, _ in lot] for lot in lots]

    def give_to(self, player: Player, first_lot: list[str]) -> None:
        """Call it while `writing`. Once that commits the import stands, whatever happens next."""
        self._record.update(closed=True, recipient=player)
        self._hand_over(first_lot)

    def finish(self) -> None:
        """Hand over what is due, and erase the rest. It is safe to stop this, or repeat it."""
        self._record.update(closed=True)
        for lot in self.lots():
            with self._turns.take():
                self._hand_over(lot)
        for character_id in list(self._heroes.values_list("id", flat=True)):
            self._erase(character_id)
        Player.objects.filter(pk=self._holder_id).delete()

    def _hand_over(self, lot: list[str]) -> None:
        # Again if a merge replaced the recipient while we waited for their row.
        while recipient := self._record.values_list("recipient", flat=True).first():
            if player := Player.objects.select_for_update(no_key=True).filter(pk=recipient).first():
                keys = player.characters.exclude(creation_key=None).values("creation_key")
                self._heroes.filter(id__in=lot).exclude(creation_key__in=keys).update(player=player)
                return

    def _erase(self, character_id: str) -> None:
        entries = Entry.objects.filter(character=character_id).order_by("number")
        sized = entries.values_list("number", characters_in(Entry, overhead=2000))
        while batch := next(batches(sized[:100], itemgetter(1), BATCH_BYTES), None):
            with self._turns.take():
                entries.filter(number__lte=batch[-1][0]).delete()
        with self._turns.take():
            self._heroes.filter(id=character_id).only("id").delete()


@contextmanager
def new_stage() -> Iterator[Stage]:
    sweep()
    with transaction.atomic():
        stage = Stage(Staging.objects.create(holder=Player.objects.create()).holder_id)
    try:
        yield stage
    except BaseException:
        # If the database is the trouble, a later sweep does this.
        with suppress(db.Error):
            stage.finish()
        raise
    stage.finish()


def sweep() -> None:
    """Clear up after imports whose process was killed, or lost its database."""
    abandoned = Staging.objects.filter(touched_at__lt=timezone.now() - ABANDONED_AFTER)
    for holder_id in list(abandoned.values_list("holder", flat=True)):
        if abandoned.filter(holder=holder_id).update(closed=True, touched_at=timezone.now()):
            Stage(holder_id).finish()


def sweep_for_ever() -> None:
    """For a thread of the server."""
    while True:
        time.sleep(_SECONDS_BETWEEN_SWEEPS)
        try:
            sweep()
        except db.Error as error:
            logging.getLogger(__name__).warning("Unfinished imports were not cleared: %s", error)
        finally:
            connection.close()
