"""What a player does to a running server, over plain HTTP."""

import re
from urllib.parse import urlencode
from urllib.request import HTTPRedirectHandler

from tests.server import PATIENCE, new_visitor


class _StopAtRedirect(HTTPRedirectHandler):
    def http_error_302(self, request, response, *details):
        return response


class Visitor:
    def __init__(self, base_url):
        self.base_url = base_url
        self._client = new_visitor(_StopAtRedirect)

    def get(self, path):
        with self._client.open(self.base_url + path, timeout=PATIENCE) as response:
            return response.read().decode()

    def submit(self, page, action, **fields):
        """Send a form that is on `page`, and see that it is accepted."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(page))[1]
        form = urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
        with self._client.open(self.base_url + action, form, timeout=PATIENCE) as response:
            assert response.status == 302, response.read()

    def paste_hero(self, name):
        self.submit("/heroes/paste/", "/heroes/paste/", text=f"{name}\nArchetype: thief +2\n")

    def open_key(self, link):
        self.submit("/key/", "/key/open/", link=link)
