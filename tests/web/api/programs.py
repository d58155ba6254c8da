"""A program that uses the API, with a token made on the tokens page."""

import json
import re

from django.test import Client

from tests.web.visitors import everything_stored


def make_token(visitor, name="Dice bot"):
    return re.search(r"traitsheet_[0-9a-f]{40}", visitor.send("/tokens/", name=name).text)[0]


def body_for(address, hero_id):
    """A body that is well formed for this address, so that only access can stop the request."""
    if "/tables/" in address:
        return {"text": "a\nb"}
    return {
        "bring": {"hero_id": hero_id},
        "rename": {"was": "", "text": "The Lamp"},
        "replace_invite": {"replacing": ""},
        "lose_hp": {"amount": 1},
        "gain_hp": {"amount": 1},
        "gain_coin": {"amount": 1},
        "clear_condition": {"condition": 1},
        "rename_foe": {"foe": 1, "name": "Gnash"},
        **{f"{verb}_foe": {"foe": 1} for verb in ("wound", "heal", "send_off", "remove")},
        "rename_hidden_foes": {"foe": 1, "name": "Gnash"},
        "reveal_foes": {"foe": 1},
        "change_xp": {"amount": 1},
    }.get(address.rpartition("/")[2], {})


class Program:
    def __init__(self, token):
        headers = {"host": "traits.test", "authorization": f"Bearer {token}"}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def send(self, method, path, body=b"", key=None):
        content = body if isinstance(body, bytes) else json.dumps(body)
        headers = {"idempotency-key": key} if key else {}
        address = f"/api/v1{path}"
        return self.client.generic(method, address, content, "application/json", headers=headers)

    def get(self, path):
        response = self.send("GET", path)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, path, body=b"", key=None):
        response = self.send("POST", path, body, key)
        assert response.status_code in (200, 201), response.text
        return response.json()

    def error(self, status, method, path, body=b"", key=None):
        """The error of a request that must fail, and change nothing."""
        self.send("GET", "/heroes")  # A token's first use of the day is noted.
        before = everything_stored()
        response = self.send(method, path, body, key)
        assert response.status_code == status, (path, response.text)
        assert everything_stored() == before
        assert response.json()["error"].keys() >= {"code", "message"}
        return response.json()["error"]
