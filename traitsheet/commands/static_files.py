"""Collects the static files into the data folder, when they have changed."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command

from traitsheet.lib.data_folder import write_atomically

# django-htmx ships some forty scripts, and compressing them all would slow the first start.
_HTMX_FOLDER = "django_htmx"
_HTMX_SCRIPT = "htmx-2.min.js"


def collect_if_changed() -> None:
    root = Path(settings.STATIC_ROOT)
    sources = dict(_sources())
    unused = [name for name in sources if _is_unused(name)]
    fingerprint = _fingerprint({name: sources[name] for name in sources.keys() - unused})
    stamp = root.with_name("static-fingerprint")
    intact = stamp.exists() and (root / "staticfiles.json").exists()
    if intact and stamp.read_bytes() == fingerprint.encode():
        return
    # The stamp is missing while files are written, so an interrupted run is repeated.
    stamp.unlink(missing_ok=True)
    root.mkdir(exist_ok=True)
    call_command(
        "collectstatic", interactive=False, clear=True, ignore_patterns=unused, verbosity=0
    )
    write_atomically(stamp, fingerprint)


def _sources() -> Iterator[tuple[str, Path]]:
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            yield name, Path(storage.path(name))


def _is_unused(name: str) -> bool:
    path = Path(name)
    return path.parts[0] == _HTMX_FOLDER and path.name != _HTMX_SCRIPT


def _fingerprint(sources: dict[str, Path]) -> str:
    digest = hashlib.sha256()
    for name, path in sorted(sources.items()):
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
