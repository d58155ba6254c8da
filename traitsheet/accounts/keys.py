"""The secret keys that open a player's heroes.

Only their hashes are stored. A key link has its key after the `#`, so it reaches no log.
"""

import hashlib
import secrets

from django.urls import reverse
from django.utils.crypto import salted_hmac

from traitsheet.accounts.models import Player, PlayerKey

_KEY_BYTES = 20


def digest(key: str) -> str:
    # Keys are long and random, so a fast hash is enough.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def key_from(seed: str) -> str:
    """The same key for the same secret seed, so that a repeated request does no harm."""
    return salted_hmac("player key", seed, algorithm="sha256").hexdigest()[: 2 * _KEY_BYTES]


def issue_key(player: Player, key: str = "") -> str:
    key = key or secrets.token_hex(_KEY_BYTES)
    PlayerKey.objects.create(digest=digest(key), player=player)
    return key


def player_with(key: str) -> Player | None:
    return Player.objects.filter(keys=digest(key)).first() if key else None


def held_player(key: str) -> Player | None:
    """As `player_with`, but safe from a merge until the caller's transaction ends."""
    while player := player_with(key):
        if held := Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first():
            return held
    return None


def revoke_key(key: str) -> None:
    PlayerKey.objects.filter(digest=digest(key)).delete()


def replace_keys(player: Player, key: str) -> None:
    """Make this the player's only key. The caller must have locked the player."""
    player.keys.all().delete()
    # Whoever had the old key could have made one of these.
    player.tokens.all().delete()
    issue_key(player, key)


def key_path(key: str) -> str:
    """Browsers never send a fragment, so the key reaches no log, ours or a proxy's."""
    return f"{reverse('key')}#{key}"
