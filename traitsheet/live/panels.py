"""Panels: the parts of a page that are drawn again when something changes.

A page lists the panels that it shows, each with a checksum, and gets back those that differ.
So no action needs to know which parts of which pages it affects.
"""

from functools import cache
from typing import Any, cast

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from jinja2 import Environment, Template
from markupsafe import Markup

from traitsheet.live.render_cache import Drawing, draw


@cache
def _environment() -> Environment:
    return cast(Jinja2, engines["jinja2"]).env


def template(path: str) -> Template:
    """For markup that needs no request, which Django's loader would make slower to draw."""
    return _environment().get_template(path)


@cache
def _names(folder: str) -> frozenset[str]:
    paths = _environment().list_templates(filter_func=lambda path: path.startswith(f"{folder}/"))
    return frozenset(path.removeprefix(f"{folder}/").removesuffix(".html") for path in paths)


class Panels:
    """The templates of one folder, with all that they may know. `subject` is as for `draw`."""

    def __init__(self, folder: str, subject: str = "", /, **context: Any) -> None:
        self._folder = folder
        self._subject = subject
        self.context = context

    def _draw(self, name: str) -> Drawing:
        return draw(template(f"{self._folder}/{name}.html"), self.context, self._subject)

    def __contains__(self, name: str) -> bool:
        return name in _names(self._folder)

    def __call__(self, name: str) -> Markup:
        """A panel in its page."""
        drawn = self._draw(name)
        return Markup(f'<div id="panel-{name}" data-panel="{drawn.checksum}">{drawn.html}</div>')

    def still(self, name: str) -> Markup:
        """Drawn and cached as a panel is, but only with its page."""
        return Markup(self._draw(name).html)

    def changed(self, shown: str) -> str:
        """Out-of-band swaps for the panels of `name:checksum,...` that no longer match."""
        swaps = []
        listed = dict(item.partition(":")[::2] for item in shown.split(","))
        for name, old in listed.items():
            if name in self and (drawn := self._draw(name)).checksum != old:
                attributes = f'id="panel-{name}" data-panel="{drawn.checksum}" hx-swap-oob="morph"'
                swaps.append(f"<div {attributes}>{drawn.html}</div>")
        return "".join(swaps)
