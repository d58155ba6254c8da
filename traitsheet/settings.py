"""Settings, from the environment. docs/hosting.md lists the variables."""

import os
from pathlib import Path

import dj_database_url

from traitsheet.data_folder import data_folder, secret_key

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = data_folder()
SECRET_KEY = secret_key(DATA_DIR)
DEBUG = os.environ.get("TRAITSHEET_DEBUG") == "1"

# The address at which other devices reach this server, such as http://192.168.1.20:8000.
NETWORK_URL = os.environ.get("TRAITSHEET_NETWORK_URL", "")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *os.environ.get("TRAITSHEET_HOSTS", "").split()]

INSTALLED_APPS = [
    "django.contrib.staticfiles",
    "django_htmx",
    "traitsheet.accounts",
    "traitsheet.characters",
    "traitsheet.parties",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "traitsheet.headers.policy_headers",
    "traitsheet.headers.always_utf8",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "traitsheet.urls"
WSGI_APPLICATION = "traitsheet.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {"environment": "traitsheet.jinja.environment"},
    }
]

if os.environ.get("DATABASE_URL"):
    DATABASES = {"default": dict(dj_database_url.config(conn_max_age=None))}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "traitsheet.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A writer takes its lock at BEGIN, so it waits its turn instead of failing.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;",
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STATICFILES_FINDERS = [
    "traitsheet.bundles.BundleFinder",
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

# Cookies are shared between the ports of a host, so ours have a name of their own.
CSRF_COOKIE_NAME = "traitsheet_csrf"
CSRF_FAILURE_VIEW = "traitsheet.errors.csrf_failure"

# A level-up form has two fields for each of 200 traits.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2000

if not DEBUG:
    # Django's own choice is to email a fault and print nothing.
    LOGGING = {
        "version": 1,
        "disable_existing_loggers": False,
        "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
        "loggers": {"django.request": {"handlers": ["stderr"]}},
    }

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"
