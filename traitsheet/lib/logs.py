"""Keeps secrets out of the log, whether they are in a fault's path or its traceback."""

import logging
import re

_SECRETS = re.compile(
    r"""
      (/(?:s|join|invites|webhooks/\d+)/) [^/\s'"]+  # share links, invites and webhooks
    | (\b\w+://[^/\s:@]*:) \S+ (?=@)       # the password in DATABASE_URL
    | (traitsheet_(?:key|csrf)=) \w+       # cookies
    | (^DETAIL:\ ) .*                      # PostgreSQL quotes the row that it refused
    | [0-9a-f]{32,}                        # keys, API tokens and reset links
    """,
    re.VERBOSE | re.MULTILINE,
)


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(r"\1\2\3\4[hidden]", super().format(record))
