"""One and several of an English name: `wolf` and `wolves`."""

import re

# Endings of one and of several. The first that fits is used.
_ENDINGS = (
    *((same, same) for same in ("folk", "fish", "sheep", "deer", "dead", "kin", "spawn", "drow")),
    *((same, same) for same in ("drowned", "damned", "cursed", "possessed", "infected", "burned")),
    *((same, same) for same in ("fallen", "risen", "forsaken", "forgotten", "chosen", "born")),
    *((word, word + "s") for word in ("human", "shaman", "caiman", "cockatrice", "axe")),
    *((word, word + "s") for word in ("zombie", "pixie", "nixie", "brownie", "faerie", "genie")),
    *((word, word + "s") for word in ("kelpie", "selkie", "valkyrie")),
    ("cyclops", "cyclopes"),
    ("octopus", "octopuses"),
    ("fungus", "fungi"),
    ("child", "children"),
    ("mouse", "mice"),
    ("louse", "lice"),
    ("goose", "geese"),
    ("thief", "thieves"),
    ("knife", "knives"),
    ("wife", "wives"),
    ("loaf", "loaves"),
    ("leaf", "leaves"),
    ("tooth", "teeth"),
    ("man", "men"),
    ("lf", "lves"),
    ("arf", "arves"),
    *((end, end + "es") for end in ("ss", "sh", "ch", "x")),
    *((vowel + "y", vowel + "ys") for vowel in "aeou"),
    ("y", "ies"),
    *((end, end) for end in ("us", "is")),
    ("", "s"),
)
# In `men-at-arms` and `priests of the moon`, the first noun changes.
_AFTER_NOUN = re.compile(r"[ -](?:of|at|in|with|from|on)[ -]| ?[(,]|$", re.IGNORECASE)


def _changed(name: str, to_plural: bool) -> str:
    found = _AFTER_NOUN.search(name)
    assert found
    noun, rest = name[: found.start()], name[found.start() :]
    if not re.search(r"[a-zA-Z]$", noun):
        return name
    for one, several in _ENDINGS:
        old, new = (one, several) if to_plural else (several, one)
        if noun.lower().endswith(new) and not noun.lower().endswith(old) and len(new) > 1:
            return name
        if noun.lower().endswith(old):
            if not old and noun.lower().endswith("s"):
                return name
            stem = noun[: len(noun) - len(old)]
            new = new.capitalize() if noun[len(stem) :].istitle() else new
            return stem + (new.upper() if noun.isupper() else new) + rest
    return name


def singular(name: str) -> str:
    """
    >>> [singular(name) for name in ("Wolves", "men-at-arms", "harpies", "bandit", "knives")]
    ['Wolf', 'man-at-arms', 'harpy', 'bandit', 'knife']
    """
    return _changed(name, to_plural=False) or name


def plural(name: str) -> str:
    return _changed(name, to_plural=True)
