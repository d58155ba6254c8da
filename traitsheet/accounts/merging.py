"""Making one player of two."""

from django.db import transaction

from traitsheet.accounts.models import Player


@transaction.atomic
def merge(guest: Player, into: Player) -> None:
    """Move everything that `guest` has. Their key links then open the joined heroes."""
    # Locked in a fixed order, and against a hero being made for the guest meanwhile.
    list(Player.objects.select_for_update().filter(pk__in=[guest.pk, into.pk]).order_by("pk"))
    guest.characters.update(player=into, creation_key=None)
    guest.keys.update(player=into)
    guest.delete()
