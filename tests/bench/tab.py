"""The requests that a browser's tab makes, as bytes, so that the client adds little to them."""

import gzip
import itertools
import re
import secrets
from typing import NamedTuple
from urllib.parse import urlencode

_PANEL = re.compile(rb'id="panel-([\w/]+)" data-panel="(\w*)"')
_CSRF = "b" * 32


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def content(self):
        return gzip.decompress(self.body) if "content-encoding" in self.headers else self.body


def read_head(head):
    """The status, the headers and the length of the body."""
    first, *lines = head.decode("latin-1").strip().split("\r\n")
    headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
    assert "transfer-encoding" not in headers
    return int(first.split()[1]), headers, int(headers.get("content-length", 0))


def request(path, key="", form=None, htmx=False):
    lines = [f"{'POST' if form else 'GET'} {path} HTTP/1.1", "Host: 127.0.0.1"]
    lines += ["Accept-Encoding: gzip, br", f"Cookie: traitsheet_csrf={_CSRF}; traitsheet_key={key}"]
    lines += ["HX-Request: true"] if htmx else []
    body = urlencode(form or {})
    if form:
        lines += ["Content-Type: application/x-www-form-urlencoded", f"X-CSRFToken: {_CSRF}"]
        lines.append(f"Content-Length: {len(body)}")
    return ("\r\n".join(lines) + f"\r\n\r\n{body}").encode()


class Tab:
    """Keeps its checksums, its picks and its place in the story, as the page's script does."""

    def __init__(self, hero, viewer=False):
        self.hero = hero
        self.home = hero.link if viewer else hero.url
        self._key = "" if viewer else hero.key
        self._turns = itertools.count()
        self._picked = hero.traits[:2]
        self.panels = {}
        self.version = ""
        self._since = {}

    def see(self, answer):
        assert answer.status in (200, 204, 205), (answer.status, answer.content[:300])
        content = answer.content
        self.panels |= {name.decode(): crc.decode() for name, crc in _PANEL.findall(content)}
        if since := re.search(rb'data-view="since=(\d+)"', content):
            self._since = {"since": since[1].decode()}
        drawn = re.search(rb'data-version="(\d+)"', content)
        self.version = answer.headers.get(
            "hero-version", drawn[1].decode() if drawn else self.version
        )

    def _tray(self):
        picks = {f"picks.{2 * part}.*": f"part={part}&side=positive" for part in self._picked}
        return {"mode": "check", "dc": 11, "purpose": "other", "modifier": 0, **picks}

    def _state(self):
        panels = [f"{name}:{crc}" for name, crc in self.panels.items()]
        tray = {"roll": urlencode(self._tray())} if "tray_odds" in self.panels else {}
        return {"panels": ",".join(panels), "view": urlencode(tray | self._since)}

    def _do(self, verb, **values):
        form = {"key": secrets.token_hex(16), **values, **self._state()}
        return request(f"{self.home}do/{verb}/", self._key, form)

    def page(self):
        return request(self.home, self._key)

    def poll(self):
        return request(f"{self.home}poll/?v={self.version}", self._key)

    def refresh(self):
        return request(f"{self.home}panels/?{urlencode(self._state())}", self._key)

    def change_hp(self):
        return self._do("gain_hp" if next(self._turns) % 2 else "lose_hp", amount=1)

    def step_trait(self):
        by = -1 if next(self._turns) % 2 else 1
        return self._do("step_trait", trait=self.hero.traits[2], by=by)

    def roll(self):
        return self._do("roll", **self._tray())

    def pick(self):
        """Three rows for an attack, in a new choice each time. A check asks the server nothing."""
        self._picked = secrets.SystemRandom().sample(self.hero.traits + self.hero.conditions, 3)
        attack = urlencode(self._tray() | {"mode": "attack"})
        query = f"preview=roll&panels=tray_odds,tray_line&{attack}"
        return request(f"{self.home}?{query}", self._key, htmx=True)
