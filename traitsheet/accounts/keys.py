"""The secret keys that open a player's heroes."""

import hashlib
import secrets

from django.db import transaction
from django.urls import reverse

from traitsheet.accounts.models import Player, PlayerKey


def digest(key: str) -> str:
    # Keys are long and random, so a fast hash is enough.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def issue_key(player: Player) -> str:
    key = secrets.token_hex(20)
    PlayerKey.objects.create(digest=digest(key), player=player)
    return key


def player_with(key: str) -> Player | None:
    return Player.objects.filter(keys=digest(key)).first() if key else None


@transaction.atomic
def replace_keys(player: Player) -> str:
    """Shut out every link and device, and return the one key that now works."""
    player.keys.all().delete()
    return issue_key(player)


def key_path(key: str) -> str:
    """Browsers never send a fragment, so the key reaches no log, ours or a proxy's."""
    return f"{reverse('key')}#{key}"
