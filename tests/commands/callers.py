"""A browser or a program that may go to any of several servers."""

import json
import secrets
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.server import PATIENCE


class Caller:
    def __init__(self, key="", token=""):
        csrf = secrets.token_hex(16)
        self.cookies = SimpleCookie({"traitsheet_csrf": csrf})
        self._headers = {"X-CSRFToken": csrf}
        if key:
            self.cookies["traitsheet_key"] = key
        if token:
            self._headers["Authorization"] = f"Bearer {token}"

    def ask(self, server, path, body=None, kind="application/json"):
        """The response, with its `body` read. With a body to send, it is a POST."""
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        headers = self._headers | {"Cookie": cookies, "Content-Type": kind}
        with closing(HTTPConnection(server.host, server.port, timeout=PATIENCE)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            response.body = response.read()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def send(self, server, path, /, **fields):
        form = urlencode({"key": secrets.token_hex(8)} | fields)
        return self.ask(server, path, form, "application/x-www-form-urlencoded")

    def read(self, server, path, body=None):
        response = self.ask(server, path, body)
        assert response.status == 200, (path, response.status, response.body[:300])
        return response.body

    def api(self, server, path, values=None):
        body = None if values is None else json.dumps(values)
        return json.loads(self.read(server, f"/api/v1{path}", body))

    def paste_hero(self, server, name, **fields):
        """Returns the hero's address."""
        text = f"{name}\nArchetype: thief +2\n"
        response = self.send(server, "/heroes/paste/", text=text, **fields)
        assert response.status == 302, response.body
        return response.headers["Location"]
