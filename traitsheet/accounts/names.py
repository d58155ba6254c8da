"""Account names. `User.first_name` has one as it was typed, and `User.username` has it folded."""

import unicodedata

from django.contrib.auth.models import User

LONGEST = 40
UNFIT = f"A name is up to {LONGEST} characters that can be seen."


def tidied(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def is_fit(name: str) -> bool:
    return name.isprintable() and 0 < len(name) <= LONGEST


def folded(name: str) -> str:
    # Folded here, since SQLite ignores the case of ASCII letters only.
    return tidied(tidied(name).casefold()).replace("’", "'")


def user_named(name: str) -> User | None:
    return User.objects.filter(username=folded(name)).select_related("player").first()
