"""Mail through a stand-in SMTP server on loopback, and the settings that are refused."""

import threading
from base64 import b64decode
from smtplib import SMTPAuthenticationError
from socketserver import StreamRequestHandler, TCPServer

import pytest
from django.core.mail import send_mail

from traitsheet import settings as real_settings
from traitsheet.lib import environment
from traitsheet.lib.failure import Failure


class Conversation(StreamRequestHandler):
    def ask(self, reply):
        self.wfile.write(f"{reply}\r\n".encode())
        return self.rfile.readline().strip()

    def sign_in(self, method, first=None):
        answer = b64decode(first or self.ask("334 "))
        assert method.decode() == self.server.method
        given = (
            answer.split(b"\0")[1:] if method == b"PLAIN" else [answer, b64decode(self.ask("334 "))]
        )
        return (
            "235 Welcome" if [part.decode() for part in given] == self.server.account else "535 No"
        )

    def handle(self):
        reply = "220 Ready"
        while words := self.ask(reply).split():
            verb, reply = words[0].upper(), "250 OK"
            if verb == b"EHLO":
                reply = f"250-Hello\r\n250 AUTH {self.server.method}"
            elif verb == b"AUTH":
                reply = self.sign_in(*words[1:])
            elif verb == b"DATA":
                self.ask("354 Go on")
                self.server.mail.append(b"".join(iter(self.rfile.readline, b".\r\n")))


@pytest.fixture(params=["PLAIN", "LOGIN"])
def smtp(request, settings):
    with TCPServer(("127.0.0.1", 0), Conversation) as server:
        server.method, server.mail = request.param, []
        settings.EMAIL_BACKEND = real_settings.EMAIL_BACKEND
        settings.EMAIL_HOST, settings.EMAIL_PORT = server.server_address
        settings.EMAIL_USE_TLS = False
        threading.Thread(target=server.handle_request, daemon=True).start()
        yield server


@pytest.mark.parametrize("account", [["ada", "plain"], ["ada", "£5 note"], ["zoë", "龍🐉"]])
def test_any_name_and_password_sign_in(smtp, settings, account):
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = smtp.account = account
    send_mail("Hello", "A link", None, ["ada@example.org"])
    assert b"A link" in smtp.mail[0]


def test_a_wrong_password_is_an_error_that_the_page_explains(smtp, settings):
    smtp.account = ["ada", "£5"]
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "ada", "£6"
    with pytest.raises(SMTPAuthenticationError):
        send_mail("Hello", "A link", None, ["ada@example.org"])
    assert smtp.mail == []


@pytest.mark.parametrize(
    "sender",
    ["a@example.org", "a@localhost", "Zoë <a@bücher.example>", '"Us, Ltd" <a@example.org>'],
)
def test_a_sound_sender_is_taken(monkeypatch, sender):
    monkeypatch.setenv("TRAITSHEET_SMTP_HOST", "127.0.0.1")
    monkeypatch.setenv("TRAITSHEET_MAIL_FROM", sender)
    assert environment.mail_sender() == sender


@pytest.mark.parametrize(
    "sender",
    [
        "Us",
        "a@",
        "@b.org",
        "a@b.org, c@b.org",
        "Us <a@b.org",
        "Us a@b.org",
        "a\n@b.org",
        "a@b..org",
    ],
)
def test_any_other_is_refused_if_there_is_mail_to_send(monkeypatch, sender):
    monkeypatch.setenv("TRAITSHEET_MAIL_FROM", sender)
    monkeypatch.delenv("TRAITSHEET_SMTP_HOST", raising=False)
    assert environment.mail_sender() == sender
    monkeypatch.setenv("TRAITSHEET_SMTP_HOST", "127.0.0.1")
    with pytest.raises(Failure, match="TRAITSHEET_MAIL_FROM must be one address"):
        environment.mail_sender()
