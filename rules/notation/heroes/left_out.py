"""What text leaves out of a hero. Every other field is written, and read back."""

# The words for the player, and the fields that they stand for.
LEFT_OUT: dict[str, tuple[str, ...]] = {
    "private notes, and the notes on items": ("items.description",),
    "the portrait, the history and the journal, with its sessions": ("session", "in_session"),
    "how the hero grew: each level’s HP, the points spent, and where each trait came from": (
        "levels.hp",
        "levels.working",
        "hp_correction",
        "purchases",
        "traits.origin",
    ),
    "whether a draft’s Fray class came from an idea": ("fray_from_idea",),
    "the latest spell and its saves, and any link to a trait that is gone": (
        "casting",
        "last_saves",
    ),
    "how the hero’s story ended": ("ending",),
    "a fight and its foes": ("foe", "fight"),
    "a search for food that is under way": ("food.area", "food.forages_today", "food.reward_due"),
    "which traits were last picked for a save, a light or a forage": (
        "conditions.track.picks",
        "food.picks",
        "food.forage_picks",
    ),
}
