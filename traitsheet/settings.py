"""Settings, from the environment. docs/hosting.md lists the variables."""

import os
from datetime import timedelta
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
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "traitsheet.accounts",
    "traitsheet.api",
    "traitsheet.characters",
    "traitsheet.parties",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "traitsheet.headers.policy_headers",
    "traitsheet.headers.always_utf8",
    "django.middleware.common.CommonMiddleware",
    "traitsheet.api.errors.errors_as_json",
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

_VALIDATORS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": f"{_VALIDATORS}.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["username", "email"]},
    },
    {"NAME": f"{_VALIDATORS}.MinimumLengthValidator"},
    {"NAME": f"{_VALIDATORS}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATORS}.NumericPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 60 * 60

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
# axes stores the form of each try, but for these fields and the password.
AXES_SENSITIVE_PARAMETERS = ["new_password", "code", "email", "csrfmiddlewaretoken"]
# accounts.throttle calls axes itself, so other requests pay for no middleware or backend.
SILENCED_SYSTEM_CHECKS = ["axes.W002", "axes.W003"]

EMAIL_HOST = os.environ.get("TRAITSHEET_SMTP_HOST", "")
EMAIL_PORT = int(os.environ.get("TRAITSHEET_SMTP_PORT") or 587)
EMAIL_HOST_USER = os.environ.get("TRAITSHEET_SMTP_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("TRAITSHEET_SMTP_PASSWORD", "")
EMAIL_USE_SSL = EMAIL_PORT == 465
EMAIL_USE_TLS = not EMAIL_USE_SSL and os.environ.get("TRAITSHEET_SMTP_PLAIN") != "1"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = (
    os.environ.get("TRAITSHEET_MAIL_FROM") or EMAIL_HOST_USER or "traitsheet@localhost"
)

# A level-up form has two fields for each of 200 traits.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2000

if not DEBUG:
    # Django's own choice is to email a fault and print nothing.
    LOGGING = {
        "version": 1,
        "disable_existing_loggers": False,
        "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
        "loggers": {"django.request": {"handlers": ["stderr"]}, "axes": {"level": "ERROR"}},
    }

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"
