"""Turns a picture, however it was saved, into a small upright JPEG with no metadata."""

from contextlib import suppress
from io import BytesIO
from threading import Lock

from PIL import ExifTags, Image, ImageCms, ImageOps, JpegImagePlugin, UnidentifiedImageError
from pillow_heif import register_heif_opener

from rules.refusals import Refusal

register_heif_opener(decode_threads=1)

MEGABYTES = 25
MOST_BYTES = MEGABYTES * 2**20
MEGAPIXELS = 64
SIDE = 512
_MOST_STORED_BYTES = 500_000
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "BMP", "TIFF", "HEIF")
_JPEG_END = b"\xff\xd9"
# A picture at the limit can take 1 GB to decode, so a worker decodes one at a time.
_decoding = Lock()

TOO_HEAVY = f"A portrait can be at most {MEGABYTES} MB. Save a smaller copy and choose that."
_TOO_LARGE = (
    f"A portrait can have at most {MEGAPIXELS} megapixels. Save a smaller copy and choose that."
)
_SHORT_OF_MEMORY = (
    "The server is too short of memory to read that picture. Try again, or choose a smaller copy."
)


def shrink(upload: bytes) -> bytes:
    try:
        with _decoding:
            return _encode(_decode(_open(upload)))
    except Refusal:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise Refusal(_why_unknown(upload)) from None
    except MemoryError:
        raise Refusal(_SHORT_OF_MEMORY) from None
    except Exception as fault:  # Pillow's decoders report damage with many kinds of error.
        raise Refusal("That picture is cut off or damaged. Save or download it again.") from fault


def within(stored: bytes, most_bytes: int) -> bytes:
    """A stored portrait as it is if it fits. Otherwise a coarser one, as near as can be."""
    picture = stored
    for quality in (75, 60, 45, 30, 15):
        if len(picture) > most_bytes:
            picture = _encode(_open(stored), quality)
    return picture


def _encode(small: Image.Image, quality: int = 85) -> bytes:
    encoded = BytesIO()
    small.save(encoded, "JPEG", quality=quality, optimize=True)
    return encoded.getvalue()


def is_shrunk(picture: bytes) -> bool:
    """Whether a picture that `shrink` accepts is already as `shrink` would leave it."""
    image = _open(picture)
    return (
        isinstance(image, JpegImagePlugin.JpegImageFile)
        and image.mode == "RGB"
        and max(image.size) <= SIDE
        and [(marker, len(body)) for marker, body in image.applist] == [("APP0", 14)]
        and picture.find(_JPEG_END) == len(picture) - len(_JPEG_END)
        and len(picture) <= _MOST_STORED_BYTES
    )


def _open(upload: bytes) -> Image.Image:
    """Reads only the header, so that a picture past a limit costs nothing."""
    if len(upload) > MOST_BYTES:
        raise Refusal(TOO_HEAVY)
    installed = Image.registered_extensions().values()
    image = Image.open(BytesIO(upload), formats=[name for name in _FORMATS if name in installed])
    # Whole megapixels, as cameras count them: a "64 MP" phone saves 9248 by 6936.
    if image.width * image.height // 10**6 > MEGAPIXELS:
        raise Refusal(f"That picture is {image.width:,} by {image.height:,} pixels. {_TOO_LARGE}")
    return image


def _why_unknown(upload: bytes) -> str:
    if not upload:
        return "That file is empty. Choose a picture."
    return (
        "That file is damaged, or is not a JPEG, PNG, HEIC, WebP, GIF, AVIF, BMP or TIFF picture."
    )


def _decode(image: Image.Image) -> Image.Image:
    image.draft(None, (SIDE, SIDE))
    # Rotating rewrites the other EXIF tags, and fails on any that are malformed.
    tags = image.getexif()
    for tag in set(tags) - {ExifTags.Base.Orientation}:
        del tags[tag]
    ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        # Converting 16-bit grey would clip it to white.
        image = image.convert("I").point(lambda grey: grey / 257).convert("L")
    if "transparency" in image.info or image.mode not in ("RGB", "RGBA", "CMYK", "L"):
        image = image.convert("RGBA")
    image.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    # A new canvas has none of the original's metadata.
    canvas = Image.new("RGB", image.size, "white")
    canvas.paste(_in_srgb(image, profile), mask=image if image.mode == "RGBA" else None)
    return canvas


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The profile is about to be stripped. Like a browser, this ignores a broken one."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB")
            image = converted or image
    return image.convert("RGB")
