"""The words that say what a line is, before a colon or as a heading."""

import re

from rules.notation.gear.usual_gear import CONTAINER
from rules.notation.phrases.scores import is_only_a_score

_SPELLINGS = {
    "name": "name, character name, hero name, character, hero, pc, full name",
    "description": "description, background, backstory, appearance, about, bio, biography, "
    "history, looks, story",
    "rules": "rules, house rules",
    "fray": "fray, fray die, fray dice, fray class",
    "class": "class, concept, profession, occupation, race/class, race & class",
    "archetype": "archetype, archetypes, first archetype, 1st archetype",
    "second_archetype": "second archetype, 2nd archetype, secondary archetype, archetype 2",
    "trait": "trait",
    "traits": "traits, regular traits, other traits, positive traits, positives, attributes, "
    "strengths, advantages, skills, talents, virtues, merits, perks, edges, pros, good at, "
    "strong points, aspects, qualities, boons, good stuff, pluses, assets",
    "flaw": "negative trait, flaw, weakness, drawback, disadvantage",
    "flaws": "negative traits, negatives, flaws, weaknesses, drawbacks, disadvantages, faults, "
    "hindrances, vices, cons, bad at, weak points, banes, penalties, shortcomings, bad stuff, "
    "minuses, problems, liabilities",
    "ability": "ability, special ability",
    "abilities": "abilities, special abilities, specials, powers, spells, class abilities, feats",
    "condition": "condition, temporary trait",
    "conditions": "conditions, temporary traits, temp traits, injuries, status effects",
    "gear": "gear, equipment, inventory, item, items, weapon, weapons, armour, armor, carrying, "
    "carries, carried, possessions, belongings, kit, pack, backpack, loot, treasure, stuff, "
    "wearing, worn, equipped, supplies, on person, bag",
    "pool": "pool, pools, resources",
    "coin": "coin, coins, money, purse, cash",
    "gold": "gold, gp, wealth",
    "rations": "rations",
    "status": "status",
    "level": "level, lvl, lv",
    "xp": "xp, exp, experience",
    "next_xp": "next level at, next level",
    "points": "points, kept points, points kept, points left, unspent points",
    "hp": "hp, hit points, max hp, maximum hp, hp max, hitpoints, h.p.",
    "current_hp": "current hp, current hit points, hp now, hp left",
    "ac": "ac, armour class, armor class",
    "ability_slots": "ability slots",
    "attack_bonus": "attack bonus",
    "collapse_at": "collapse at",
    "dc_after_failure": "dc after failure",
    "armour_encumbers": "armour encumbers, armor encumbers",
    "xp_track": "xp track",
    "oracle_yes": "oracle yes",
    "adventure": "adventure",
    "deaths_defied": "deaths defied",
    "day": "day",
    "turn": "turn",
    "load": "load",
    "ration_price": "ration price",
    "pack_animal": "pack animal",
    "fed": "fed today",
    "ration_saves": "ration saves passed",
    "figures": "stats, statistics, combat, basics, vitals, details, derived stats, numbers",
    "notes": "notes, private notes, goals, languages, journal, log, session notes, secrets, "
    "contacts, allies, enemies, quests, to do, todo",
    "everyday": "age, alignment, campaign, copper, cp, date, eyes, gender, goal, hair, height, "
    "note, page, player, pronouns, race, session, sex, silver, sp, species, version, weight, "
    "class bonus, initiative, born, home, total, subtotal, points spent",
}
_KEYS = {word: key for key, words in _SPELLINGS.items() for word in words.split(", ")}
# These say what a list holds only when they head it: elsewhere they are a trait's words.
_HEADINGS = {"good": "traits", "positive": "traits", "bad": "flaws", "negative": "flaws"}
# These head a list. Alone on a line, any other key heads just the next line.
LISTS = {"trait", "traits", "flaw", "flaws", "ability", "abilities", "condition", "conditions"}
LISTS |= {"gear", "pool", "description", "notes"}
_NUMBERED = {"level", "xp", "points", "hp", "current_hp", "ac", "fray", "coin", "gold", "rations"}
_NUMBERED |= {"everyday"}
_DASHED = {"name", "archetype", "second_archetype", "fray", "rules", "class", "gear", "traits"}
_DASHED |= {"flaws", "abilities", "ability", "condition", "conditions", "description"}
# With just a value after them, as in `Contacts: +2`, these are no keys.
_NEVER_A_NUMBER = {"traits", "flaws", "abilities", "gear", "description", "notes", "status"}
_LONGEST_HEADING = 4
_LONGEST_KEY = 40

_NUMBERED_KEY = re.compile(r"(trait|flaw|ability|item|condition) #?\d\d?: (.+)", re.IGNORECASE)
# Keys only in this form, since `Power` and `Power: +2` are traits.
_MAGIC_KEY = re.compile(r"(power|speciali?ty) ?: ?(?![-+−–(\[ ]*+\d++\b)(.+)", re.IGNORECASE)
# A key only before a stat line, since `Companion: a hawk +2` is a trait.
_COMPANIONS = re.compile(r"(?:companion|hireling|retainer|follower)s?|henchm[ae]n", re.IGNORECASE)
_HIT_DICE = re.compile(r"\bHD:? ?\d|\d ?HD\b", re.IGNORECASE)
_WITH_COLON = re.compile(r"([\w ./&-]{1,24}?) ?(\([^()]{1,12}\))? ?[:=：] ?(.*)")
_WITH_COMMA = re.compile(r"([\w -]{1,24}?)(,| [-–—] ) ?(.+)")
_VALUE_FIRST = re.compile(r"(\+?\d++) ?:? ((?:\w++ )?archetype)(?:[,:]| [-–—]) (.+)", re.IGNORECASE)
_ARMOUR_CLASS = re.compile(r"armou?r: (\d++(?: \([^()]*+\))?)", re.IGNORECASE)
_WITH_NUMBER = re.compile(
    r"([a-zA-Z. ]{1,24}?)(?:,| [-–—])? (\d[\d,]*+(?:(?: ?/ ?| of )\d++)?|1?d\d++)"
)


def key_named(words: str) -> str | None:
    if len(words) > _LONGEST_KEY:
        return None
    return _KEYS.get(" ".join(words.lower().replace("-", " ").split()))


def side_named(words: str) -> str | None:
    return _HEADINGS.get(words.lower().removeprefix("the "))


def lists_in(text: str) -> set[str]:
    """The kinds of list that single words of the text name."""
    named = (key_named(word) or side_named(word) for word in re.findall(r"[^\W\d]+", text))
    return {"flaws" if key == "flaw" else key for key in named if key in LISTS}


def list_named(heading: str) -> str | None:
    """What a heading such as `My flaws (3)` or `Weapons & armour` lists, if its words agree."""
    title = heading.partition("(")[0]
    words = re.findall(r"[^\W\d]+", title)
    if (key := key_named(" ".join(words))) or not any(map(key_named, words)):
        return key or side_named(" ".join(words))
    if (named := lists_in(title)) == {"flaws", "traits"}:
        return "traits" if re.search(r"[&/,]| and | or ", title.lower()) else "flaws"
    return named.pop() if len(named) == 1 and len(words) <= _LONGEST_HEADING else None


def is_a_companion(label: str, words: str) -> bool:
    """Whether these words, after that key or under that heading, are a companion's stat line."""
    return bool(_COMPANIONS.fullmatch(label.strip()) and _HIT_DICE.search(words))


def take_key(item: str) -> tuple[str | None, str]:
    """The known key and what follows it, or None and the whole item."""
    if (found := _VALUE_FIRST.fullmatch(item)) and (key := key_named(found[2])):
        return key, f"{found[1]}: {found[3]}"
    if found := _NUMBERED_KEY.fullmatch(item):
        return found[1].lower().replace("item", "gear"), found[2]
    if found := _MAGIC_KEY.fullmatch(item):
        return "power" if found[1].lower() == "power" else "specialty", found[2]
    label, _, rest = item.partition(":")
    if is_a_companion(label, rest):
        return "companion", rest.strip()
    if found := _ARMOUR_CLASS.fullmatch(item):
        return "ac", found[1]
    holder = CONTAINER.match(item)
    if holder and (inside := item[holder.end() :].strip()) and not is_only_a_score(inside):
        return "gear", item
    found = _WITH_COLON.fullmatch(item)
    if found and (key := key_named(found[1]) or side_named(found[1])):
        if key.endswith("archetype") and found[2] and is_only_a_score(found[2]):
            return key, f"{found[3]} {found[2]}"
        no_count = key in _NEVER_A_NUMBER or (key == "gold" and not found[3][:1].isdigit())
        if no_count and is_only_a_score(found[3]):
            return None, item
        if not found[2] or key in LISTS:
            return key, found[3]
    if (found := _WITH_COMMA.fullmatch(item)) and (key := key_named(found[1])) in _DASHED:
        comma_serves = found[2] != "," or str(key).endswith("archetype")
        if comma_serves and not is_only_a_score(found[3]):
            return key, found[3]
    found = _WITH_NUMBER.fullmatch(item)
    if found and (key := key_named(found[1])) in _NUMBERED:
        return key, found[2]
    return None, item
