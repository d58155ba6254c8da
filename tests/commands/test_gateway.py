"""The way from Granian to Django, with stand-ins for both."""

import asyncio
import tempfile

from traitsheet.commands.gateway import Gateway
from traitsheet.files import downloads

MB = 2**20


def exchange(application, headers=(), pieces=()):
    scope = {"method": "POST", "raw_path": b"/", "query_string": b"", "headers": headers}
    scope |= {"server": ("::1", 80), "client": ("::1", 5), "scheme": "http", "http_version": "1.1"}
    waiting, sent = list(pieces), []

    async def receive():
        return {"type": "http.request", "body": waiting.pop(0), "more_body": bool(waiting)}

    async def send(message):
        sent.append(message)

    asyncio.run(Gateway(application)(scope, receive, send))
    return sent[0]["status"], [message["body"] for message in sent[1:]]


def echo(environ, start_response):
    start_response("200 OK", [])
    yield environ.get("HTTP_X_FORWARDED_FOR", "").encode()
    while chunk := environ["wsgi.input"].read(4096):
        yield chunk


def test_a_long_answer_is_sent_whole_but_never_held_whole():
    pieces = [bytes([number]) * MB for number in range(5)]
    status, sent = exchange(echo, [(b"content-length", b"%d" % (5 * MB))], pieces)
    assert (status, sent) == (200, pieces)


def test_a_long_download_is_sent_after_its_thread_has_finished(db, monkeypatch):
    monkeypatch.setattr(downloads, "SENT_WHOLE_BYTES", 0)
    content = bytes(range(256)) * 10_000

    def application(environ, start_response):
        start_response("200 OK", [])
        file.write(content)
        response = downloads.download(file, "application/zip")
        # The thread must read none of it.
        response.streaming_content = [b"read in the thread"]
        return response

    with tempfile.TemporaryFile() as file:
        assert b"".join(exchange(application)[1]) == content and file.closed


def test_an_underscore_does_not_pass_for_the_proxys_hyphen():
    headers = [(b"x-forwarded-for", b"real"), (b"x_forwarded_for", b"forged")]
    assert exchange(echo, headers) == (200, [b"real"])


def test_a_body_with_no_room_on_the_disk_is_refused_by_name(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    status, (text,) = exchange(echo, [(b"content-length", b"%d" % MB)], [bytes(MB)])
    assert status == 503 and b"disk is full" in text
