"""`make bench`: starts the real server on loopback, seeds it, and prints how it does."""

import argparse
import os
import sqlite3
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from tests.bench import forecasts, frames, latency, load, weight
from tests.bench.tab import Tab
from tests.chromium import find_chromium
from tests.server import Server
from traitsheet.commands import startup

MEASURES = {
    "page": ("Sheet page, just after a change", 8),
    "hp": ("Lose or gain HP", 9),
    "step": ("Step a trait in the builder", 9),
    "roll": ("Roll a check", 9),
    "pick": ("A pick in the roll tray", 4),
    "poll": ("An unchanged poll of a shared sheet", 1.5),
}


def row(measure, result, target="", holds=None):
    verdict = {None: "", True: "holds", False: "MISSED"}[holds]
    print(f"| {measure:<46} | {result:<44} | {target:<26} | {verdict:<6} |", flush=True)


def fill(scratch, crowd):
    """The folder `usual`, and `crowded`: a copy of it with many more heroes."""
    from django.db import connection

    from tests.bench import seed

    def pair(**size):
        return seed.usual_hero(**size), seed.usual_hero(in_play=False, **size)

    heroes = {"usual": pair(), "long": pair(entries=10_000), "wide": pair(traits=10 * seed.TRAITS)}
    heroes["crowded"] = pair()
    players = [seed.usual_hero() for _ in range(50)]
    (scratch / "usual").mkdir()
    with closing(sqlite3.connect(scratch / "usual/traitsheet.sqlite3")) as copy:
        connection.connection.backup(copy)
    seed.crowd(crowd)
    connection.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return heroes, players


def count_queries(hero):
    """Of the sheet with nothing remembered, of the same again, and of a poll."""
    from django.db import connection
    from django.test import Client

    from tests.web.visitors import forget_heroes
    from traitsheet.commands.static_files import collect_if_changed

    collect_if_changed()
    forget_heroes()
    client = Client(headers={"host": "localhost", "cookie": f"traitsheet_key={hero.key}"})
    counts = []

    def count(execute, *query):
        counts[-1] += 1
        return execute(*query)

    for path in (hero.url, hero.url, f"{hero.link}poll/"):
        counts.append(0)
        with connection.execute_wrapper(count):
            assert client.get(path).status_code < 300
    return counts


def report_latency(scratch, heroes, rounds, crowd):
    cold, warm, poll = count_queries(heroes["usual"][0])
    with ExitStack() as stack:
        usual, crowded = (stack.enter_context(Server(scratch / f)) for f in ("usual", "crowded"))
        cases = {}
        for name, (playing, draft) in heroes.items():
            line = stack.enter_context(
                closing(latency.Line(crowded if name == "crowded" else usual))
            )
            cases[name] = line, Tab(playing), Tab(draft), Tab(playing, viewer=True)
            for tab in cases[name][1:]:
                line.use(tab, tab.page())
        ms = latency.medians(cases, rounds)
        weights = [weight.cold_sheet(usual, heroes["usual"][0], width) for width in (1280, 390)]
    healthz, commit = ms["usual", "healthz"], latency.commit_time(scratch, rounds)
    row("/healthz", f"{healthz:.2f} ms")
    for measure, (label, most) in MEASURES.items():
        took = ms["usual", measure]
        share = f", commit {commit / took:.0%}" if measure in ("hp", "step", "roll") else ""
        result = f"{took:.2f} ms, {took / healthz:.1f} × healthz{share}"
        row(label, result, f"≤ {most} × healthz", took <= most * healthz)
    row("A commit on this disk", f"{commit:.2f} ms, {commit / healthz:.1f} × healthz")
    row("The lines of the next picks", f"{ms['usual', 'next']:.2f} ms")
    row("A viewer's panels after a change", f"{ms['usual', 'changed']:.2f} ms")
    row("Queries of the sheet page", f"{cold}, or {warm} with the hero cached", "≤ 8", cold <= 8)
    row("Queries of a poll", str(poll), "1", poll == 1)
    for name, label, most in (
        ("long", "With 10,000 history entries", 1.2),
        ("crowded", f"With {crowd:,} heroes stored", 1.2),
        ("wide", "With ten times the traits", 10),
    ):
        ratio, worst = max(
            (ms[name, measure] / ms["usual", measure], measure) for measure in MEASURES
        )
        row(label, f"{ratio:.2f} × at worst ({worst})", f"≤ {most} × the usual", ratio <= most)
    if None in weights:
        row("Cold sheet", "not measured: install Chromium")
    else:
        size, requests, others, shift = map(max, zip(*weights, strict=True))
        result = f"{size:.0f} KB, {requests} requests, {others} elsewhere, shift {shift:.2g}"
        holds = size <= 130 and requests <= 10 and not others and not shift
        row("Cold sheet, all files, as sent", result, "≤ 130 KB, ≤ 10, none, 0", holds)
    return healthz


def report_load(scratch, players, seconds, healthz):
    with Server(scratch / "usual", "--workers", "2") as server:
        requests, errors, p95, memory = load.run(server, players, seconds)
    result = f"{len(errors)} errors; p95 {p95:.1f} ms, {p95 / healthz:.0f} × healthz"
    holds = not errors and p95 <= 150 * healthz
    row("500 viewers and 50 players, two workers", result, "no error; ≤ 150 × healthz", holds)
    row("Requests in that time", f"{requests:,} in {seconds} s")
    sizes = ", ".join(f"{size:.0f}" for size in memory)
    holds = memory[-1] <= 120 and memory[-1] <= 1.02 * memory[-2]
    row("Memory of a worker, by quarters", f"{sizes} MB", "≤ 120 MB, not growing", holds)
    for error in sorted(set(errors))[:5]:
        print(error)


def report_forecasts():
    for label, win, took, most in forecasts.measured():
        row(
            f"Forecast: {label}",
            f"{took:.0f} ms of CPU, wins {win:.0%}",
            f"≤ {most} ms",
            took <= most,
        )


def report_frames(scratch, taps):
    from tests.bench import seed

    if not (chromium := find_chromium()):
        return row("From a tap to its frame", "not measured: install Chromium")
    hero = seed.equipped_hero()
    with Server(scratch / "crowded") as server, frames.phone(chromium, server, hero) as phone:
        for tap in frames.ON_ANY_LINE + frames.OTHERS:
            times = [phone.median(tap, taps)]
            if tap in frames.ON_ANY_LINE:
                times.append(phone.median(tap, taps, cut=True))
            result = "; with the line cut, ".join(f"{took:.0f} ms" for took in times)
            target = f"≤ {tap.target_ms} ms"
            row(f"Phone: {tap.label}", result, target, max(times) <= tap.target_ms)


def main():
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("--rounds", type=int, default=300, help="requests of each kind")
    parser.add_argument("--heroes", type=int, default=100_000, help="in the crowded database")
    parser.add_argument("--seconds", type=int, default=60, help="of load")
    parser.add_argument("--taps", type=int, default=9, help="of each kind on the phone")
    parser.add_argument("--phone", action="store_true", help="measure only the phone")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="traitsheet-bench-") as folder:
        scratch = Path(folder)
        os.environ.pop("DATABASE_URL", None)
        startup.choose_data_folder(scratch / "crowded")
        startup.start_django()
        row("Measure", "Result", "Target")
        print(f"|{'-' * 48}|{'-' * 46}|{'-' * 28}|{'-' * 8}|")
        if not options.phone:
            heroes, players = fill(scratch, options.heroes)
            healthz = report_latency(scratch, heroes, options.rounds, options.heroes)
            report_load(scratch, players, options.seconds, healthz)
            report_forecasts()
        report_frames(scratch, options.taps)


main()
