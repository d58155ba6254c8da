"""A prepared query or write gives what the ORM gives, or raises."""

from itertools import count

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import FieldDoesNotExist
from django.db import DatabaseError, connection, connections
from django.db.models import Count
from django.db.transaction import TransactionManagementError

from traitsheet.accounts.models import Player, Tally
from traitsheet.characters.models import Character, Trait
from traitsheet.lib.prepared import NeedsTheOrm, Prepared, delete, insert, update

NAMES = ["Mara", "mara", "Mara Voss", "M_ra", "100%", "a\\b", ""]
TURNS = count()
heroes = Character.objects.order_by("id")


@pytest.fixture
def player():
    player = Player.objects.create()
    for name in NAMES:
        Character.objects.create(player=player, name=name, state={"name": name})
    return player


@pytest.mark.parametrize("lookup", ["exact", "gt", "lte"])
def test_a_comparison_finds_what_the_orm_finds(player, lookup):
    def build(name):
        return heroes.filter(**{f"name__{lookup}": name}).values_list("id", "state", "updated_at")

    prepared = Prepared(build)
    assert [prepared.rows(name) for name in NAMES] == [list(build(name)) for name in NAMES]


def test_an_object_is_whole(player):
    found = Prepared(lambda name: heroes.filter(name=name)).one("M_ra")
    assert heroes.values().get(name="M_ra").items() <= vars(found).items()


def test_ignoring_case_is_right_or_refused(player):
    prepared = Prepared(lambda name: heroes.filter(name__iexact=name).values_list("name"))
    if connection.vendor == "sqlite":
        with pytest.raises(NeedsTheOrm):
            prepared.rows("m_ra")
    else:
        assert prepared.rows("m_ra") == [("M_ra",)]


@pytest.mark.parametrize(
    "build",
    [
        lambda name: heroes.filter(name__startswith=name),
        lambda name: heroes.filter(name__icontains=name),
        lambda name: heroes.filter(name__endswith=name),
        lambda name: heroes.filter(name=name.lower()),
        lambda name: heroes.filter(name=name.strip()),
        lambda name: heroes.filter(name=name) if name else heroes.all(),
        lambda name: heroes.filter(name=name, version=next(TURNS)),
        lambda name: heroes.filter(name=name).values_list("name"),
        lambda name: heroes.filter(name=name).defer("name"),
        lambda name: heroes.filter(name=name).select_related("player"),
        lambda name: heroes.filter(name=name).prefetch_related("entries"),
        lambda name: heroes.filter(name=name).annotate(Count("entries")),
    ],
)
def test_a_query_that_would_differ_is_refused(build):
    with pytest.raises(NeedsTheOrm):
        Prepared(build).one("Mara")


@pytest.mark.parametrize("values", [(), (None,), ("Mara", "Tam")])
def test_the_values_must_be_the_right_number_of_texts(values):
    with pytest.raises(TypeError):
        Prepared(lambda name: heroes.filter(name=name)).rows(*values)


def test_a_lock_needs_a_transaction_each_time(monkeypatch):
    prepared = Prepared(lambda name: heroes.filter(name=name).select_for_update())
    assert prepared.one("Mara") is None
    with monkeypatch.context() as outside, pytest.raises(TransactionManagementError):
        outside.setattr(connections["default"], "in_atomic_block", False)
        prepared.one("Mara")


def test_an_insert_stores_what_save_stores():
    earlier, ours = Player.objects.create(knows_of_key=True), Player(knows_of_key=True)
    insert(ours)
    stored = Player.objects.get(pk=ours.pk)
    assert stored.knows_of_key and stored.created_at == ours.created_at >= earlier.created_at


def test_an_update_writes_only_the_named_fields(player):
    hero, other = heroes.get(name="Mara"), Player.objects.create()
    hero.player, hero.state, hero.name = other, {"coin": 3}, "Tam"
    update(hero, "player", "state")
    assert list(other.characters.values_list("name", "state")) == [("Mara", {"coin": 3})]


def test_a_delete_removes_what_the_orm_would(draft):
    kept = list(Trait.objects.exclude(part_id=2).order_by("pk"))
    assert Trait.objects.count() == len(kept) + 1
    delete(Trait, character=draft.id, part_id=2)
    assert list(Trait.objects.order_by("pk")) == kept


@pytest.mark.parametrize(
    ("write", "error"),
    [
        (lambda player: insert(Tally(key="k")), NeedsTheOrm),
        (lambda player: insert(Character(player=player)), NeedsTheOrm),
        (lambda player: insert(player), NeedsTheOrm),
        (lambda player: insert(User(username="has its own save")), NeedsTheOrm),
        (lambda player: insert(Player(user=User())), ValueError),
        (lambda player: update(player, "knows_of_key", "wings"), FieldDoesNotExist),
        (lambda player: update(player, "characters"), NeedsTheOrm),
        (lambda player: update(player, "id"), NeedsTheOrm),
        (lambda player: update(player), NeedsTheOrm),
        (lambda player: update(Player(pk=player.pk + 1), "knows_of_key"), DatabaseError),
        (lambda player: delete(Player, id=player.pk), NeedsTheOrm),
        (lambda player: delete(Trait, wings=2), FieldDoesNotExist),
        (lambda player: delete(Trait, part_id=None), NeedsTheOrm),
        (lambda player: delete(Trait), NeedsTheOrm),
    ],
)
def test_a_write_that_would_differ_is_refused(player, write, error):
    with pytest.raises(error):
        write(player)
