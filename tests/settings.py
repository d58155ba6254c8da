"""The real settings, in a scratch data folder and without collected static files."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="traitsheet-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["TRAITSHEET_DATA_DIR"] = _scratch
# A test that fuzzes sends more than any player would.
os.environ["TRAITSHEET_RATE_FACTOR"] = "1000"
# No test may reach Discord. Nothing can listen on port 0, and a test that posts has a stand-in.
os.environ["TRAITSHEET_DISCORD_API"] = "http://127.0.0.1:0/api/v10"

from traitsheet.settings import *  # noqa: E402, F403
from traitsheet.settings import DATA_DIR, DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

STATIC_ROOT.mkdir()
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = True

# Threads of the live server must not hold the test database open.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that locking works as it does in use.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
