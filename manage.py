#!/usr/bin/env python
"""Django's commands, for development. Data goes in .data/, apart from your real heroes."""

import os
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command, execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "traitsheet.settings")
    os.environ.setdefault("TRAITSHEET_DEBUG", "1")
    os.environ.setdefault("TRAITSHEET_DATA_DIR", str(Path(__file__).resolve().parent / ".data"))
    # RUN_MAIN marks the reloader's child, which must survive a half-written edit.
    if sys.argv[1:2] == ["runserver"] and "RUN_MAIN" not in os.environ:
        django.setup()
        # WhiteNoise warns without this folder, though in development it serves the sources.
        Path(settings.STATIC_ROOT).mkdir(exist_ok=True)
        call_command("migrate", interactive=False, verbosity=0)
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
