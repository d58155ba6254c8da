"""An archetype that was typed as a sentence, whose clauses may be traits.

The offer is read from the archetype's wording each time, so it needs no state of its own.
"""

import re
from typing import Literal, NamedTuple

from rules.actions import Action, Outcome
from rules.base.values import Name
from rules.building import idea_class
from rules.building.creation import with_new_trait
from rules.dice import Dice
from rules.hero import Hero
from rules.ideas import find_idea
from rules.ideas.fit import nearest_archetype
from rules.parts.fray import suggest_class
from rules.parts.traits import Trait
from rules.refusals import Refusal
from rules.sheet.twins import refuse_twin, wording

_JOINT = re.compile(
    r"""
    (?: (?P<stop> [,;]\s | (?<=\w{4})\.\s | \s[-–]\s | \s?—\s? ) | \s )
    (?: (?P<link> and|but|yet ) \s )?
    (?: (?P<opener> who|whose|with|he|she|they ) \s )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ASIDE = re.compile(r'\(.*?\)|\[.*?\]|“.*?”|".*?"')
_STARTS_A_DEED = re.compile(
    r"(never|always|often|rarely|seldom|still|only|once|is|was|has|had|can|cannot|will|would|must"
    r"|lost|stole|fled|sold|left|took|\w+n['’]t|\w{2,}s|\w{3,}ed)\s",
    re.IGNORECASE,
)
_STARTS_A_THING = re.compile(r"(an?|no|one|two)\s", re.IGNORECASE)
_ARTICLE = re.compile(r"^an?\s", re.IGNORECASE)


class _Clause(NamedTuple):
    """`joint` is the text that ties it to what comes before; `opener` is its who or with."""

    joint: str
    opener: str
    words: str

    @property
    def name(self) -> str:
        return _ARTICLE.sub("", self.words).rstrip(".")


def offered_clauses(hero: Hero) -> tuple[str, ...]:
    """What a draft's archetype says besides what the hero is. A short name ends the offer."""
    archetype = hero.archetype
    if hero.in_play or not archetype or archetype.own_short_name or find_idea(archetype.name):
        return ()
    held = {wording(trait.name) for trait in hero.traits}
    names = dict.fromkeys(clause.name for clause in _taken_apart(archetype.name)[1])
    return tuple(name for name in names if name and wording(name) not in held)


def _taken_apart(sentence: str) -> tuple[str, list[_Clause]]:
    """What the hero is, and the clauses after it."""
    masked = _ASIDE.sub(lambda aside: "_" * len(aside[0]), sentence)
    joints: list[re.Match[str]] = []
    for joint in _JOINT.finditer(masked):
        before = masked[joints[-1].end() if joints else 0 : joint.start()]
        if before and _divides(joint, before, masked[joint.end() :], joints):
            joints.append(joint)
    ends = [*(joint.start() for joint in joints), len(sentence)]
    return sentence[: ends[0]], [
        _Clause(joint[0], joint["opener"] or "", sentence[joint.end() : end])
        for joint, end in zip(joints, ends[1:], strict=True)
    ]


def _divides(joint: re.Match[str], before: str, after: str, earlier: list[re.Match[str]]) -> bool:
    link, opener = (joint["link"] or "").lower(), (joint["opener"] or "").lower()
    if not earlier:
        if opener in ("who", "whose", "with"):
            return True
        # The comma of “old, tired knight” comes before the noun.
        return bool(joint["stop"] and (" " in before or _is_a_calling(before)))
    if joint["stop"] or link in ("but", "yet") or (link and opener):
        return True
    if not link:
        return False
    # “And” also joins the halves of one clause, as in “hates cats and dogs”.
    if " " not in before:
        return True
    lists_things = any((one["opener"] or "").lower() == "with" for one in earlier)
    return bool(_STARTS_A_DEED.match(after) or (lists_things and _STARTS_A_THING.match(after)))


def _is_a_calling(word: str) -> bool:
    return bool(suggest_class(word) or nearest_archetype(word))


def _without(sentence: str, name: str) -> str:
    head, clauses = _taken_apart(sentence)
    at = [clause.name for clause in clauses].index(name)
    gone = clauses.pop(at)
    # The next clause may have leant on this one's “who”.
    if at < len(clauses) and not clauses[at].opener and (gone.opener or at == 0):
        clauses[at] = clauses[at]._replace(joint=gone.joint)
    return head + "".join(clause.joint + clause.words for clause in clauses)


class TakeClause(Action):
    """Move a clause of the archetype's wording into a trait of its own, at +1 or −1."""

    phase = "draft"

    clause: Name
    to: Literal["strength", "flaw"] = "strength"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if not hero.archetype or self.clause not in offered_clauses(hero):
            raise Refusal(f"“{self.clause}” is not a clause of the archetype. Type it as a trait.")
        was = hero.archetype.name
        archetype = hero.archetype.replace(name=_without(was, self.clause))
        refuse_twin(hero, archetype)
        hero = idea_class.after_rewording(hero, was, archetype.name).put(archetype)
        trait = Trait(id=0, name=self.clause).stepped(1 if self.to == "strength" else -1)
        return Outcome(with_new_trait(hero, trait), f"Made “{self.clause}” a {self.to}")


class KeepSentence(Action):
    """Keep the archetype's whole wording. Its words before the clauses become its short name."""

    phase = "draft"

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        if not hero.archetype or not offered_clauses(hero):
            raise Refusal("The archetype has no clauses on offer.")
        head, _ = _taken_apart(hero.archetype.name)
        kept = hero.archetype.replace(own_short_name=head)
        return Outcome(hero.put(kept), "Kept the whole sentence", f"Sums call it “{head}”")
