"""Every action, by its name on the wire."""

import inspect
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from rules.actions import Action
from rules.refusals import Refusal, refusing_invalid

_TOPICS = (
    "abilities",
    "advancement",
    "attacks",
    "checks",
    "clock",
    "conditions",
    "creation",
    "editing",
    "exposure",
    "food",
    "foraging",
    "gear",
    "health",
    "light",
    "load",
    "pools",
    "purchases",
    "recovery",
    "sessions",
    "story",
    "upkeep",
)

ACTIONS: Mapping[str, type[Action]] = {
    member.verb(): member
    for topic in _TOPICS
    for _, member in inspect.getmembers(import_module(f"rules.{topic}"), inspect.isclass)
    if issubclass(member, Action) and not inspect.isabstract(member)
}


def parse_action(verb: str, values: Mapping[str, Any]) -> Action:
    """The action of that name with those values. Raises `Refusal`."""
    if verb not in ACTIONS:
        raise Refusal(f"There is no action called “{verb[:40]}”.")
    with refusing_invalid():
        return ACTIONS[verb].model_validate(values)
