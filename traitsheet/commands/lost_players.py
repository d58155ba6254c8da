"""Finds a player by one of their heroes, and gives them a way back in."""

from collections.abc import Sequence

from traitsheet.accounts.keys import issue_key, key_path
from traitsheet.accounts.reset_links import reset_path
from traitsheet.characters.models import Character
from traitsheet.lib.failure import Failure
from traitsheet.lib.folding import folded


def recover_player(name: str, urls: Sequence[str]) -> str:
    """Make a link for the one player whose heroes match, and return what to tell the host."""
    heroes = _matching_heroes(name)
    if not heroes:
        raise Failure(f"No hero has {name!r} in their name. Try a shorter part of it.")
    listing = [_describe(hero) for hero in heroes]
    if len({hero.player_id for hero in heroes}) > 1:
        advice = f"Run it again with the right hero's id: traitsheet recover {heroes[0].id}"
        raise Failure("\n".join([f"Heroes of several players match {name!r}:", *listing, advice]))
    player = heroes[0].player
    if user := player.user:
        path = reset_path(user)
        meaning = f"For an hour, this link resets the password of their account, {user.first_name}."
    else:
        path = key_path(issue_key(player))
        meaning = "This private key link opens all of that player's heroes."
    return "\n".join(
        [
            "Found:",
            *listing,
            f"{meaning} Give it only to them.",
            *(f"  {url}{path}" for url in urls),
        ]
    )


def _matching_heroes(name: str) -> list[Character]:
    wanted = _folded(name)
    if not wanted:
        raise Failure("Give part of a hero's name, or the hero's id.")
    # Compared here, since SQLite ignores the case of ASCII letters only.
    heroes = Character.objects.only("name", "player", "shelf", "updated_at").order_by("-updated_at")
    matches = []
    for hero in heroes.iterator():
        if hero.id == name.strip():
            return [hero]
        if wanted in _folded(hero.name):
            matches.append(hero)
    return matches


def _folded(text: str) -> str:
    return " ".join(folded(text).split())


def _describe(hero: Character) -> str:
    # Players choose names, and control characters in one would command the host's terminal.
    name = "".join(letter if letter.isprintable() else " " for letter in hero.name) or "Unnamed"
    return f"  {hero.id}  {name} ({hero.shelf}, last changed {hero.updated_at:%Y-%m-%d %H:%M} UTC)"
