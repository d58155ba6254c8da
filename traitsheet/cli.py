"""The `traitsheet` command line.

A command is imported only when it runs, so that `check` and `--help` never load Django.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from traitsheet.lib.failure import Failure

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in {"-h", "--help", "--version"}):
        words.insert(0, "serve")
    options = _parser().parse_args(words)
    command: Callable[[argparse.Namespace], int] = options.command
    try:
        return command(options)
    except Failure as failure:
        print(failure, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED


def _serve(options: argparse.Namespace) -> int:
    from traitsheet.commands import serve

    return serve.run(
        host=options.host,
        port=options.port,
        data_dir=options.data_dir,
        workers=options.workers,
        open_browser=not options.no_browser,
    )


def _check(options: argparse.Namespace) -> int:
    from traitsheet.commands import check

    return check.run(options.files, as_json=options.json)


def _recover(options: argparse.Namespace) -> int:
    from traitsheet.commands import recover

    return recover.run(" ".join(options.name), data_dir=options.data_dir, url=options.url)


def _backup(options: argparse.Namespace) -> int:
    from traitsheet.commands import backup

    return backup.run(options.file, data_dir=options.data_dir)


def _restore(options: argparse.Namespace) -> int:
    from traitsheet.commands import restore

    return restore.run(options.file, data_dir=options.data_dir, replace=options.replace)


def _account(options: argparse.Namespace) -> int:
    from traitsheet.commands import recover

    name = " ".join(options.name)
    return recover.account(name, reset=options.reset, data_dir=options.data_dir, url=options.url)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="traitsheet",
        description="Build heroes and keep their sheets. With no command, Traitsheet serves.",
    )
    parser.add_argument("--version", action="version", version=version("traitsheet"))
    _add_serve_options(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    serve = commands.add_parser("serve", help="start Traitsheet and open it in a browser")
    serve.set_defaults(command=_serve)
    _add_serve_options(serve)

    check = commands.add_parser("check", help="check heroes typed in text files")
    check.set_defaults(command=_check)
    check.add_argument("files", nargs="+", metavar="FILE", help="a hero as text")
    check.add_argument("--json", action="store_true", help="print the result as JSON")

    recover = commands.add_parser("recover", help="print a new private key link for a player")
    recover.set_defaults(command=_recover)
    recover.add_argument("name", nargs="+", metavar="NAME", help="part of a hero's name, or its id")
    _add_link_options(recover)

    account = commands.add_parser("account", help="make an account, and print a link to claim it")
    account.set_defaults(command=_account)
    account.add_argument("name", nargs="+", metavar="NAME", help="the account's name")
    account.add_argument("--reset", action="store_true", help="for an account that is in use")
    _add_link_options(account)

    backup = commands.add_parser("backup", help="copy the whole database to one file")
    backup.set_defaults(command=_backup)
    backup.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a new file, or a folder for a dated one"
    )
    _add_data_dir(backup)

    restore = commands.add_parser("restore", help="fill the database from a backup")
    restore.set_defaults(command=_restore)
    restore.add_argument("file", type=Path, metavar="FILE", help="a backup")
    restore.add_argument(
        "--replace", action="store_true", help="replace what is there, keeping a copy of it"
    )
    _add_data_dir(restore)
    return parser


def _add_serve_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host",
        nargs="?",
        default="127.0.0.1",
        const="0.0.0.0",
        metavar="H",
        help="serve your home network, or only the address H (default: only this computer)",
    )
    parser.add_argument(
        "--port", type=_from_one_to(65535), default=8000, metavar="N", help="default: 8000"
    )
    _add_data_dir(parser)
    parser.add_argument(
        "--workers", type=_from_one_to(64), default=1, metavar="N", help="processes (default: 1)"
    )
    parser.add_argument("--no-browser", action="store_true", help="don't open a browser")


def _add_link_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--url", help="the address for the link (default: where it last ran)")
    _add_data_dir(parser)


def _add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data-dir", type=Path, metavar="D", help="the folder that holds heroes")


def _from_one_to(highest: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not (text.isdecimal() and 1 <= int(text) <= highest):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {highest}")
        return int(text)

    return number
