"""Making one player of two.

Every row that points at a player is moved, so none may be unique to its player.
"""

from django.db import transaction
from django.db.models import ManyToOneRel, Q

from traitsheet.accounts.models import Player, PlayerKey


@transaction.atomic
def merge(guest: Player, into: Player) -> bool:
    """Move everything that `guest` has. Their key links come too, unless `into` is an account.

    False, with nothing changed, if `guest` is an account or either player has gone meanwhile.
    """
    # In a fixed order, so that opposite merges cannot deadlock.
    pair = Player.objects.select_for_update(no_key=True).filter(pk__in=[guest.pk, into.pk])
    users = dict(pair.order_by("pk").values_list("pk", "user"))
    if len(users) < 2 or users[guest.pk]:
        return False
    lock_player_and_heroes(guest)
    if users[into.pk]:
        revoke_keys_and_tokens(guest)
    for relation in _foreign_keys_to_player():
        _move_rows(relation, guest, into)
    Player.objects.filter(pk=guest.pk).delete()
    return True


def revoke_keys_and_tokens(guest: Player) -> None:
    """For a guest who joins an account, which their old links and tokens must not open."""
    guest.keys.all().delete()
    guest.tokens.all().delete()


def lock_player_and_heroes(player: Player) -> None:
    """Before a player is deleted: wait for changes under way, and block new rows of theirs."""
    # The full lock comes last, or it could deadlock with a change that has locked a hero.
    players = Player.objects.filter(pk=player.pk).values_list("pk")
    list(players.select_for_update(no_key=True))
    # A party is always locked before a hero: those they referee, and those their heroes are in.
    joined = player.characters.values("membership__party")
    parties = player.parties.model.objects.filter(Q(referee=player) | Q(pk__in=joined))
    list(parties.select_for_update().order_by("pk").values_list("pk"))
    list(player.characters.select_for_update().order_by("pk").values_list("pk"))
    list(players.select_for_update())


def owns_anything(player: Player) -> bool:
    """Whether the player owns anything, such as a hero or a party."""
    return any(
        relation.field.model._base_manager.filter(**{relation.field.name: player}).exists()
        for relation in _foreign_keys_to_player()
        if relation.field.model is not PlayerKey
    )


def _foreign_keys_to_player() -> list[ManyToOneRel]:
    # Unlike `related_objects`, this includes relations that have no name on the player's side.
    fields = Player._meta.get_fields(include_hidden=True)
    return [field for field in fields if isinstance(field, ManyToOneRel)]


def _move_rows(relation: ManyToOneRel, guest: Player, into: Player) -> None:
    table, owner = relation.field.model, relation.field.name
    changes: dict[str, object] = {owner: into}
    # The two players' creation keys could collide, and they only guard against a repeated form.
    if any(field.name == "creation_key" and field.null for field in table._meta.fields):
        changes["creation_key"] = None
    table._base_manager.filter(**{owner: guest}).update(**changes)
