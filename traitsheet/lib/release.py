"""Tells one release's pages from another's, so that an open or kept page knows when to reload."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings


@cache
def release() -> str:
    """A digest of the templates and static files, which are what a page is made of."""
    assets = Path(settings.STATICFILES_DIRS[0]).parent
    digest = hashlib.sha256()
    for folder in ("static", "templates"):
        for path in sorted((assets / folder).rglob("*")):
            if path.is_file():
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
