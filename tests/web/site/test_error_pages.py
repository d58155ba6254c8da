"""What a visitor sees of a fault, and what the log keeps of it."""

import logging

import pytest
from django.core.exceptions import PermissionDenied

from tests.web.api.programs import make_token
from traitsheet.accounts.reset_links import reset_path
from traitsheet.characters import access


def fail_with(monkeypatch, fault):
    def fail(*_):
        raise fault

    monkeypatch.setattr(access, "shared", fail)


@pytest.mark.parametrize(
    ("fault", "status", "heading"),
    [
        (None, 404, "There is nothing here for you"),
        (PermissionDenied("inner detail"), 403, "That is not allowed"),
        (RuntimeError("inner detail"), 500, "Something went wrong"),
    ],
)
def test_an_error_page_shows_the_way_home(newcomer, monkeypatch, fault, status, heading):
    if fault:
        fail_with(monkeypatch, fault)
    newcomer.raise_request_exception = False
    response = newcomer.get("/s/ended/")
    assert response.status_code == status and response["Content-Security-Policy"]
    assert heading in response.text and "Go to your heroes" in response.text
    assert "inner detail" not in response.text


def test_the_log_has_the_fault_and_no_secret(owner, sheet, monkeypatch, caplog, django_user_model):
    link, token = sheet.share(), make_token(owner)
    reset = reset_path(django_user_model.objects.create(username="ada"))
    quoted = [token, reset, f"traitsheet_key={owner.key}", "traitsheet_csrf=Xy12"]
    quoted += ["/join/Inv1te/", "/api/v1/invites/Inv1te", "postgres://ada:pa@ss@db/heroes"]
    fail_with(monkeypatch, RuntimeError(" ".join(quoted) + "\nDETAIL:  Key (token)=(Row5) exists"))
    owner.raise_request_exception = False
    owner.get(f"{link}print/")
    handlers = logging.getLogger("django.request").handlers
    (handler,) = (one for one in handlers if one.name == "stderr")
    log = "\n".join(map(handler.format, caplog.records))
    assert "/s/[hidden]/print/" in log and "Traceback" in log and "RuntimeError" in log
    secrets = [link[3:-1], token[-40:], reset[-32:], owner.key, "Xy12", "Inv1te", "ss@", "Row5"]
    assert [secret for secret in secrets if secret in log] == []
