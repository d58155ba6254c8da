"""The files in docs/deploy agree with what Traitsheet needs."""

import re
from pathlib import Path

from traitsheet.lib.environment import import_megabytes
from traitsheet.portraits import pictures

DEPLOY = Path(__file__).parents[2] / "docs/deploy"


def test_nginx_lets_through_the_largest_portrait_and_import(monkeypatch):
    monkeypatch.delenv("TRAITSHEET_IMPORT_MB", raising=False)
    site = (DEPLOY / "nginx.conf").read_text(encoding="utf-8")
    usual, imports = map(int, re.findall(r"client_max_body_size (\d+)m;", site))
    assert usual > pictures.MEGABYTES and imports > import_megabytes()


def test_the_service_finds_home_folders_empty_and_not_forbidden():
    """libpq takes a missing client certificate as none, but a forbidden one as a failure of TLS."""
    unit = (DEPLOY / "traitsheet.service").read_text(encoding="utf-8")
    assert re.findall(r"^ProtectHome=(.*)", unit, re.MULTILINE) == ["tmpfs"]
