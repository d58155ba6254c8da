"""`traitsheet serve`: sets everything up, serves, and says where."""

import os
import platform
import sys
import webbrowser
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from traitsheet.commands import startup, web_server
from traitsheet.commands.addresses import Addresses, addresses_for, base_url
from traitsheet.commands.last_run import remember_urls
from traitsheet.commands.static_files import collect_if_changed
from traitsheet.lib.environment import public_url


def run(*, host: str, port: int, data_dir: Path | None, workers: int, open_browser: bool) -> int:
    workers = usable_workers(workers)
    addresses = _with_environment(addresses_for(host, port))
    public = public_url()
    folder = startup.choose_data_folder(data_dir)

    def announce() -> None:
        print(greeting(addresses, folder, public), flush=True)
        if open_browser:
            webbrowser.open(f"{public or addresses.local_url}/")

    with web_server.listen(addresses) as listener:
        os.environ["TRAITSHEET_HOSTS"] = " ".join(addresses.hosts)
        os.environ["TRAITSHEET_NETWORK_URL"] = addresses.network_url
        startup.start_django()
        with startup.explaining_folder_errors():
            collect_if_changed()
            urls = [public] if public else [addresses.local_url, addresses.network_url]
            remember_urls(folder, urls)
        web_server.serve(listener, workers, on_ready=announce)
    return 0


def usable_workers(asked: int) -> int:
    if asked > 1 and platform.system() == "Windows":
        print(f"--workers {asked} is ignored: on Windows there is one worker.", file=sys.stderr)
        return 1
    return asked


def greeting(addresses: Addresses, folder: Path, public: str = "") -> str:
    lines = [f"Traitsheet is running at {addresses.local_url}/"]
    if public:
        lines.append(f"Behind your HTTPS proxy, open {public}/")
    elif addresses.network_url:
        lines.append(f"On your network, open {addresses.network_url}/")
    elif addresses.bind.is_unspecified:
        lines.append("No network was found. Join one, then start Traitsheet again.")
    place = "PostgreSQL" if os.environ.get("DATABASE_URL") else folder
    return "\n".join([*lines, f"Heroes are kept in {place}", "Press Ctrl-C to stop."])


def _with_environment(addresses: Addresses) -> Addresses:
    """Add the names, and prefer the network address, that the host has set by hand."""
    hosts = (*addresses.hosts, *os.environ.get("TRAITSHEET_HOSTS", "").split())
    if chosen := os.environ.get("TRAITSHEET_NETWORK_URL"):
        url = base_url(chosen, "TRAITSHEET_NETWORK_URL")
        host, _ = split_domain_port(urlsplit(url).netloc)
        return replace(addresses, hosts=(*hosts, host), network_url=url)
    return replace(addresses, hosts=hosts)
