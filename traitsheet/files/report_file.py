"""A whole play report as a file, written a part at a time so that its size costs no memory."""

from tempfile import TemporaryFile
from typing import IO

from rules.hero import Hero
from traitsheet.files.report import report_markdown
from traitsheet.journal.report import Report


def report_file(hero: Hero, report: Report) -> IO[bytes]:
    file = TemporaryFile()  # noqa: SIM115 (the download closes it)
    title = report_markdown(hero, report, ())
    file.write(title.encode())
    for told in report.parts():
        file.write(report_markdown(hero, report, told).removeprefix(title).encode())
    return file
