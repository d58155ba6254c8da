"""One-line fields, where the player has already said what kind of thing they are typing."""

from rules.base import limits
from rules.hero import Condition
from rules.notation.items import cells, listed, tidy
from rules.notation.keys import take_key
from rules.notation.parts import condition_from, run_together, trait_from, two_weapon_rank
from rules.notation.phrases import take_apart
from rules.notation.scores import Unreadable
from rules.parts.traits import Kind, Trait
from rules.refusals import Refusal

_KINDS: dict[str | None, Kind] = {
    "archetype": "archetype",
    "second_archetype": "second_archetype",
    "trait": "regular",
}
_NO_TRAIT = "Type a trait, such as “wiry +2”."


def read_trait(line: str, *, kind: Kind = "regular") -> Trait:
    """With no value it is +1, or 2 for the first archetype.

    A regular trait that is typed as an archetype (`Archetype: …`, `(A)`) comes back as one.
    """
    return _trait(tidy(line), kind)


def read_traits(line: str) -> tuple[Trait, ...]:
    """Every trait of a line that may hold several, between bars or in a list."""
    items = [item for cell in cells(line) for item in listed(cell)]
    if not items:
        raise Refusal(_NO_TRAIT)
    if len(items) > limits.TRAITS:
        raise Refusal(f"A hero can have at most {limits.TRAITS} traits.")
    return tuple(_trait(item, "regular") for item in items)


def read_two_weapons(line: str) -> int | None:
    """The rank that `two weapon fighting -1/-3` stands for, or None for any other line."""
    try:
        return two_weapon_rank(tidy(line))
    except Unreadable:
        return None


def read_condition(line: str) -> Condition:
    """With no value it is +1, as a trait is."""
    key, rest = take_key(item := tidy(line))
    if not item:
        raise Refusal("Type a condition, such as “chilled −1”.")
    return condition_from(take_apart(rest if key == "condition" else item))


def _trait(item: str, kind: Kind) -> Trait:
    if not item:
        raise Refusal(_NO_TRAIT)
    if kind == "regular" and two_weapon_rank(item) is not None:
        raise Refusal("Two weapon fighting is a rank, not a trait. Type it on its own.")
    key, rest = take_key(item)
    phrase = take_apart(rest if key in _KINDS else item)
    if kind == "regular":
        kind = _KINDS.get(key, "archetype" if "archetype" in phrase.marks else kind)
    trait, _, ignored = trait_from(phrase, kind)
    if ignored:
        raise Refusal(ignored[0])
    if run_together(phrase):
        raise Refusal(
            "That looks like more than one trait. Put “ | ” between them, "
            "or double quotes round the name if it is one."
        )
    return trait
