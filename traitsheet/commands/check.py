"""`traitsheet check`: judge heroes typed in text files, with no database or server."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from rules.base import limits
from rules.base.values import counted, number, signed
from rules.hero import Hero
from rules.notation import Reading, read_hero
from rules.notation.heroes.reader import too_long
from rules.refusals import Refusal
from rules.sheet.budget import budget, problems
from rules.sheet.derived import armour_class, attack_bonus, starting_hp

_LEGAL, _ILLEGAL, _UNREADABLE = 0, 1, 2


def run(files: Sequence[str], *, as_json: bool) -> int:
    """Check every file, and return the worst exit status."""
    return max((_check(file, as_json) for file in files), default=_LEGAL)


def _check(file: str, as_json: bool) -> int:
    source = "standard input" if file == "-" else file
    try:
        reading = read_hero(_text_of(file))
    except Refusal as refusal:
        print(f"{source}: {refusal}", file=sys.stderr)
        if as_json:
            print(json.dumps({"file": file, "legal": False, "error": str(refusal)}))
        return _UNREADABLE
    if as_json:
        print(json.dumps(_as_data(reading)))
    else:
        _show("\n  ".join(_report(source, reading)))
    return _ILLEGAL if problems(reading.hero) else _LEGAL


def _text_of(file: str) -> str:
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(limits.PASTED_BYTES + 1)
        if len(data) > limits.PASTED_BYTES:
            raise too_long()
        return data.decode("utf-8-sig")
    except OSError as error:
        raise Refusal(f"It cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise Refusal("It is not UTF-8 text. Save it as UTF-8 and try again.") from error


def _show(text: str) -> None:
    """A letter that the terminal lacks is shown as `?`."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, errors="replace").decode(encoding))


def _points_left(hero: Hero) -> int:
    return hero.arrival.points if hero.arrival else budget(hero).left


def _as_data(reading: Reading) -> dict[str, object]:
    hero = reading.hero
    broken = problems(hero)
    return {
        "name": hero.name,
        "legal": not broken,
        "points_left": _points_left(hero),
        "hp": starting_hp(hero).total,
        "ac": armour_class(hero).total,
        "attack": attack_bonus(hero).value,
        "level": hero.level,
        "in_play": hero.arrival is not None,
        "fray": hero.fray_class,
        "two_weapon_rank": hero.two_weapon_rank,
        "traits": [
            trait.model_dump(include={"name", "kind", "positive", "negative"})
            for trait in hero.traits
        ],
        "abilities": [ability.name for ability in hero.abilities],
        "conditions": [one.model_dump(include={"name", "value"}) for one in hero.conditions],
        "problems": [{"code": problem.code, "message": problem.message} for problem in broken],
        "notes": reading.remarks,
    }


def _report(source: str, reading: Reading) -> Iterator[str]:
    hero = reading.hero
    broken, points = problems(hero), budget(hero)
    hp, ac, attack = starting_hp(hero), armour_class(hero), attack_bonus(hero)
    yield f"{source}: {hero.title} {'is not legal' if broken else 'is legal'}"
    if hero.arrival:
        kept = counted(hero.arrival.points, "point")
        yield f"Budget: not checked; in play at level {hero.level} with {kept} kept"
    else:
        yield (
            f"Budget: {counted(points.left, 'point')} left, "
            f"{points.spent} of {points.available} spent, "
            f"{points.negatives} of {points.negatives_allowed} negative points taken"
        )
    for label, figure in (("HP", hp), ("AC", ac)):
        working = f" ({figure.working})" if len(figure.terms) > 1 else ""
        yield f"{label}: {number(figure.total)}{working}"
    yield f"Attack: {signed(attack.value)} ({attack.working})"
    yield from (f"Problem: {problem.message}" for problem in broken)
    yield from (f"Note: {remark}" for remark in reading.remarks)
