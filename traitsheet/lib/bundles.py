"""Joins the small stylesheets into one file, and the small scripts into another.

The sources stay one job a file, a page makes two requests for them, and there is no build step.
"""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage
from rjsmin import jsmin

from traitsheet.lib.data_folder import write_atomically
from traitsheet.lib.script_modules import join_modules

# Each is made of what `main` imports, in the folder of the same name.
_BUNDLES = ("css/site.css", "js/site.js")
_IMPORT = re.compile(r'@import "(.+)";')
_TEMPLATE_LITERAL = re.compile(r"`(?:\\.|[^`\\])*`")


class BundleFinder(BaseFinder):
    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        if Path(path).as_posix() not in _BUNDLES:
            return []
        built = str(_build(path))
        return [built] if find_all else built

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[tuple[str, Any]]:
        for name in _BUNDLES:
            _build(name)
            yield name, FileSystemStorage(location=_folder())


def minified(script: str) -> str:
    """rjsmin would take spaces out of a template literal inside another, so that is an error."""
    small: str = jsmin(script)
    for literal in _TEMPLATE_LITERAL.findall(small):
        _, opening, rest = literal.partition("${")
        if opening and rest.count("{") >= rest.count("}"):
            raise ValueError(f"Put the inner template literal in a variable of its own: {literal}")
    return small


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "bundles"


def _build(name: str) -> Path:
    sources = (Path(settings.STATICFILES_DIRS[0]) / name).with_suffix("")
    if name.endswith(".js"):
        text = minified(join_modules(sources / "main.js"))
    else:
        listed = _IMPORT.findall((sources / "main.css").read_text("utf-8"))
        text = "\n".join((sources / part).read_text("utf-8") for part in listed)
    bundle = _folder() / name
    if not bundle.exists() or bundle.read_text(encoding="utf-8") != text:
        bundle.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(bundle, text)
    return bundle
