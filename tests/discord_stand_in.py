"""Discord's webhooks on loopback, held to the rules of its reference.

Import the `discord` fixture, and give Traitsheet `discord.address`.
"""

import json
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import pytest

ID, TOKEN = "123456789012345678", "Zq-stand_in-TOKEN" * 4
_PATH = re.compile(r"/api/v10/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?")


class Call(NamedTuple):
    method: str
    query: dict
    body: dict


def _length(text):
    return len(text.strip().encode("utf-16-le")) // 2


def broken_limits(message):
    embeds, content = message.get("embeds", []), message.get("content", "")
    fields = [field for embed in embeds for field in embed.get("fields", [])]
    texts = [(embed.get("title", ""), 256) for embed in embeds]
    texts += [(embed.get("description", ""), 4096) for embed in embeds]
    texts += [(embed.get("footer", {}).get("text", ""), 2048) for embed in embeds]
    texts += [(embed.get("author", {}).get("name", ""), 256) for embed in embeds]
    texts += [pair for f in fields for pair in ((f["name"], 256), (f["value"], 1024))]
    rules = {
        "empty message": not embeds and not content.strip(),
        "long content": _length(content) > 2000,
        "many embeds": len(embeds) > 10,
        "many fields": any(len(embed.get("fields", [])) > 25 for embed in embeds),
        "empty field": any(not f["name"].strip() or not f["value"].strip() for f in fields),
        "long text": any(_length(text) > most for text, most in texts),
        "long embeds": sum(_length(text) for text, _ in texts) > 6000,
    }
    return [rule for rule, is_broken in rules.items() if is_broken]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        discord, url = self.server, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call = Call(self.command, dict(parse_qsl(url.query)), body)
        discord.calls.append(call)
        trouble = discord.troubles.pop(0) if discord.troubles else None
        with suppress(OSError):
            if trouble == "hang":
                discord.released.wait(30)
            elif trouble == "drip":
                self.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
                while not discord.released.wait(0.05):
                    self.wfile.write(b"a")
            else:
                self._answer(*(trouble or discord.take(url.path, self.headers, call)))

    do_PATCH = do_POST

    def _answer(self, status, body, headers=()):
        content = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """`troubles` are for the next calls: "hang", "drip", or a status, a body and any headers."""

    address = f"https://discord.com/api/webhooks/{ID}/{TOKEN}"

    def __init__(self, port=0):
        super().__init__(("127.0.0.1", port), _Handler)
        self.api = f"http://127.0.0.1:{self.server_port}/api/v10"
        self.calls, self.troubles, self.faults = [], [], []
        self.messages, self._thread_of, self._ids = {}, {}, count(1000)
        self.is_deleted = False
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def channel(self):
        """All that the channel shows, as one text."""
        return json.dumps(list(self.messages.values()), ensure_ascii=False)

    @property
    def received(self):
        """All that was ever sent, as one text."""
        return json.dumps([call.body for call in self.calls], ensure_ascii=False)

    def take(self, path, headers, call):
        webhook, token, message = _PATH.fullmatch(path).groups()
        if self.is_deleted or webhook != ID:
            return 404, {"message": "Unknown Webhook", "code": 10015}
        if token != TOKEN:
            return 401, {"message": "Invalid Webhook Token", "code": 50027}
        rules = {
            "agent": re.match(r"DiscordBot \(https?://\S+, \S+\)", headers["User-Agent"] or ""),
            "type": headers["Content-Type"] == "application/json",
            "mentions": call.body.get("allowed_mentions") == {"parse": []},
            "wait": message or call.query.get("wait") == "true",
            "method": call.method == ("PATCH" if message else "POST"),
        }
        if faults := [rule for rule in rules if not rules[rule]] + broken_limits(call.body):
            self.faults += faults
            return 400, {"message": "Invalid Form Body", "code": 50035}
        thread = call.query.get("thread_id")
        if message and (message not in self.messages or self._thread_of[message] != thread):
            return 404, {"message": "Unknown Message", "code": 10008}
        message = message or str(next(self._ids))
        self.messages[message], self._thread_of[message] = call.body, thread
        return 200, {"id": message, **call.body}

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()


@pytest.fixture
def discord(settings):
    """A call that breaks one of Discord's rules fails the test."""
    stand_in = StandIn()
    settings.DISCORD_API = stand_in.api
    yield stand_in
    stand_in.stop()
    assert not stand_in.faults
