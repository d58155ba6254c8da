"""A temporary file as an answer."""

import io
from typing import IO

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header

from traitsheet.files.format import MEGABYTE

SENT_WHOLE_BYTES = 16 * MEGABYTE


def download(file: IO[bytes], content_type: str, name: str = "") -> HttpResponseBase:
    """Closes the file. A small one is sent whole, so that a slow line holds no thread."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    response: HttpResponseBase
    if size > SENT_WHOLE_BYTES:
        response = FileResponse(file, content_type=content_type)
        response.block_size = MEGABYTE // 4
    else:
        with file:
            response = HttpResponse(file.read(), content_type=content_type)
    if name:
        response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response
