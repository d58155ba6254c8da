"""Deciding what an entry is: by its key or heading, else its shape, else its neighbours.

Where these disagree, the verdict has a remark.
"""

import re
from collections.abc import Sequence

from rules.base.values import signed
from rules.notation.gear.usual_gear import usual
from rules.notation.heroes.adding import Verdict
from rules.notation.lines.facts import FACTS, fray_classes
from rules.notation.lines.traits import two_weapon_rank
from rules.notation.phrases.phrase import Phrase, take_apart
from rules.notation.phrases.prose import has_full_stop, is_sentence, quoted
from rules.notation.phrases.quoting import literal
from rules.notation.phrases.scores import HIGHEST_UNSIGNED, Score, Unreadable
from rules.notation.text.keys import LISTS, key_named, list_named, lists_in
from rules.notation.text.layout import UNKNOWN, Entry
from rules.parts.fray import FRAY_DIE

_SINGULAR = {"traits": "trait", "flaws": "flaw", "abilities": "ability", "conditions": "condition"}
_SET_ASIDE = dict.fromkeys(("everyday", "notes", "figures"), "It is not a trait.")
_SET_ASIDE |= {"struck": "It is struck out.", "score": "A score with no modifier is not a trait."}
_NOTHING = {"none", "none yet", "n/a", "-", "–", "—"}
_LONGEST_PHRASE = 10
_LONGEST_NAME = 5
_HIGHEST_USUAL = 6
_UNKNOWN_KEY = re.compile(r"[^:]{1,30}:")
_NAME_AND_NOTE = re.compile(r"([^:]{1,40}?)(?:: | [-–—] |—)(.+)")
_ADDRESS = re.compile(r"https?://|www\.|\w@\w++\.\w", re.IGNORECASE)
_TITLE = re.compile(r"(?:character|hero|record) sheet$|^my (?:character|hero)$", re.IGNORECASE)
_POOL = re.compile(
    r"(?:\b(?:tokens?|charges|uses|slots|pool|mana|per day)"
    r"|\b(?:spell|magic|hero|fate|luck|ki|power|action|sanity|blood) points"
    r"|^(?:ki|chi|qi|mp))$",
    re.IGNORECASE,
)
# As often a store to spend as a trait.
_POOL_OR_TRAIT = {"luck", "grit", "sanity", "stress", "inspiration", "fate", "stamina", "spells"}
_SUPPLIES = re.compile(
    r"(?:(?:iron|healing|crossbow|oil) )?"
    r"(?:arrows|bolts|torches|candles|potions|spikes|flasks|bandages|rations|backpack|rope|lantern)",
    re.IGNORECASE,
)
# What is left of a value, a list number or a dash, in a name.
_LEFT_OVER = re.compile(
    r"^\d++ | (?:neg|minus|plus|rank|(?<!caster )level|lvl?\.?|-++|\d++)$", re.IGNORECASE
)
_RUN_OF_VALUES = re.compile(r"\(\d\) (?!(?:and|or|but)\b)[^\W\d]|\D [1-6] \D++[1-6] \D")
_LIKE_A_TRAIT = re.compile(r"(\D+?)(?:[ ,:(]++[-+−–]\d\)?|(?<!s) \([1-6]\))")
_PER_DAY = re.compile(r"\D++\d++ ?[x×]?(?: ?/ ?| per | a )(?:day|rest|night)\)?", re.IGNORECASE)
_FIGURE = re.compile(r"attack|to hit|saves?|saving throws?|damage|health|defen[cs]e", re.IGNORECASE)
_DICE = re.compile(r"(?<![^ (])\d*+d\d++(?!\w)|(?<![^ ])[x×]\d++$|^\d++ ?[x×] ", re.IGNORECASE)
_COIN = re.compile(r"\d[\d, ]*+ ?(?:gp|gold(?: pieces)?|coins?)\.?", re.IGNORECASE)
_SMALL_COIN = re.compile(r"\d[\d, ]*+ ?(?:[sc]p|silver|copper)\.?", re.IGNORECASE)


class Judge:
    """Goes through the entries of one text in order. Raises `Unreadable` for a note."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._keys = set(map(_label, entries))
        if any(
            "(a)" in entry.text.lower() or "archetype" in entry.text.lower() for entry in entries
        ):
            self._keys.add("archetype")
        classes = [_fray_class(one.rest) for one in entries if _label(one) == "class"]
        named = any(fray_classes(one.rest) for one in entries if _label(one) == "fray")
        self._fray_class = "" if named else next(filter(None, classes), "")
        self._titles = 0
        self._at_the_top = True
        self._may_be_named = "name" not in self._keys
        self._above = ""
        self._mid_sentence = False
        self._below_flaws = False

    def verdict(self, entry: Entry) -> Verdict:
        self._at_the_top &= not entry.key or entry.key == "everyday"
        verdict = self._verdict(entry)
        remarks = (f"{quoted(entry.text)} {entry.doubt}",) * bool(entry.doubt) + verdict.remarks
        self._at_the_top &= verdict.role in {"title", "heading"}
        self._may_be_named &= verdict.role in {"title", "description", *FACTS} - {"name"}
        self._mid_sentence = verdict.role == "description" and not (
            entry.key or has_full_stop(entry.text)
        )
        if entry.heading or entry.key in {"traits", "flaws"}:
            self._below_flaws = "flaws" in lists_in(entry.text.partition(":")[0])
        elif verdict.role == "trait":
            unmarked_heading = list_named(entry.text) == "flaws" and entry.text[-1].isalpha()
            self._below_flaws |= unmarked_heading or entry.section.key == UNKNOWN
        self._above = "" if _label(entry) else verdict.role
        note = "; ".join(filter(None, (verdict.note, entry.note)))
        return verdict._replace(remarks=remarks, note=note)

    def _verdict(self, entry: Entry) -> Verdict:
        text, label = entry.text, _SINGULAR.get(entry.section.key or "", entry.section.key)
        if entry.heading:
            return Verdict("heading", text)
        if entry.key:
            return self._keyed(entry.key, entry.rest, label)
        if label == "gear":
            like = _LIKE_A_TRAIT.fullmatch(text)
            odd = is_sentence(text) or bool(like and not usual(like[1]))
            return self._keyed(label, text)._replace(remarks=_like_its_heading(text, label) * odd)
        if _ADDRESS.search(text) or label == "notes":
            raise Unreadable("It is not a trait.")
        if two_weapon_rank(text) is not None:
            return Verdict("trait", text)
        phrase = take_apart(text)
        if verdict := self._under_its_heading(entry, phrase):
            return verdict
        valued = phrase.score or phrase.marks
        verdict = _with_value(entry, phrase) if valued else self._without_value(entry, phrase)
        if verdict.remarks or phrase.marks & {"archetype", "flaw"}:
            return verdict
        if label in LISTS and verdict.role != label:
            remark = f"{quoted(text)} does not look like the rest of its list."
            return verdict._replace(remarks=(remark,))
        # Words before a colon may be a key for flaws that is not known.
        near_flaws = self._below_flaws or ":" in phrase.name
        near_flaws |= "flaws" in lists_in(f"{text} {entry.note}")
        if verdict.role == "trait" and phrase.score and not phrase.score.signed and near_flaws:
            remark = f"“{phrase.name}” is read as a strength. If it is a flaw, give it a minus."
            return verdict._replace(remarks=(remark,))
        return verdict

    def _keyed(self, key: str, words: str, label: str | None = None) -> Verdict:
        if key in _SET_ASIDE:
            raise Unreadable(_SET_ASIDE[key])
        if key not in {*FACTS, "description"} and words.lower().strip("().") in _NOTHING:
            return Verdict("nothing to add", words)
        if key == "gold":
            remark = f"{quoted(f'Gold: {words}')} is read as coin."
            return Verdict("coin", words, (remark,) * (label != "gear"))
        if key == "fray":
            # A die alone may fit two classes.
            return Verdict(key, f"{self._fray_class} {words}".strip())
        if key == "class":
            return self._class(words)
        if key in {"traits", "flaws", "flaw"}:
            return _listed_trait(_SINGULAR.get(key, key), words)
        if key.endswith("archetype") and _LEFT_OVER.search((phrase := take_apart(words)).name):
            return Verdict(key, words, doubts_about(phrase))
        return Verdict(_SINGULAR.get(key, key), words)

    def _class(self, words: str) -> Verdict:
        if self._fray_class and _fray_class(words):
            return Verdict("fray", words)
        if "archetype" in self._keys:
            raise Unreadable("It is not a trait.")
        self._keys.add("archetype")
        return Verdict("archetype", words, (f"{quoted(words)} is read as the archetype.",))

    def _under_its_heading(self, entry: Entry, phrase: Phrase) -> Verdict | None:
        """None if the entry's shape rules out what its heading says."""
        text, key, score = entry.text, entry.section.key, phrase.score
        prose = is_sentence(text)
        if key is None or "archetype" in phrase.marks:
            return None
        if key in {"ability", "abilities"} and (not score or score.bare or phrase.runs_on):
            remarks = _like_its_heading(text, "an ability") * bool(score or prose)
            return self._keyed(key, text)._replace(remarks=remarks)
        if key.endswith("archetype") and (score or not prose):
            remark = f"“{phrase.name}” is read as the {key.replace('_', ' ')} of its heading."
            return self._keyed(key, text)._replace(remarks=(remark,))
        if key == "description":
            brief = len(phrase.name.split()) <= _LONGEST_NAME and not phrase.note
            valued = score and (not score.bare or (brief and max(score.numbers) <= _HIGHEST_USUAL))
            fits = prose or not valued
        elif key in {"trait", "traits", "flaw", "flaws"}:
            fits = not score and bool(entry.bulleted or not prose or _NAME_AND_NOTE.fullmatch(text))
        elif key in FACTS:
            fits = not (key == "name" and score) and _states(key, text)
        elif key in {"class", "coin", "gold", "everyday"}:
            fits = not (score and phrase.name)
        else:
            fits = key in {"condition", "conditions", "pool"}
        return self._keyed("traits" if key == "trait" else key, text) if fits else None

    def _without_value(self, entry: Entry, phrase: Phrase) -> Verdict:
        text = entry.text
        if self._at_the_top and (opening := self._opening(text)):
            return opening
        if self._may_be_named and _is_like_a_name(text):
            return Verdict("name", text, (f"{quoted(text)} is read as the name.",))
        if _UNKNOWN_KEY.match(text):
            raise Unreadable("It has no value, and the words before the colon are not a key.")
        if is_sentence(text) or (self._mid_sentence and has_full_stop(text)):
            return Verdict("description", text)
        if len(text.split()) > _LONGEST_PHRASE:
            return _guess("description", text)
        if not any(map(str.isalpha, phrase.name)):
            raise Unreadable("It has no words in it.")
        if entry.section.key == UNKNOWN and not _DICE.search(text):
            heading = quoted(entry.section.title)
            raise Unreadable(f"It has no value, and its heading, {heading}, is not known.")
        like_gear = usual(phrase.name) or _SUPPLIES.search(text) or self._above == "gear"
        guess = _guess("gear", text) if like_gear and not phrase.quoted else Verdict("trait", text)
        return belonging(text, phrase) or guess

    def _opening(self, text: str) -> Verdict | None:
        """The name or a title, if that is what this valueless line at the top is."""
        if "name" in self._keys or _TITLE.search(text):
            if self._titles and is_sentence(text):
                return None
            self._titles += 1
            remarks = (f"{quoted(text)} is read as part of the title.",) * (self._titles > 1)
            return Verdict("title", text, remarks)
        if _UNKNOWN_KEY.match(text) or (is_sentence(text) and not text.istitle()):
            return None
        return None if _DICE.search(text) else Verdict("name", text)


def _label(entry: Entry) -> str | None:
    return None if entry.heading else entry.key or entry.section.key


def _fray_class(words: str) -> str:
    name = literal(words).partition("(")[0].strip().lower().replace("-", " ")
    return name if name in FRAY_DIE else ""


def _like_its_heading(text: str, noun: str) -> tuple[str]:
    return (f"{quoted(text)} is read as {noun}, like its heading.",)


def _guess(role: str, text: str, name: str = "") -> Verdict:
    noun = "a pool" if role == "pool" else role
    return Verdict(role, text, (f"{quoted(name or text)} is read as {noun}, not as a trait.",))


def _is_like_a_name(text: str) -> bool:
    words = text.split()
    capitals = words[0][0].isupper() and words[-1][0].isupper()
    return capitals and len(words) <= _LONGEST_NAME and ":" not in text and not has_full_stop(text)


def _states(key: str, text: str) -> bool:
    try:
        FACTS[key](text)
    except Unreadable:
        return False
    return True


def _listed_trait(role: str, words: str) -> Verdict:
    """In a list of traits, `Greedy: cannot pass a coin` is a name and a note."""
    both = _NAME_AND_NOTE.fullmatch(words)
    if both and not take_apart(words).score:
        return Verdict(role, both[1], note=both[2])
    return Verdict(role, words)


def belonging(text: str, phrase: Phrase) -> Verdict | None:
    """A pool, coin or gear, if the words look more like one than like a trait."""
    score = phrase.score
    if phrase.quoted or phrase.marks or (score and score.signed):
        return None
    if score and phrase.name and not phrase.note:
        partly_spent = len(score.numbers) > 1 and score.numbers[0] <= score.numbers[1]
        if partly_spent or _POOL.search(phrase.name):
            return _guess("pool", text, phrase.name)
        if 1 < score.numbers[0] <= HIGHEST_UNSIGNED and _SUPPLIES.fullmatch(phrase.name):
            return _guess("gear", text)
    if _PER_DAY.fullmatch(text):
        return _guess("pool", text)
    if _COIN.fullmatch(text):
        return Verdict("gear", text)
    if _DICE.search(text) and (not score or score.first):
        return _guess("gear", text)
    return None


def _with_value(entry: Entry, phrase: Phrase) -> Verdict:
    text, score, section = entry.text, phrase.score, entry.section
    role = "flaw" if section.key in {"flaw", "flaws"} else "trait"
    if not score:
        return Verdict(role, text)
    if _is_prose(text, phrase, score):
        return _guess("description", text)
    if verdict := belonging(text, phrase):
        return verdict
    wordless = phrase.name and not phrase.quoted and not any(map(str.isalpha, phrase.name))
    worked_out = key_named(phrase.name) == "attack_bonus" and not phrase.quoted
    if wordless or worked_out or _SMALL_COIN.fullmatch(text):
        raise Unreadable("It is not a trait.")
    if not any(score.numbers):
        raise Unreadable("Its value is 0. If it is a trait, put “Trait:” in front.")
    if not score.signed and max(score.numbers) > HIGHEST_UNSIGNED:
        raise Unreadable("The number is large for a trait. If it is one, give it a sign.")
    if section.key == UNKNOWN:
        heading = quoted(section.title)
        remark = f"The heading {heading} is not known, so “{phrase.name}” is read as a trait."
        return Verdict(role, text, (remark,))
    return Verdict(role, text, doubts_about(phrase) if role == "trait" else ())


def _is_prose(text: str, phrase: Phrase, score: Score) -> bool:
    if phrase.quoted:
        return False
    if phrase.note and not phrase.runs_on:
        return len(phrase.name.split()) > _LONGEST_PHRASE and is_sentence(text)
    wordy = phrase.runs_on and len(text.split()) > _LONGEST_PHRASE
    return wordy or ((score.bare or phrase.runs_on) and is_sentence(text) and not text[0].islower())


def doubts_about(phrase: Phrase) -> tuple[str, ...]:
    """A remark on a number that may not be meant as the trait's value."""
    score = phrase.score
    if not score or len(score.numbers) > 1:
        return ()
    value = signed(score.numbers[0])
    if score.dashed and score.signed:
        return (f"The dash after “{phrase.name}” is read as a minus, so it is {value}.",)
    if score.dashed:
        return (f"“{phrase.name}” is read as {value}. A minus must touch its number.",)
    if not phrase.quoted and (doubt := _doubt_about_name(phrase.name, score)):
        return (doubt,)
    if not score.signed and (score.numbers[0] > _HIGHEST_USUAL or (score.first and score.bare)):
        return (f"“{phrase.name}” is read as a trait of {value}, not as a count.",)
    return ()


def _doubt_about_name(name: str, score: Score) -> str:
    value = signed(score.numbers[0])
    if _RUN_OF_VALUES.search(name):
        return f"“{name}” is read as one name. Put a comma between items on one line."
    if _FIGURE.fullmatch(name):
        return f"“{name}” is read as a trait. The sheet works out its own figures."
    if key_named(name) in {"traits", "abilities", "gear", "notes"} and not score.signed:
        return f"“{name}” is read as a trait, not as a list."
    if name.lower() in _POOL_OR_TRAIT and not score.signed:
        return f"“{name}” is read as a trait. If it is spent and regained, put “Pool:” in front."
    if _LEFT_OVER.search(name) and (any(map(str.isdigit, name)) or not score.signed):
        return f"All of “{name}” is read as the name, and its value as {value}."
    return ""
