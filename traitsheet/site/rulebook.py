"""`/rules/`: the game explained. Its worked examples are counted by the rules themselves."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.base.terms import Sum, Term
from rules.building.creation import BeginPlay
from rules.dice import GivenDice
from rules.dice.expressions import read_throw
from rules.dice.throws import roll_total
from rules.growth.advancement import LevelUp
from rules.growth.purchases import Spend
from rules.hero import Condition, Hero
from rules.parts.traits import Trait
from traitsheet.site import rulebook_figures

_TRAITS = (
    Trait(id=0, name="river smuggler", kind="archetype", positive=4),
    Trait(id=0, name="quick as an eel", positive=3, ac="positive"),
    Trait(id=0, name="strong swimmer", positive=2, hp="positive"),
    Trait(id=0, name="weathered", positive=2, hp="positive"),
    Trait(id=0, name="stubborn", positive=1, hp="positive"),
    Trait(id=0, name="known on every quay", positive=2, negative=-2),
    Trait(id=0, name="marsh cough", negative=-1, hp="negative"),
)
_CONDITION = Condition(id=0, name="tangled in a net", value=-2, ac=True)
_OTHER_DICE = (
    ("A sum", "d8+d4+1", (5, 2)),
    ("A multiplier", "3d6x10", (2, 4, 5)),
    ("Keep the highest", "4d6kh3", (5, 1, 6, 3)),
    ("Keep the lowest", "2d20kl1", (17, 8)),
    ("Tens and units", "d66", (3, 5)),
    ("Fudge dice: minus, blank or plus", "4dF", (3, 1, 2, 3)),
)


def _examples() -> dict[str, object]:
    draft = Hero(name="Odile")
    for trait in _TRAITS:
        draft = draft.add(trait)
    hero = BeginPlay().apply(draft, GivenDice(())).hero
    _, quick, swimmer, *_, cough = hero.traits
    picked = (Term(t.name, t.value(t.sides[0])) for t in (quick, swimmer, cough))
    points = (
        Spend(trait=swimmer.id, reason="swam the weir by night"),
        Spend(trait=cough.id, side="negative", reason="wintered somewhere dry"),
    )
    return {
        "example": draft,
        "roll": Sum(tuple(picked)),
        "other_dice": [
            (name, roll_total(GivenDice(faces), read_throw(text))[1])
            for name, text, faces in _OTHER_DICE
        ],
        "condition": _CONDITION,
        "hampered": hero.add(_CONDITION),
        "advance": LevelUp(level=hero.level + 1, points=points).preview(hero),
    }


@require_safe
def rules_page(request: HttpRequest) -> HttpResponse:
    return render(request, "site/rulebook/page.html", _examples() | {"rulebook": rulebook_figures})
