"""Account names. `User.first_name` has one as it was typed, and `User.username` has it folded."""

import unicodedata

from django.contrib.auth.models import User

LONGEST = 40


def tidied(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def folded(name: str) -> str:
    # Folded here, since SQLite ignores the case of ASCII letters only.
    return tidied(tidied(name).casefold()).replace("’", "'")


def user_named(name: str) -> User | None:
    return User.objects.filter(username=folded(name)).select_related("player").first()
