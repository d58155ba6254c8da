"""`make bench`: starts the real server on loopback, seeds it, and prints how it does."""

import argparse
import os
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from tests.bench import forecasts, frames, latency, load, weight
from tests.chromium import find_chromium
from tests.server import Server
from traitsheet.commands import startup

# The label, and the most that it may take as a multiple of the other checkout's time.
MEASURES = {
    "page": ("Sheet page, just after a change", 1.25),
    "hp": ("Lose or gain HP", 1.5),
    "step": ("Step a trait in the builder", 1.5),
    "roll": ("Roll a check", 1.5),
    "pick": ("A pick for an attack", 1.5),
}
PARTS = ("times", "weight", "load", "forecast", "phone")


def row(measure, result, target="", holds=None):
    verdict = {None: "", True: "holds", False: "MISSED"}[holds]
    print(f"| {measure:<46} | {result:<44} | {target:<26} | {verdict:<6} |", flush=True)


def report_times(scratch, rounds, beside):
    checkouts = [Path(__file__).parents[2], *([beside.resolve()] if beside else [])]
    with ExitStack() as stack:
        players = []
        for number, checkout in enumerate(checkouts):
            python = checkout / ".venv/bin/python" if number else sys.executable
            folder = scratch / f"times-{number}"
            heroes = latency.seeded_by(checkout, python, folder)
            server = stack.enter_context(Server(folder, command=(python, "-m", "traitsheet")))
            players.append(stack.enter_context(closing(latency.Player(server, *heroes))))
        ours, *others = latency.medians(players, rounds)
    for measure, (label, most) in MEASURES.items():
        took = f"{ours[measure]:.1f} ms"
        if others:
            ratio = ours[measure] / others[0][measure]
            result = f"{took} beside {others[0][measure]:.1f} ms: {ratio:.2f} ×"
            row(label, result, f"≤ {most} ×", ratio <= most)
        else:
            row(label, took)


def report_weight(folder, hero):
    if not find_chromium():
        return row("Cold sheet", "not measured: install Chromium")
    with Server(folder) as server:
        weights = [weight.cold_sheet(server, hero, width) for width in (1280, 390)]
    size, requests, others, shift = map(max, zip(*weights, strict=True))
    result = f"{size:.0f} KB, {requests} requests, {others} elsewhere, shift {shift:.2g}"
    holds = size <= 130 and requests <= 10 and not others and not shift
    row("Cold sheet, all files, as sent", result, "≤ 130 KB, ≤ 10, none, 0", holds)


def report_load(folder, heroes, seconds):
    with Server(folder, "--workers", "2") as server:
        requests, errors, p95 = load.run(server, heroes, seconds)
    result = f"{len(errors)} errors in {requests:,} requests; p95 {p95:.0f} ms"
    row("500 viewers and 50 players, two workers", result, "no error", not errors)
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


def report_frames(folder, hero, taps):
    if not (chromium := find_chromium()):
        return row("From a tap to its frame", "not measured: install Chromium")
    with Server(folder) as server, frames.phone(chromium, server, hero) as phone:
        for tap in frames.ON_ANY_LINE + frames.OTHERS:
            times = [phone.median(tap, taps)]
            if tap in frames.ON_ANY_LINE:
                times.append(phone.median(tap, taps, cut=True))
            result = "; with the line cut, ".join(f"{took:.0f} ms" for took in times)
            target = f"≤ {tap.target_ms} ms"
            row(f"Phone: {tap.label}", result, target, max(times) <= tap.target_ms)
        opening, roll = phone.with_server_stopped(server, taps)
        for label, took, most in (
            ("A kept sheet with the network off", opening, frames.KEPT_SHEET_MS),
            (frames.OFFLINE_ROLL.label, roll, frames.OFFLINE_ROLL.target_ms),
        ):
            row(f"Phone: {label}", f"{took:.0f} ms", f"≤ {most} ms", took <= most)


def main():
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("--rounds", type=int, default=300, help="requests of each kind")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="to compare times with")
    parser.add_argument("--seconds", type=int, default=60, help="of load")
    parser.add_argument("--taps", type=int, default=9, help="of each kind on the phone")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="parts to run")
    options = parser.parse_args()
    if options.beside and not (options.beside / ".venv/bin/python").exists():
        parser.error(f"{options.beside} has no .venv. Run make run there once.")
    with tempfile.TemporaryDirectory(prefix="traitsheet-bench-") as name:
        scratch = Path(name)
        folder = scratch / "data"
        os.environ.pop("DATABASE_URL", None)
        startup.choose_data_folder(folder)
        startup.start_django()
        # Models cannot be imported until Django has started.
        from tests.bench import seed

        row("Measure", "Result", "Target")
        print(f"|{'-' * 48}|{'-' * 46}|{'-' * 28}|{'-' * 8}|")
        if "times" in options.only:
            report_times(scratch, options.rounds, options.beside)
        if "weight" in options.only:
            report_weight(folder, seed.usual_hero())
        if "load" in options.only:
            # More entries than a page reads, but few enough to seed quickly.
            heroes = [seed.usual_hero(entries=40) for _ in range(50)]
            report_load(folder, heroes, options.seconds)
        if "forecast" in options.only:
            report_forecasts()
        if "phone" in options.only:
            report_frames(folder, seed.equipped_hero(), options.taps)


main()
