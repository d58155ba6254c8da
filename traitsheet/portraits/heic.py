"""HEIC photos. The decoder is imported on demand, since it would add to every worker's memory."""

from typing import IO

from PIL import Image

BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")
_ROWS_AT_ONCE = 64


def install() -> None:
    """Let Pillow open them."""
    from pillow_heif import register_heif_opener

    register_heif_opener(decode_threads=1)


def reduced(file: IO[bytes] | None, side: int) -> Image.Image:
    """The photo upright, at a fraction of its size that keeps at least `side` pixels of length.

    A band at a time: Pillow's own copy of a whole 48-megapixel photo would take 190 MB more.
    """
    from pillow_heif import open_heif

    photo = open_heif(file, remove_stride=False)
    pixels, stride, (width, height) = memoryview(photo.data), photo.stride, photo.size
    factor = max(1, max(width, height) // side)
    small = Image.new(photo.mode, (-(-width // factor), -(-height // factor)))
    for top in range(0, small.height, _ROWS_AT_ONCE):
        rows = min(_ROWS_AT_ONCE * factor, height - top * factor)
        start = pixels[top * factor * stride :]
        band = Image.frombytes(photo.mode, (width, rows), start, "raw", photo.mode, stride)
        small.paste(band.reduce(factor), (0, top))
    small.info["icc_profile"] = photo.info.get("icc_profile")
    return small
