"""What templates may know of Discord."""

from django.conf import settings
from jinja2 import Environment
from jinja2.ext import Extension

from traitsheet.characters.models import Character
from traitsheet.discord import webhooks
from traitsheet.live.render_cache import never_cached
from traitsheet.sharing.grown import gained_levels
from traitsheet.sharing.recap import ended_sessions


class Globals(Extension):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.globals.update(
            discord_is_on=never_cached(lambda: settings.DISCORD_OPEN),
            discord_state=never_cached(webhooks.state),
            gained_levels=gained_levels,
            ended_sessions=never_cached(lambda hero_id: ended_sessions(Character(id=hero_id))),
        )
