"""Posting to Discord. No answer holds any part of a webhook's address."""

from django.http import HttpRequest, HttpResponse
from ninja import Router, Status
from pydantic import BaseModel, ConfigDict, Field

from traitsheet.api.core import HERO, TokenRequest, api
from traitsheet.discord import posting, webhooks
from traitsheet.discord.failures import Failed, Wait
from traitsheet.discord.subjects import Subject, own_hero, refereed_party
from traitsheet.lib.json_errors import error

router = Router(tags=["Discord"])
_HERO = f"{HERO}/discord"
_PARTY = "/parties/{slug:party_id}/discord"


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)


class WebhookAddress(_Body):
    url: str = Field("", repr=False, description="As Discord's Copy Webhook URL gives it.")


class RollsSwitch(_Body):
    on: bool = True


class RecapToPost(_Body):
    session: int | None = Field(None, ge=1, le=1_000_000, description="The latest, if left out.")


class LevelToPost(_Body):
    level: int | None = Field(None, description="The hero's own, if left out.")


class DiscordState(BaseModel):
    connected: bool
    gone: bool = Field(description="Discord has said that the webhook no longer exists.")
    posted: bool = Field(description="The sheet, or the party's log, has a message.")
    rolls: bool


class DiscordPost(BaseModel):
    new: bool = Field(description="False if an earlier message was edited.")


class DiscordRolls(BaseModel):
    sent: int
    waiting: int = Field(description="Those that did not fit the message. Ask again for them.")


_LATEST_RECAP, _LATEST_LEVEL = RecapToPost(session=None), LevelToPost(level=None)
_NO_ADDRESS, _ON = WebhookAddress(url=""), RollsSwitch()


@api.exception_handler(Failed)
def _failed(request: HttpRequest, failure: Failed) -> HttpResponse:
    return error(502, str(failure))


@api.exception_handler(Wait)
def _wait(request: HttpRequest, wait: Wait) -> HttpResponse:
    response = error(429, str(wait))
    response["Retry-After"] = wait.seconds
    return response


def _state(subject: Subject) -> DiscordState:
    return DiscordState(**webhooks.state(**subject.owner)._asdict())


def _connect(subject: Subject, body: WebhookAddress) -> DiscordState:
    webhooks.connect(subject, body.url)
    return _state(subject)


def _switch(subject: Subject, body: RollsSwitch) -> DiscordState:
    webhooks.switch_rolls(subject, body.on)
    return _state(subject)


def _rolls(subject: Subject) -> DiscordRolls:
    sent, waiting = posting.post_rolls(subject)
    return DiscordRolls(sent=sent, waiting=waiting)


@router.get(_HERO, response=DiscordState)
def read_discord(request: TokenRequest, hero_id: str) -> DiscordState:
    """Whether the hero has a webhook, and what goes to it."""
    return _state(own_hero(request, hero_id))


@router.put(_HERO, response=DiscordState)
def connect_discord(
    request: TokenRequest, hero_id: str, body: WebhookAddress = _NO_ADDRESS
) -> DiscordState:
    """Keep a channel's webhook for the hero. Nothing is posted yet."""
    return _connect(own_hero(request, hero_id), body)


@router.delete(_HERO, response={204: None})
def forget_discord(request: TokenRequest, hero_id: str) -> Status[None]:
    """Forget the webhook. What was posted stays in the channel."""
    webhooks.forget(own_hero(request, hero_id))
    return Status(204, None)


@router.post(f"{_HERO}/sheet", response=DiscordPost)
def post_sheet(request: TokenRequest, hero_id: str) -> DiscordPost:
    """Post the public sheet, or edit the message that was posted."""
    return DiscordPost(new=posting.post_live(own_hero(request, hero_id)))


@router.post(f"{_HERO}/recap", response=DiscordPost)
def post_recap(
    request: TokenRequest, hero_id: str, body: RecapToPost = _LATEST_RECAP
) -> DiscordPost:
    """Post what a session changed on the public sheet. A repeat edits the same message."""
    hero = own_hero(request, hero_id)
    return DiscordPost(new=posting.post_once(hero, *hero.recap(body.session)))


@router.post(f"{_HERO}/level", response=DiscordPost)
def post_level(
    request: TokenRequest, hero_id: str, body: LevelToPost = _LATEST_LEVEL
) -> DiscordPost:
    """Post what grew at a level. A repeat edits the same message."""
    hero = own_hero(request, hero_id)
    return DiscordPost(new=posting.post_once(hero, *hero.level(body.level)))


@router.put(f"{_HERO}/rolls", response=DiscordState)
def switch_rolls(request: TokenRequest, hero_id: str, body: RollsSwitch = _ON) -> DiscordState:
    """Switch the posting of rolls on or off. No roll from before is sent."""
    return _switch(own_hero(request, hero_id), body)


@router.post(f"{_HERO}/rolls", response=DiscordRolls)
def post_rolls(request: TokenRequest, hero_id: str) -> DiscordRolls:
    """Post the rolls that have not been sent, if rolls are switched on."""
    return _rolls(own_hero(request, hero_id))


@router.get(_PARTY, response=DiscordState)
def read_party_discord(request: TokenRequest, party_id: str) -> DiscordState:
    """As referee, see whether the party has a webhook, and what goes to it."""
    return _state(refereed_party(request, party_id))


@router.put(_PARTY, response=DiscordState)
def connect_party_discord(
    request: TokenRequest, party_id: str, body: WebhookAddress = _NO_ADDRESS
) -> DiscordState:
    """As referee, keep a channel's webhook for the party."""
    return _connect(refereed_party(request, party_id), body)


@router.delete(_PARTY, response={204: None})
def forget_party_discord(request: TokenRequest, party_id: str) -> Status[None]:
    """As referee, forget the party's webhook."""
    webhooks.forget(refereed_party(request, party_id))
    return Status(204, None)


@router.post(f"{_PARTY}/log", response=DiscordPost)
def post_party_log(request: TokenRequest, party_id: str) -> DiscordPost:
    """As referee, post the log without its secrets, or edit the message that was posted."""
    return DiscordPost(new=posting.post_live(refereed_party(request, party_id)))


@router.put(f"{_PARTY}/rolls", response=DiscordState)
def switch_party_rolls(
    request: TokenRequest, party_id: str, body: RollsSwitch = _ON
) -> DiscordState:
    """As referee, switch the posting of the log's new lines on or off."""
    return _switch(refereed_party(request, party_id), body)


@router.post(f"{_PARTY}/rolls", response=DiscordRolls)
def post_party_rolls(request: TokenRequest, party_id: str) -> DiscordRolls:
    """As referee, post the log's lines that have not been sent, if that is switched on."""
    return _rolls(refereed_party(request, party_id))
