"""The words before a colon that say what an item is."""

import re

from rules.notation.scores import is_only_a_score

_SPELLINGS = {
    "name": "name, character name, hero name",
    "description": "description, background, backstory",
    "rules": "rules, house rules",
    "fray": "fray, fray die, fray dice, fray class",
    "archetype": "archetype, first archetype, 1st archetype",
    "second_archetype": "second archetype, 2nd archetype, secondary archetype",
    "trait": "trait, traits, regular traits, positive traits, positives, attributes",
    "flaws": "negative trait, negative traits, negatives, flaw, flaws, weaknesses",
    "ability": "ability, special ability",
    "abilities": "abilities, special abilities",
    "condition": "condition, conditions, temporary trait, temporary traits",
    "status": "status",
    "level": "level, lvl",
    "xp": "xp, exp, experience",
    "points": "points, kept points, points kept, points left, unspent points",
    "hp": "hp, hit points, max hp",
    "ac": "ac, armour class, armor class",
    "ability_slots": "ability slots",
    "attack_bonus": "attack bonus",
    "collapse_at": "collapse at",
    "dc_after_failure": "dc after failure",
    "armour_encumbers": "armour encumbers, armor encumbers",
    "belongings": "equipment, gear, goals, inventory, items, languages, notes, treasure, weapons",
    "everyday": "age, alignment, campaign, class, coins, copper, cp, date, eyes, gender, goal, "
    "gold, gp, hair, height, money, note, page, player, pronouns, race, rations, session, sex, "
    "silver, sp, species, version, wealth, weapon, weight",
}
_KEYS = {word: key for key, words in _SPELLINGS.items() for word in words.split(", ")}
_NUMBERED = {"level", "xp", "points", "hp", "ac", "everyday"}

_WITH_COLON = re.compile(r"([\w -]{1,24}?) ?(\([^()]{1,12}\))? ?[:=] ?(.*)")
_WITH_COMMA = re.compile(r"([\w -]{1,24}?)(?:,| [-–—] ) ?(.+)")
_WITH_NUMBER = re.compile(r"([a-zA-Z ]{1,24}?),? (\d++(?: ?/ ?\d++)?|1?d\d++)")


def key_named(words: str) -> str | None:
    return _KEYS.get(" ".join(words.lower().replace("-", " ").split()))


def take_key(item: str) -> tuple[str | None, str]:
    """The known key and what follows it, or None and the whole item."""
    if (found := _WITH_COLON.fullmatch(item)) and (key := key_named(found[1])):
        if not found[2]:
            return key, found[3]
        if key.endswith("archetype") and is_only_a_score(found[2]):
            return key, f"{found[3]} {found[2]}"
    found = _WITH_COMMA.fullmatch(item)
    if found and (key := key_named(found[1])) and key.endswith("archetype"):
        return key, found[2]
    found = _WITH_NUMBER.fullmatch(item)
    if found and (key := key_named(found[1])) in {*_NUMBERED, "fray"}:
        return key, found[2]
    return None, item
