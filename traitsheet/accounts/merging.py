"""Making one player of two."""

from django.db import transaction
from django.db.models import ManyToOneRel

from traitsheet.accounts.models import Player, PlayerKey


@transaction.atomic
def merge(guest: Player, into: Player) -> bool:
    """Move everything that `guest` has. Their key links come too, unless `into` is an account.

    False, with nothing changed, if `guest` is an account or either player has gone meanwhile.
    """
    # In a fixed order, so that opposite merges take turns.
    pair = Player.objects.select_for_update(no_key=True).filter(pk__in=[guest.pk, into.pk])
    users = dict(pair.order_by("pk").values_list("pk", "user"))
    if len(users) < 2 or users[guest.pk]:
        return False
    hold_everything(guest)
    if users[into.pk]:
        shut_out(guest)
    for relation in _relations():
        _move(relation, guest, into)
    Player.objects.filter(pk=guest.pk).delete()
    return True


def shut_out(guest: Player) -> None:
    """Whoever has seen a guest's link, or made a token with it, must not get an account by it."""
    guest.keys.all().delete()
    guest.tokens.all().delete()


def hold_everything(player: Player) -> None:
    """Before a player is deleted, wait for changes to their heroes, and hold off new rows."""
    # Heroes come before the full lock: a change that holds one may need its player to commit.
    players = Player.objects.filter(pk=player.pk).values_list("pk")
    list(players.select_for_update(no_key=True))
    list(player.characters.select_for_update().order_by("pk").values_list("pk"))
    list(players.select_for_update())


def has_anything(player: Player) -> bool:
    """Would a hero, a party or the like be left behind without this player's key?"""
    return any(
        relation.field.model._base_manager.filter(**{relation.field.name: player}).exists()
        for relation in _relations()
        if relation.field.model is not PlayerKey
    )


def _relations() -> list[ManyToOneRel]:
    # Unlike `related_objects`, this includes relations that have no name on the player's side.
    fields = Player._meta.get_fields(include_hidden=True)
    return [field for field in fields if isinstance(field, ManyToOneRel)]


def _move(relation: ManyToOneRel, guest: Player, into: Player) -> None:
    table, owner = relation.field.model, relation.field.name
    changes: dict[str, object] = {owner: into}
    # Such a key is unique to each player, and matters only while its form is being sent.
    if any(field.name == "creation_key" and field.null for field in table._meta.fields):
        changes["creation_key"] = None
    table._base_manager.filter(**{owner: guest}).update(**changes)
