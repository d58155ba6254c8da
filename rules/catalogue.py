"""Every action, by its name on the wire."""

import inspect
from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import rules
from rules.actions import Action
from rules.refusals import Refusal, refusing_invalid

_MODULES = [found.name for found in iter_modules(rules.__path__) if found.name != "catalogue"]

ACTIONS: Mapping[str, type[Action]] = {
    member.verb(): member
    for module in _MODULES
    for _, member in inspect.getmembers(import_module(f"rules.{module}"), inspect.isclass)
    if issubclass(member, Action) and not inspect.isabstract(member)
}


def parse_action(verb: str, values: Mapping[str, Any]) -> Action:
    """The action of that name with those values. Raises `Refusal`."""
    if verb not in ACTIONS:
        raise Refusal(f"There is no action called “{verb[:40]}”.")
    with refusing_invalid():
        return ACTIONS[verb].model_validate(values)
