"""Merges and erasures, and what else may be happening at that moment."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import User
from django.db import connection, transaction

from tests.web.visitors import everything_stored, forget_heroes
from traitsheet.accounts.keys import player_with
from traitsheet.accounts.merging import merge
from traitsheet.accounts.models import Player
from traitsheet.characters import rows
from traitsheet.characters.models import Character


def test_nothing_of_a_players_can_clash_in_a_merge():
    for relation in Player._meta.related_objects:
        table = relation.related_model._meta
        assert relation.one_to_many and not table.unique_together
        for constraint in table.total_unique_constraints:
            if relation.field.name in constraint.fields:
                assert "creation_key" in constraint.fields and table.get_field("creation_key").null


def test_guests_keep_their_parties_and_tokens(owner, sheet, stranger):
    guest, other = player_with(owner.key), player_with(stranger.key)
    guest.parties.create(name="The Weir")
    guest.tokens.create(name="bot", digest="a")
    assert merge(guest, into=other)
    assert (other.parties.count(), other.tokens.count(), other.keys.count()) == (1, 1, 2)


def test_an_account_is_never_merged_away(owner, sheet, stranger):
    account = Player.objects.create(user=User.objects.create(username="wren"))
    before = everything_stored()
    assert not merge(account, into=player_with(owner.key))
    assert everything_stored() == before


@pytest.mark.parametrize("where", ["sheet", "home", "zip"])
def test_a_hero_erased_while_being_read_is_gone(owner, sheet, monkeypatch, where):
    stamp = rows.stamp

    def erase_first(character):
        Character.objects.filter(id=character.id).delete()
        return stamp(character)

    forget_heroes()
    monkeypatch.setattr(rows, "stamp", erase_first)
    response = owner.get({"sheet": sheet.url, "home": "/", "zip": "/heroes/export.zip"}[where])
    assert response.status_code == (404 if where == "sheet" else 200)
    assert sheet.id.encode() not in response.content


def test_a_hero_erased_while_being_exported_is_gone(owner, sheet, monkeypatch):
    def erase(character):
        Character.objects.filter(id=character.id).delete()

    monkeypatch.setattr("traitsheet.files.exporting.portrait_bytes", erase)
    assert owner.get(f"{sheet.url}export.json").status_code == 404


def during_a_merge(guest, into, request):
    """The answer to a request that has to wait for the merge's locks."""

    def send():
        try:
            return request()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic(), connection.cursor() as cursor:
            assert merge(player_with(guest.key), into=player_with(into.key))
            answer = pool.submit(send)
            for _ in range(1000):
                cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
                if cursor.fetchone():
                    break
                threading.Event().wait(0.01)
            else:
                pytest.fail("The request never waited.")
        return answer.result()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time")
@pytest.mark.django_db(transaction=True)
class TestDuringAMerge:
    def test_a_tap_lands(self, owner, sheet, stranger):
        during_a_merge(owner, stranger, lambda: sheet.do("lose_hp", amount=1))
        assert sheet.hero.hp == 7

    def test_a_new_hero_joins_the_rest(self, owner, sheet, stranger):
        new = during_a_merge(owner, stranger, owner.start)
        assert new.id in stranger.read("/") and Player.objects.count() == 1

    def test_the_opposite_merge_loses_nothing(self, owner, sheet, stranger):
        answer = during_a_merge(
            owner, stranger, lambda: stranger.send("/key/open/", link=owner.key, choice="merge")
        )
        assert answer.status_code == 302 and Player.objects.get().characters.count() == 2
        assert sheet.id in owner.read("/") and sheet.id in stranger.read("/")
