"""A temporary file as an answer."""

import io
from typing import IO

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header

from traitsheet.files.format import MEGABYTE

SENT_WHOLE_BYTES = 16 * MEGABYTE


class _LongDownload(FileResponse):
    """`traitsheet.commands.gateway` sends `whole_file` itself. Any other server iterates."""

    block_size = MEGABYTE

    def __init__(self, file: IO[bytes], content_type: str) -> None:
        super().__init__(file, content_type=content_type)
        self.whole_file = file


def download(file: IO[bytes], content_type: str, name: str = "") -> HttpResponseBase:
    """Closes the file. Only a small one is held in memory."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    response: HttpResponseBase
    if size > SENT_WHOLE_BYTES:
        response = _LongDownload(file, content_type)
    else:
        with file:
            response = HttpResponse(file.read(), content_type=content_type)
    if name:
        response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response
