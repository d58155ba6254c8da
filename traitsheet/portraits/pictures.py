"""Turns a picture, however it was saved, into a small upright JPEG with no metadata."""

from contextlib import suppress
from io import BytesIO

from PIL import (
    ExifTags,
    Image,
    ImageCms,
    ImageFile,
    ImageOps,
    JpegImagePlugin,
    UnidentifiedImageError,
)

from rules.refusals import Refusal
from traitsheet.portraits import heic

MEGABYTES = 25
MOST_BYTES = MEGABYTES * 2**20
SIDE = 512
# A JPEG can be decoded at a fraction of its size. Other kinds must fit in memory whole.
_JPEG_MEGAPIXELS = 64
_FULL_JPEG_MEGAPIXELS = 50
_HEIC_MEGAPIXELS = 50
_OTHER_MEGAPIXELS = 16
_BYTES_A_PIXEL = 8
_BYTES_A_DECODER = 32 * 2**20
_MOST_STORED_BYTES = 500_000
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "BMP", "TIFF", "HEIF")
_JPEG_END = b"\xff\xd9"

TOO_HEAVY = f"A portrait can be at most {MEGABYTES} MB. Save a smaller copy and choose that."
_TOO_LARGE = (
    f"A portrait can have at most {_JPEG_MEGAPIXELS} megapixels as a JPEG, {_HEIC_MEGAPIXELS} as "
    f"a HEIC, and {_OTHER_MEGAPIXELS} otherwise. Save a smaller copy and choose that."
)
_SHORT_OF_MEMORY = (
    "The server is too short of memory to read that picture. Try again, or choose a smaller copy."
)


def shrink(upload: bytes) -> bytes:
    pixels = _OTHER_MEGAPIXELS * 10**6
    try:
        image = _open(upload)
        pixels = image.width * image.height
        return _encode(_decode(image))
    except Refusal:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise Refusal(_why_unknown(upload)) from None
    except Exception as fault:  # Pillow's decoders report damage with many kinds of error.
        if isinstance(fault, MemoryError) or not _has_room_for(pixels):
            raise Refusal(_SHORT_OF_MEMORY) from fault
        raise Refusal("That picture is cut off or damaged. Save or download it again.") from fault


def _has_room_for(pixels: int) -> bool:
    """Some decoders report a lack of memory just as they do damage. This touches none of it."""
    try:
        bytes(pixels * _BYTES_A_PIXEL + _BYTES_A_DECODER)
    except MemoryError:
        return False
    return True


def _encode(small: Image.Image) -> bytes:
    encoded = BytesIO()
    small.save(encoded, "JPEG", quality=85, optimize=True)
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
    if upload[4:12] in heic.BRANDS:
        heic.install()
    installed = Image.registered_extensions().values()
    image = Image.open(BytesIO(upload), formats=[name for name in _FORMATS if name in installed])
    # Whole megapixels, as cameras count them: a "50 MP" phone saves 8160 by 6144.
    if image.width * image.height // 10**6 > (most := _most_megapixels(image)):
        raise Refusal(
            f"That picture is {image.width:,} by {image.height:,} pixels, and one of its kind can "
            f"have at most {most} megapixels. Save a smaller copy and choose that."
        )
    return image


def _most_megapixels(image: Image.Image) -> int:
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        # A progressive one is held whole, which is twice as much if its colour is not thinned.
        in_full = image.mode != "L" and JpegImagePlugin.get_sampling(image) < 1
        return (
            _FULL_JPEG_MEGAPIXELS if in_full and "progressive" in image.info else _JPEG_MEGAPIXELS
        )
    if image.format == "HEIF":
        is_plain = image.mode == "RGB" and image.info["bit_depth"] == 8
        return _HEIC_MEGAPIXELS if is_plain else _HEIC_MEGAPIXELS // 2
    return _OTHER_MEGAPIXELS


def _why_unknown(upload: bytes) -> str:
    if not upload:
        return "That file is empty. Choose a picture."
    if upload[4:12] in heic.BRANDS:
        return "That HEIC photo is cut off or damaged. Save or download it again."
    return (
        "That file is damaged, or is not a JPEG, PNG, HEIC, WebP, GIF, AVIF, BMP or TIFF picture."
    )


def _decode(image: Image.Image) -> Image.Image:
    if isinstance(image, ImageFile.ImageFile) and image.format == "HEIF":
        image = heic.reduced(image.fp, 2 * SIDE)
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
    if image.has_transparency_data or image.mode not in ("RGB", "CMYK", "L"):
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
