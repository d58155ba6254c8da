"""Gaining, using and changing gear, and the purse."""

import re

from rules.actions import Action, Outcome
from rules.base.numbers import MINUSES
from rules.base.plurals import singular
from rules.base.values import Change, Count, Line, PartId, Prose, Score, counted, number, signed
from rules.dice import Dice
from rules.dice.amounts import Amount, Settled, settle
from rules.events import ReasonGiven
from rules.hero import Hero, find
from rules.notation.gear.items import read_items
from rules.notation.gear.usual_gear import days_of_food
from rules.parts.items import Effect, Item, Kind, Weight
from rules.play.checks import RollDice
from rules.play.health import heal
from rules.refusals import Refusal
from rules.sheet.derived import armour_class

_SMALL_COIN = {"sp", "cp", "ep", "pp", "silver", "copper"}


def barred_by_armour(hero: Hero) -> tuple[str, ...]:
    """The names of what the hero cannot use while their heavy armour is on."""
    if not hero.in_heavy_armour:
        return ()
    names = [ability.name for ability in hero.abilities if ability.no_heavy_armour]
    return (*names, *["Quick Death"] * any(trait.quick_death for trait in hero.traits))


def _others_in_use(hero: Hero, item: Item) -> list[Item]:
    return [held for held in hero.items if held.in_use and held.kind == item.kind and held != item]


def _put(hero: Hero, item: Item) -> Hero:
    """One armour and one shield are in use at a time, so this one displaces any other."""
    hero = hero.put(item)
    if item.in_use and item.is_protection:
        for other in _others_in_use(hero, item):
            hero = hero.put(other.replace(in_use=False))
    return hero


def _outcome(before: Hero, after: Hero, summary: str, *details: str) -> Outcome:
    old, new = armour_class(before).total, armour_class(after).total
    barred = [name for name in barred_by_armour(after) if name not in barred_by_armour(before)]
    notes = (
        *details,
        f"AC {number(old)} → {number(new)}" if old != new else "",
        f"Unavailable in heavy armour: {', '.join(barred)}" if barred else "",
    )
    return Outcome(after, summary, ". ".join(filter(None, notes)))


def _described(item: Item) -> str:
    effect = f"a condition of {signed(item.effect.value)} while {item.use}" if item.effect else ""
    return ", ".join(filter(None, (item.figures, effect)))


def _one_of(name: str) -> str:
    """`an arrow` and `Arrows` are the same thing."""
    return singular(re.sub(r"^an? ", "", name.casefold()))


def _like(hero: Hero, item: Item) -> list[Item]:
    plain = (held for held in hero.items if held.kind == item.kind == "item")
    return [held for held in plain if _one_of(held.name) == _one_of(item.name)]


def _gain(hero: Hero, item: Item) -> tuple[Hero, str]:
    """A plain item adds to its like, and then there is a total to tell."""
    for held in _like(hero, item):
        if held.effect == item.effect and item.dice in ("", held.dice):
            total = held.quantity + item.quantity
            return hero.put(held.replace(quantity=total)), f"{total:,} in all"
    return hero.add(item), ""


def _refuse_signed_count(hero: Hero, item: Item, line: str) -> None:
    """`-2 arrows` is seldom meant as cursed arrows by one who carries arrows."""
    if not item.effect or item.quantity != 1:
        return
    sign_first = re.search(rf"[{MINUSES}+]\d+ {re.escape(item.name)}", line)
    is_stock = days_of_food(item.name) or item.name.casefold() in _SMALL_COIN
    if sign_first and (is_stock or (item.effect.value < 0 and _like(hero, item))):
        value, name = signed(item.effect.value), item.name
        raise Refusal(
            f"Is {value} a count of {name}? To gain some, type the number with no sign. To use "
            f"some up, tap − beside them. For a condition, type “{name} {value}”."
        )


def _with_rations(hero: Hero, rations: int) -> Hero:
    held = hero.food.rations or 0
    food = hero.food.replace(rations=held + rations, rises=hero.food.rises if held else 0)
    return hero.replace(food=food)


class AddItem(Action):
    """Gain items as typed, with commas between them. Each goes into use if there is room."""

    phase = "play"
    line: Prose = ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        items, coin, remarks = read_items(self.line, hero.items)
        after, gained, details = hero.replace(coin=hero.coin + coin), [], []
        for item in items:
            _refuse_signed_count(hero, item, self.line)
            if rations := self._rations(item):
                after = _with_rations(after, rations)
                gained.append(counted(rations, "ration"))
                details.append(f"Rations are counted on the road: {after.food.rations} in all")
                continue
            after, in_all = _gain(after, item)
            gained.append(f"{item.name}{f' ×{item.quantity:,}' if item.quantity != 1 else ''}")
            if len(items) == 1:
                details.append(in_all or _described(item))
            elif in_all:
                details.append(f"{in_all} of {item.name}")
        if coin:
            gained.append(f"{coin:,} coin")
            details.append(f"Put {coin:,} coin in the purse, which now holds {after.coin:,}")
            details += ["If that was a price, Undo this, and pay from the purse"] * bool(items)
        said = (remark.removesuffix(".") for remark in remarks)
        return _outcome(hero, after, f"Gained {'; '.join(gained)}", *details, *said)

    def _rations(self, item: Item) -> int:
        """In quotes, or with figures of its own, it is an item that happens to be called so."""
        is_quoted = re.search(rf'["“]{re.escape(item.name)}["”]', self.line)
        if is_quoted or item.effect or item.dice:
            return 0
        return item.quantity * days_of_food(_one_of(item.name))


class UseItem(Action):
    """Wear, hold or use an item, or put it away."""

    phase = "play"
    item: PartId
    on: bool = True

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        item = find(hero.items, self.item, "item")
        if self.on and not item.quantity:
            raise Refusal(f"There is none left of {item.name}.")
        verbs = ("Took off", "Put on") if item.kind == "armour" else ("Put away", "Took up")
        after = _put(hero, item.replace(in_use=self.on))
        return _outcome(hero, after, f"{verbs[self.on]} {item.name}")


class StepItem(Action):
    """Gain more of an item, or use some up. At none it stays on the list."""

    phase = "play"
    item: PartId
    by: Change

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        item = find(hero.items, self.item, "item")
        left = item.quantity + self.by
        if left < 0:
            raise Refusal(
                f"There is {'too little' if item.quantity else 'none'} left of {item.name}."
            )
        after = hero.put(item.replace(quantity=left, in_use=item.in_use and left > 0))
        summary = f"{'Gained' if self.by > 0 else 'Used'} {item.name} ×{abs(self.by)}"
        return _outcome(hero, after, summary, f"{item.quantity} → {left}")


class CountItem(Action):
    """Say how many of an item there are."""

    phase = "play"
    item: PartId
    quantity: Count

    @property
    def field_edited(self) -> str:
        return str(self.item)

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        item = find(hero.items, self.item, "item")
        after = hero.put(
            item.replace(quantity=self.quantity, in_use=item.in_use and self.quantity > 0)
        )
        return _outcome(hero, after, f"Counted {item.name}: {self.quantity:,}")


class DescribeItem(Action):
    """Set all of an item's figures but its quantity. With no `condition`, it carries none."""

    phase = "play"
    item: PartId
    kind: Kind = "item"
    dice: Line = ""
    ac: Score | None = None
    weight: Weight = "light"
    accustomed: bool = False
    condition: Score | None = None
    for_ac: bool = False
    always: bool = False

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        held = find(hero.items, self.item, "item")
        effect = None
        if self.condition is not None:
            effect = Effect(value=self.condition, ac=self.for_ac, always=self.always)
        figures = self.model_dump(exclude={"item", "condition", "for_ac", "always"})
        item = held.replace(**figures, effect=effect).checked()
        return _outcome(hero, _put(hero, item), f"Changed {item.name}", _described(item))


class RemoveItem(Action):
    """Take an item off the list."""

    phase = "play"
    item: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        item = find(hero.items, self.item, "item")
        return _outcome(hero, hero.drop(item), f"Parted with {item.name}")


def _with_dice(hero: Hero, part: int) -> Item:
    item = find(hero.items, part, "item")
    if not item.dice:
        raise Refusal(f"There are no dice to roll for {item.name}.")
    if not item.quantity:
        raise Refusal(f"There is none left of {item.name}.")
    return item


class RollItem(Action):
    """Roll an item's dice, and use none of it up. With `table`, read them on the damage table."""

    phase = "play"
    topic = "roll"
    item: PartId
    table: bool = False

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        item = _with_dice(hero, self.item)
        return RollDice(dice=item.dice, table=self.table, about=item.name).apply(hero, dice)


class HealWithItem(Action):
    """Use up one of an item, such as a potion, and regain what its dice show."""

    phase = "play"
    topic = "roll"
    item: PartId

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        item = _with_dice(hero, self.item)
        if item.kind == "weapon":
            raise Refusal(f"A weapon’s dice are its damage, so {item.name} cannot heal.")
        healed = heal(hero, item.dice, dice)
        return healed._replace(
            hero=StepItem(item=item.id, by=-1).apply(healed.hero, dice).hero,
            summary=f"{healed.summary} from {item.name}",
            detail=f"{healed.detail}. {item.quantity - 1 or 'None'} left",
        )


class GainCoin(Action):
    """Put coin in the purse."""

    phase = "play"
    amount: Amount
    reason: Line = ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        return _paid(hero, 1, settle(self.amount, dice, "Coin"), self.reason)


class SpendCoin(Action):
    """Take coin from the purse, which cannot go into debt."""

    phase = "play"
    amount: Amount
    reason: Line = ""

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        price = settle(self.amount, dice, "Coin")
        if price.total > hero.coin:
            rolled = f"the {price.total:,} rolled" if price.rolls else f"{price.total:,}"
            raise Refusal(f"The purse holds {hero.coin:,} coin, so it cannot pay {rolled}.")
        return _paid(hero, -1, price, self.reason)


def _paid(hero: Hero, sign: int, amount: Settled, reason: str) -> Outcome:
    summary = f"{'Gained' if sign > 0 else 'Spent'} {amount.total:,} coin"
    after = hero.replace(coin=hero.coin + sign * amount.total)
    detail = f"{hero.coin:,} → {after.coin:,} coin"
    if not reason:
        return Outcome(after, summary, detail, amount.rolls)
    private = ReasonGiven(public_summary=summary)
    return Outcome(after, f"{summary}: {reason}", detail, amount.rolls, (private,))
