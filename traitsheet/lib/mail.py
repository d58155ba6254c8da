"""Django's SMTP backend, able to sign in with a name or password that is not ASCII."""

import smtplib
from base64 import b64encode

from django.core.mail.backends import smtp

_SIGNED_IN, _GO_ON = 235, 334


class _Plain(smtplib.SMTP):
    def login(
        self, user: str, password: str, *, initial_response_ok: bool = True
    ) -> tuple[int, bytes]:
        """smtplib encodes these as ASCII, where RFC 4616 asks for UTF-8."""
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" in self.esmtp_features.get("auth", "").upper().split():
            method, answers = "PLAIN", [f"\0{user}\0{password}"]
        else:
            method, answers = "LOGIN", [user, password]
        code, reply = self.docmd("AUTH", method)
        for answer in answers:
            if code == _GO_ON:
                code, reply = self.docmd(
                    b64encode(answer.encode(errors="surrogateescape")).decode()
                )
        if code != _SIGNED_IN:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _Secure(_Plain, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _Secure if self.use_ssl else _Plain
