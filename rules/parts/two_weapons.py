"""Fighting with two weapons: what each rank of training leaves of the penalties."""

TWO_WEAPONS = "two-weapon training"
UNTRAINED = (-2, -4)


def penalties(rank: int) -> tuple[int, int]:
    """The modifiers of the first and the second attack.

    >>> penalties(3)
    (0, -1)
    """
    first, second = UNTRAINED
    return min(0, first + rank), min(0, second + rank)
