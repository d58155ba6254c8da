"""Taking a companion on, changing one by hand, and parting with one."""

from abc import abstractmethod
from itertools import count

from rules.actions import Action, Outcome
from rules.base import limits
from rules.base.values import Line, Name, PartId, Score
from rules.dice import Dice
from rules.fights.foe_forms import GivenFoes
from rules.fights.stat_attacks import read_attacks
from rules.fights.stat_lines import refuse_ascending
from rules.hero import Hero
from rules.parts.companions import Companion
from rules.parts.foes import Band, FoeKind, HitDice, Morale
from rules.refusals import Refusal

EXAMPLE = "Bran the hound HD 2, AC 7, +2, d6"
UNNAMED = "Companion"
_UNNAMED_FOE = "Foe"


class AddCompanion(GivenFoes, Action):
    """Take on companions, from a `line` such as `Bran HD 2, AC 7, +2, d6`, or from `kinds`.

    With a `name`, there is just one, who has that name and the figures given.
    """

    name: Line = ""

    def bands(self) -> list[Band]:
        if not self.line and not self.kinds:
            raise Refusal(f"Type a stat line, such as “{EXAMPLE}”.")
        bands = super().bands()
        if self.name and bands[1:]:
            raise Refusal(f"That is more than one stat line. Give just the one for {self.name}.")
        if self.name:
            return [Band(1, bands[0].kind.replace(name=self.name))]
        return [
            Band(size, kind.replace(name=UNNAMED) if kind.name == _UNNAMED_FOE else kind)
            for size, kind in bands
        ]

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        bands = self.bands()
        if len(hero.companions) + sum(band.size for band in bands) > limits.COMPANIONS:
            raise Refusal(f"A hero can have at most {limits.COMPANIONS} companions.")
        for size, kind in bands:
            for _ in range(size):
                named = kind.replace(name=_free_name(hero, kind.name, numbered=size > 1))
                hero = hero.add(Companion(id=0, kind=named, left=kind.hd))
        names, figures = self.told(bands)
        return Outcome(hero, f"Was joined by {names}", figures)


def _free_name(hero: Hero, name: str, *, numbered: bool) -> str:
    taken = {companion.name for companion in hero.companions}
    if not numbered and name not in taken:
        return name
    stem = name[: limits.NAME_LENGTH - len(" 99")].rstrip()
    names = (f"{stem} {number}" for number in count(2 if name in taken else 1))
    return next(free for free in names if free not in taken)


class _CompanionAction(Action):
    companion: PartId

    @abstractmethod
    def change(self, companion: Companion) -> tuple[Companion, str]: ...

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        changed, summary = self.change(hero.companion(self.companion))
        return Outcome(hero.put(changed), summary)


class DescribeCompanion(_CompanionAction):
    """Change a companion's name or figures. What is left out stays, and so do their wounds.

    A `bonus` of null equals the HD, and a `morale` of null is none.
    """

    name: Name | None = None
    hd: HitDice | None = None
    ac: Score | None = None
    bonus: Score | None = None
    attacks: Line | None = None
    morale: Morale | None = None

    @property
    def field_edited(self) -> str:
        return f"companion {self.companion}"

    def change(self, companion: Companion) -> tuple[Companion, str]:
        kind = self._kind(companion.kind)
        # No change of figures fells a companion, or raises one who is down.
        left = max(1, companion.left + kind.hd - companion.kind.hd) if companion.stands else 0
        return companion.replace(kind=kind, left=left), f"Changed {kind.name}: {kind.figures}"

    def _kind(self, old: FoeKind) -> FoeKind:
        given = {field: value for field, value in self if field in self.model_fields_set}
        del given["companion"]
        for field, noun in (("name", "a name"), ("hd", "HD"), ("ac", "an AC")):
            if field in given and given[field] is None:
                raise Refusal(f"A companion needs {noun}.")
        if self.ac is not None and self.ac != old.ac:
            refuse_ascending(self.ac)
        if "bonus" in given and self.bonus is None:
            given["bonus"] = self.hd or old.hd
        if "attacks" in given:
            is_same = self.attacks == old.damage
            given["attacks"] = old.attacks if is_same else read_attacks(self.attacks or "")
        return FoeKind(**dict(old) | given)


class WoundCompanion(_CompanionAction):
    """Take HD off a companion. At 0 they are down."""

    amount: HitDice = 1

    def change(self, companion: Companion) -> tuple[Companion, str]:
        if not companion.stands:
            raise Refusal(f"{companion.name} is down already.")
        hurt = companion.with_left(companion.left - self.amount)
        said = f"was wounded: {hurt.left} HD left" if hurt.stands else "is down"
        return hurt, f"{hurt.name} {said}"


class HealCompanion(_CompanionAction):
    """Give HD back to a companion, even one who is down."""

    amount: HitDice = 1

    def change(self, companion: Companion) -> tuple[Companion, str]:
        if not companion.is_hurt:
            raise Refusal(f"{companion.name} is unhurt.")
        healed = companion.with_left(companion.left + self.amount)
        return healed, f"Healed {healed.name}: {healed.left} HD left"


class KeepCompanionOut(_CompanionAction):
    """Keep a companion out of fights, or with `on` false let them fight again."""

    on: bool = True

    def change(self, companion: Companion) -> tuple[Companion, str]:
        said = "keeps out of fights" if self.on else "fights again"
        return companion.replace(kept_out=self.on), f"{companion.name} {said}"


class RemoveCompanion(Action):
    """Part with a companion."""

    companion: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        companion = hero.companion(self.companion)
        return Outcome(hero.drop(companion), f"Parted with {companion.name}")
