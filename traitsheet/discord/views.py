"""What static/js/discord.js asks for. None of it passes through the queue or changes a hero."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, JsonResponse, QueryDict
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from rules.refusals import Refusal
from traitsheet.discord import posting, subjects, webhooks
from traitsheet.discord.failures import Failed, Wait, WebhookGone
from traitsheet.discord.subjects import OfHero, Subject
from traitsheet.lib.numerals import whole_number
from traitsheet.lib.refusals import status_of

_Answer = dict[str, Any]


def _posted(what: str, is_new: bool) -> _Answer:
    return {"said": f"The {what} is {'posted to' if is_new else 'up to date on'} Discord."}


def connect(subject: Subject, form: QueryDict) -> _Answer:
    webhooks.connect(subject, form.get("url", ""))
    return {}


def forget(subject: Subject, form: QueryDict) -> _Answer:
    webhooks.forget(subject)
    return {"said": "The webhook is forgotten. What was posted stays in the channel."}


def switch_rolls(subject: Subject, form: QueryDict) -> _Answer:
    webhooks.switch_rolls(subject, form.get("on") == "true")
    return {}


def post(subject: Subject, form: QueryDict) -> _Answer:
    return _posted(subject.noun, posting.post_live(subject))


def recap(hero: OfHero, form: QueryDict) -> _Answer:
    session = whole_number(form.get("session"))
    return _posted("recap", posting.post_once(hero, *hero.recap(session)))


def level(hero: OfHero, form: QueryDict) -> _Answer:
    number = whole_number(form.get("level"))
    return _posted("level", posting.post_once(hero, *hero.level(number)))


def _is_followed(subject: Subject) -> bool:
    """A page asks by itself, and may not know that the webhook was forgotten elsewhere."""
    return not subject.is_deleted and webhooks.find(**subject.owner) is not None


def update(subject: Subject, form: QueryDict) -> _Answer:
    if _is_followed(subject):
        posting.update_live(subject)
    return {}


def rolls(subject: Subject, form: QueryDict) -> _Answer:
    return {"more": _is_followed(subject) and posting.post_rolls(subject)[1] > 0}


@sensitive_post_parameters("url")
@require_POST
def answer(
    request: HttpRequest,
    act: Callable[[Any, QueryDict], _Answer],
    hero_id: str = "",
    party_id: str = "",
) -> JsonResponse:
    try:
        if hero_id:
            return JsonResponse(act(subjects.own_hero(request, hero_id), request.POST))
        return JsonResponse(act(subjects.refereed_party(request, party_id), request.POST))
    except Wait as wait:
        return JsonResponse({"said": str(wait), "wait": wait.seconds}, status=429)
    except Refusal as refusal:
        told = {"said": str(refusal), "final": True, "gone": isinstance(refusal, WebhookGone)}
        return JsonResponse(told, status=status_of(refusal))
    except Failed as failure:
        # Not 502, whose body a proxy may replace with its own page.
        return JsonResponse({"said": str(failure)}, status=424)
