"""The API with all of its operations."""

from traitsheet.api import (
    change_hero,
    discord,
    fights,
    files,
    heroes,
    odds,
    parties,
    sessions,
    solo,
    timeline,
)
from traitsheet.api.core import api

__all__ = ["api"]

# Files come first, or `import` would be taken for a hero's id.
for _module in (
    files,
    heroes,
    odds,
    fights,
    change_hero,
    parties,
    sessions,
    timeline,
    solo,
    discord,
):
    api.add_router("", _module.router)
