"""The real server behind a real nginx, with the configuration that the manual gives."""

import re
import shutil
import socket
import ssl
import subprocess
import tempfile
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.server import PATIENCE, Server, free_port, run_traitsheet, wait_until

MANUAL = Path(__file__).resolve().parents[2] / "docs/deploy/nginx.conf"
# Chromium takes any name under .localhost to be this computer.
NAME = "heroes.localhost"
NEW_CERTIFICATE = (
    f"openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN={NAME} "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


def write_configuration(folder, port, upstream):
    """Only names, ports and paths differ from the manual's."""
    site = re.sub(r".*listen \[::\].*\n", "", MANUAL.read_text(encoding="utf-8"))
    for old, new in {
        "/etc/letsencrypt/live/heroes.example.org": str(folder),
        "/var/log/nginx": str(folder),
        "heroes.example.org": NAME,
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "http://127.0.0.1:8000": upstream,
    }.items():
        site = site.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    whole = f"daemon off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch}\n{site}}}"
    (folder / "nginx.conf").write_text(whole, encoding="utf-8")


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    nginx = shutil.which("nginx") or pytest.skip("nginx is not installed.")
    port = free_port()
    url = f"https://{NAME}:{port}"
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(tmp_path_factory.mktemp("data"), TRAITSHEET_PUBLIC_URL=url) as server,
    ):
        folder = Path(scratch)
        # Under root, nginx's workers run as nobody.
        folder.chmod(0o711)
        subprocess.run(NEW_CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
        write_configuration(folder, port, server.url)
        with subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"]) as proxy:
            try:
                wait_until(lambda: proxy.poll() or is_listening(port), lambda: "nginx is silent.")
                yield SimpleNamespace(url=url, port=port, server=server, folder=folder)
            finally:
                proxy.terminate()


def test_a_player_builds_shares_and_imports(site, browser, tmp_path):
    with browser.new_context(base_url=site.url, ignore_https_errors=True) as context:
        page = context.new_page()
        assert page.goto("/").headers["strict-transport-security"] == "max-age=31536000"
        page.get_by_role("button", name="Random hero").click()
        page.get_by_role("button", name="Begin play").first.click()
        page.get_by_role("button", name="Lose 1 HP").click()
        hero = page.url
        page.get_by_role("button", name="Share", exact=True).click()
        page.get_by_role("button", name="Make a link").click()
        link = page.get_by_label("Share link").input_value()
        assert link.startswith(f"{site.url}/s/")
        assert [cookie["secure"] for cookie in context.cookies()] == [True, True]

        page.goto(link)
        assert page.get_attribute("[property='og:image']", "content") == f"{link}card.jpg"
        file = page.evaluate("url => fetch(url).then(got => got.text())", f"{hero}export.json")
        (tmp_path / "hero.json").write_bytes(file.encode().ljust(25 * 2**20))
        page.goto("/heroes/import/")
        page.set_input_files("#import-file", tmp_path / "hero.json")
        page.get_by_role("button", name="Import").click()
        expect(page.get_by_role("button", name="Lose 1 HP")).to_be_visible(timeout=PATIENCE * 1000)

    log = (site.folder / "traitsheet.log").read_text()
    assert "GET /s/[hidden]" in log and link.split("/")[-2] not in log + site.server.output
    recovered = run_traitsheet("recover", hero.split("/")[-2], "--data-dir", site.server.data_dir)
    assert re.findall(r"http\S+#", recovered.stdout) == [f"{site.url}/key/#"]


def test_the_greeting_and_a_new_account_have_the_public_url(site):
    assert f"open {site.url}/" in site.server.output
    offer = run_traitsheet("account", "Ada", "--data-dir", site.server.data_dir)
    assert f"{site.url}/account/reset/#" in offer.stdout


def test_only_a_monitor_is_answered_over_plain_http(site):
    assert site.server.get("/healthz") == b"ok"
    with closing(HTTPConnection("127.0.0.1", site.server.port, timeout=PATIENCE)) as connection:
        connection.request("GET", "/rules/")
        assert connection.getresponse().headers["Location"] == f"{site.url}/rules/"


def sign_in(site, source, **headers):
    trust = ssl.create_default_context(cafile=site.folder / "fullchain.pem")
    token = "t" * 32
    form = urlencode({"name": "Tam", "password": "guess", "csrfmiddlewaretoken": token})
    usual = {
        "Host": NAME,
        "Origin": site.url,
        "Cookie": f"traitsheet_csrf={token}",
        "Content-Type": "application/x-www-form-urlencoded",
    }
    options = {"context": trust, "source_address": (source, 0), "timeout": PATIENCE}
    with closing(HTTPSConnection("127.0.0.1", site.port, **options)) as connection:
        connection.request("POST", "/account/sign-in/", form, usual | headers)
        return connection.getresponse().status


def test_each_client_is_throttled_by_its_true_address(site):
    claims = [{"X-Forwarded-For": f"203.0.113.{number}"} for number in range(6)]
    assert [sign_in(site, "127.0.0.2", **claim) for claim in claims] == [422] * 5 + [429]
    assert sign_in(site, "127.0.0.3") == 422
    assert sign_in(site, "127.0.0.3", Origin="https://elsewhere.test") == 403
