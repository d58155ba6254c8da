"""A player with a hero in play. Each request has a new connection, so any worker may answer it."""

import json
import re
import secrets
from contextlib import closing
from http.client import HTTPConnection, HTTPMessage
from typing import NamedTuple
from urllib.parse import urlencode

from rules.hero import Hero
from rules.sheet.patches import patched
from tests.server import PATIENCE
from tests.web.visitors import MARA

_CSRF = "c" * 32


def new_key():
    return secrets.token_hex(8)


class Answer(NamedTuple):
    status: int
    headers: HTTPMessage
    text: str

    def json(self):
        return json.loads(self.text)


class Player:
    def __init__(self, server):
        self._server = server
        self.cookie = ""
        made = self.submit("/tokens/", name="Bot", key=new_key())
        self.cookie = re.search(r"traitsheet_key_\w+=([^;]+)", str(made.headers))[1]
        self._token = re.search(r"traitsheet_[0-9a-f]{40}", made.text)[0]
        self.home = f"/heroes/{self._api('/heroes/from-text', new_key(), text=MARA).json()['id']}/"
        assert self.call("begin_play", new_key()).status == 200

    def _ask(self, method, path, body=None, headers=()):
        cookies = {"Cookie": f"traitsheet_csrf={_CSRF}; traitsheet_key={self.cookie}"}
        with closing(HTTPConnection(self._server.host, self._server.port, PATIENCE)) as line:
            line.request(method, path, body, cookies | dict(headers))
            response = line.getresponse()
            return Answer(response.status, response.headers, response.read().decode())

    def _api(self, path, key, **body):
        headers = {"Authorization": f"Bearer {self._token}", "Idempotency-Key": key}
        return self._ask("POST", f"/api/v1{path}", json.dumps(body), headers)

    def get(self, path):
        return self._ask("GET", path)

    def submit(self, path, **form):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": _CSRF}
        return self._ask("POST", path, urlencode(form), headers)

    def tap(self, verb, key, **values):
        """As the page's outbox does."""
        return self.submit(f"{self.home}do/{verb}/", key=key, **values)

    def call(self, verb, key, **values):
        """The same, through the API."""
        return self._api(f"{self.home}do/{verb}", key, **values)

    def saved(self):
        """The hero and the entries since play began, once they are seen to agree."""
        file = self.get(f"{self.home}export.json").json()
        made, *entries = file["history"]
        assert [entry["number"] for entry in entries] == list(range(2, len(entries) + 2))
        hero = Hero.model_validate(made["snapshot"])
        for entry in entries:
            assert patched(hero, entry["before"]) == hero, entry
            hero = patched(hero, entry["after"])
        assert hero == Hero.model_validate(file["hero"])
        return hero, entries[1:]
