"""`python -m tests.bench.tricks`: CPU time of a request, with and without each speed trick."""

import io
import os
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from unittest.mock import patch

from tests.bench.tab import Answer, Tab
from traitsheet.commands import startup

_WARM_UP, _ROUNDS = 20, 200


def start(folder):
    os.environ.pop("DATABASE_URL", None)
    startup.choose_data_folder(Path(folder))
    startup.start_django()
    from traitsheet.commands.static_files import collect_if_changed

    collect_if_changed()


def cpu_ms(tab, sent):
    """Gives the request straight to the application, with no server in between."""
    from traitsheet.wsgi import application

    head, _, body = sent.partition(b"\r\n\r\n")
    first, *lines = head.decode().split("\r\n")
    method, address, _ = first.split()
    path, _, query = address.partition("?")
    environ = {"REQUEST_METHOD": method, "PATH_INFO": path, "QUERY_STRING": query}
    environ |= {"wsgi.input": io.BytesIO(body), "wsgi.url_scheme": "http"}
    environ |= {"REMOTE_ADDR": "127.0.0.1", "SERVER_NAME": "localhost", "SERVER_PORT": "80"}
    for name, _, value in (line.partition(": ") for line in lines):
        prefix = "" if name.startswith("Content-") else "HTTP_"
        environ[prefix + name.upper().replace("-", "_")] = value
    heads, began = [], time.thread_time()
    response = application(environ, lambda *head: heads.append(head))
    content = b"".join(response)
    response.close()
    took = time.thread_time() - began
    ((status, headers),) = heads
    tab.see(Answer(int(status[:3]), {name.lower(): value for name, value in headers}, content))
    return 1000 * took


def new_player():
    """The requests to measure, by name, on heroes of their own."""
    from tests.bench import seed

    sheet, builder = Tab(seed.usual_hero()), Tab(seed.usual_hero(in_play=False))
    for tab in (sheet, builder):
        cpu_ms(tab, tab.page())
    return {
        "HP": (sheet, sheet.change_hp),
        "Sheet page": (sheet, sheet.page),
        "Step a trait": (builder, builder.step_trait),
        "Pick": (sheet, sheet.pick),
        "Roll": (sheet, sheet.roll),
    }


def _replaced(function, plain):
    """A patch for each of our modules that has the function."""
    ours = [module for name, module in sys.modules.items() if name.startswith("traitsheet.")]
    name = function.__name__
    return [patch.object(m, name, plain) for m in ours if vars(m).get(name) is function]


def _variants():
    from traitsheet.lib.prepared import Prepared, delete, insert, update
    from traitsheet.live.render_cache import draw

    return {
        "With the first two": [],
        "The ORM in place of prepared queries": [
            patch.object(Prepared, "rows", lambda self, *v: list(self._build(*v))),
            patch.object(Prepared, "one", lambda self, *v: next(iter(self._build(*v)), None)),
            *_replaced(insert, lambda row: row.save()),
            *_replaced(update, lambda row, *names: row.save(update_fields=names)),
            *_replaced(delete, lambda model, **columns: model.objects.filter(**columns).delete()),
        ],
        # With no subject, neither a panel nor its includes are kept.
        "Without the render cache": _replaced(draw, lambda page, context, _: draw(page, context)),
    }


def main():
    with tempfile.TemporaryDirectory(prefix="traitsheet-bench-") as folder:
        start(folder)
        # The first request imports the views, which must be there to be patched.
        measures = list(new_player())
        variants, times = _variants(), defaultdict(list)
        players = {variant: new_player() for variant in variants}
        for _ in range(_WARM_UP + _ROUNDS):
            for variant, patches in variants.items():
                with ExitStack() as stack:
                    for change in patches:
                        stack.enter_context(change)
                    for measure, (tab, make) in players[variant].items():
                        times[variant, measure].append(cpu_ms(tab, make()))
    print("| CPU time in ms |", " | ".join(measures), "|")
    print("|---" * (1 + len(measures)) + "|")
    for variant in variants:
        cells = (f"{median(times[variant, measure][_WARM_UP:]):.1f}" for measure in measures)
        print(f"| {variant} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
