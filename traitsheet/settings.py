"""Settings, from the environment. docs/hosting.md lists the variables."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url
from django.http.request import split_domain_port

from traitsheet.lib import environment
from traitsheet.lib.data_folder import data_folder, secret_key

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = data_folder()
SECRET_KEY = os.environ.get("TRAITSHEET_SECRET_KEY") or secret_key(DATA_DIR)
PUBLIC_URL = environment.public_url()
DEBUG = os.environ.get("TRAITSHEET_DEBUG") == "1" and not PUBLIC_URL
GUESTS_OPEN = environment.is_open("TRAITSHEET_GUESTS")
SIGN_UPS_OPEN = environment.is_open("TRAITSHEET_SIGN_UPS")
DISCORD_OPEN = environment.is_open("TRAITSHEET_DISCORD")
DISCORD_API = environment.discord_api()
RATE_FACTOR = environment.rate_factor()
IMPORT_MEGABYTES = environment.import_megabytes()

# The address at which other devices reach this server, such as http://192.168.1.20:8000.
NETWORK_URL = os.environ.get("TRAITSHEET_NETWORK_URL", "")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *os.environ.get("TRAITSHEET_HOSTS", "").split()]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.staticfiles",
    "django_htmx",
    "traitsheet.accounts",
    "traitsheet.api",
    "traitsheet.characters",
    "traitsheet.discord",
    "traitsheet.files",
    "traitsheet.parties",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "traitsheet.lib.headers.policy_headers",
    "traitsheet.lib.headers.always_utf8",
    "traitsheet.site.offline.tag_visitor",
    "django.middleware.common.CommonMiddleware",
    "traitsheet.lib.json_errors.errors_as_json",
    "traitsheet.lib.outages.ExplainOutages",
    "traitsheet.lib.long_reads.as_gets",
    "django.middleware.csrf.CsrfViewMiddleware",
    "traitsheet.accounts.large_bodies.CountLargeBodies",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "traitsheet.urls"
WSGI_APPLICATION = "traitsheet.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "environment": "traitsheet.jinja.environment",
            "extensions": ["traitsheet.discord.for_templates.Globals"],
        },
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
                # Without fullfsync, macOS leaves a commit in the drive's cache. Others ignore it.
                "init_command": (
                    "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                ),
            },
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STATICFILES_FINDERS = [
    "traitsheet.lib.bundles.BundleFinder",
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

# Cookies are shared between the ports of a host, so ours have a name of their own. Two Traitsheets
# can share this one, since each keeps the value that it finds there.
CSRF_COOKIE_NAME = "traitsheet_csrf"
CSRF_FAILURE_VIEW = "traitsheet.lib.error_pages.csrf_failure"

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

if PUBLIC_URL:
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    ALLOWED_HOSTS.append(split_domain_port(SECURE_SSL_HOST)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    MIDDLEWARE.insert(2, "django.middleware.clickjacking.XFrameOptionsMiddleware")
    # HSTS for subdomains, and preloading, would bind the host's other sites for a year or more.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

EMAIL_BACKEND = "traitsheet.lib.mail.EmailBackend"
EMAIL_HOST = environment.smtp_host()
EMAIL_PORT = environment.smtp_port()
EMAIL_HOST_USER = os.environ.get("TRAITSHEET_SMTP_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("TRAITSHEET_SMTP_PASSWORD", "")
EMAIL_USE_SSL = EMAIL_PORT == 465
EMAIL_USE_TLS = not EMAIL_USE_SSL and os.environ.get("TRAITSHEET_SMTP_PLAIN") != "1"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.mail_sender()

# A level-up form has two fields for each of 200 traits.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2000

if not DEBUG:
    # Django's own choice is to email a fault and print nothing.
    LOGGING = {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"safe": {"class": "traitsheet.lib.logs.WithoutSecrets"}},
        "handlers": {
            "stderr": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "safe"}
        },
        "loggers": {
            "django.request": {"handlers": ["stderr"]},
            "traitsheet": {"handlers": ["stderr"]},
            "waitress": {"handlers": ["stderr"]},
        },
    }

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"
