import random
import re
import struct
import zlib
from io import BytesIO
from unittest.mock import Mock

import pytest
from PIL import ExifTags, Image, ImageCms, ImageFile

from tests.web.visitors import everything_stored
from traitsheet.characters.models import Portrait
from traitsheet.portraits import pictures, storage

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def flag(size=(80, 40)):
    """Red on the left, blue on the right."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return image


def png_claiming(width, height):
    picture = saved(flag())
    header = b"IHDR" + struct.pack(">II", width, height) + picture[24:29]
    return picture[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture[33:]


def jpeg_claiming(width, height):
    picture = saved(flag(), "JPEG")
    at = re.search(b"\xff[\xc0\xc2]", picture).start() + 5
    return picture[:at] + struct.pack(">HH", height, width) + picture[at + 4 :]


def upload(sheet, picture):
    headers = {"x-csrftoken": sheet.visitor.token}
    address = f"{sheet.url}portrait/"
    return sheet.visitor.post(address, picture, "application/octet-stream", headers=headers)


def shrunk(picture):
    return Image.open(BytesIO(pictures.shrink(picture)))


def colours(image, *points):
    return [pytest.approx(image.getpixel(point), abs=12) for point in points]


def portraits_on(page):
    return re.findall(r'<img[^>]* src="([^"]*portrait[^"]*)"', page)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("JPEG", "RGB"),
        ("JPEG", "CMYK"),
        ("PNG", "P"),
        ("PNG", "RGBA"),
        ("GIF", "P"),
        ("WEBP", "RGB"),
        ("AVIF", "RGB"),
        ("HEIF", "RGB"),
        ("HEIF", "RGBA"),
        ("BMP", "RGB"),
        ("TIFF", "CMYK"),
    ],
)
def test_every_kind_keeps_its_colours_and_shape(kind, mode):
    image = shrunk(saved(flag((1024, 512)).convert(mode), kind))
    assert (image.format, image.size) == ("JPEG", (512, 256))
    assert colours(image, (50, 50), (450, 50)) == [RED, BLUE]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_phone_photo_is_turned_upright_and_tells_nothing(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Make] = "secret camera"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "secret place"}
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    photo = saved(
        flag(), kind, exif=exif.tobytes(), icc_profile=profile, comment=b"secret", xmp=b"secret"
    )
    image = shrunk(photo)
    assert image.size == (40, 80)
    assert colours(image, (20, 10), (20, 70)) == [RED, BLUE]
    assert b"secret" in photo and b"secret" not in pictures.shrink(photo)
    assert [marker for marker, _ in image.applist] == ["APP0"]


def test_a_tag_of_the_wrong_type_does_not_stop_the_turning():
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.XResolution: 72.0})
    as_fraction, as_text = b"\x01\x1a\x00\x05", b"\x01\x1a\x00\x02"
    photo = saved(flag(), "JPEG", exif=exif, dpi=(72, 72))
    assert as_fraction in photo
    assert shrunk(photo.replace(as_fraction, as_text)).size == (40, 80)


def test_a_broken_colour_profile_is_passed_over():
    assert colours(shrunk(saved(flag(), "JPEG", icc_profile=b"rubbish")), (5, 5)) == [RED]


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bit_grey_stays_grey(kind):
    image = shrunk(saved(Image.new("I;16", (9, 9), 0x8000), kind))
    assert colours(image, (4, 4)) == [(128, 128, 128)]


@pytest.mark.parametrize("kind", ["PNG", "GIF"])
def test_clear_parts_turn_white(kind):
    image = flag().quantize(2)
    picture = saved(image, kind, transparency=image.getpixel((0, 0)))
    assert colours(shrunk(picture), (5, 5), (75, 5)) == [WHITE, BLUE]


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "MPO"])
def test_an_animation_keeps_its_first_frame(kind):
    picture = saved(flag(), kind, save_all=True, append_images=[flag().rotate(180)])
    assert colours(shrunk(picture), (5, 5)) == [RED]


def test_a_sixty_four_megapixel_camera_is_within_the_limit():
    assert shrunk(saved(Image.new("L", (9248, 6936)), "JPEG")).size == (512, 384)


def test_a_lack_of_memory_is_not_called_damage(sheet, monkeypatch):
    picture = saved(flag())
    monkeypatch.setattr(ImageFile.ImageFile, "load", Mock(side_effect=MemoryError))
    assert "short of memory" in upload(sheet, picture).text


NOISE = Image.frombytes("RGB", (64, 64), random.Random(1).randbytes(64 * 64 * 3))
UNFIT = {
    "empty": (b"", "empty"),
    "svg": (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a JPEG, PNG"),
    "heic": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "damaged"),
    "cut jpeg": (saved(NOISE, "JPEG")[:1500], "cut off"),
    "cut png": (saved(NOISE)[:1500], "cut off"),
    "cut heic": (saved(NOISE, "HEIF")[:1500], "cut off"),
    "cut webp": (saved(NOISE, "WEBP")[:1500], "cut off"),
}


@pytest.mark.parametrize("name", UNFIT)
def test_an_unfit_file_is_refused_by_name_and_the_old_portrait_stays(sheet, name):
    upload(sheet, saved(flag()))
    before = everything_stored()
    response = upload(sheet, UNFIT[name][0])
    assert response.status_code == 422 and UNFIT[name][1] in response.text
    assert everything_stored() == before


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_picture_past_a_limit_is_refused_before_it_is_decoded(sheet, monkeypatch):
    too_large = (
        png_claiming(9400, 7000),
        png_claiming(10_000, 10_000),
        jpeg_claiming(9400, 7000),
        jpeg_claiming(60_000, 60_000),
    )
    too_heavy = saved(flag()) + bytes(pictures.MOST_BYTES)
    monkeypatch.delattr(ImageFile.ImageFile, "load")
    for picture in too_large:
        assert "at most 64 megapixels" in upload(sheet, picture).text
    assert "at most 25 MB" in upload(sheet, too_heavy).text


def test_it_shows_wherever_the_hero_does_until_it_is_removed(owner, sheet):
    link = sheet.share()
    pages = ["/", sheet.url, f"{sheet.url}print/", link, f"{link}print/"]
    assert upload(sheet, saved(flag())).status_code == 204
    for page in pages:
        (address,) = set(portraits_on(owner.read(page)))
        assert owner.get(address).content == pictures.shrink(saved(flag()))
    sheet.do("remove_portrait")
    assert not Portrait.objects.exists()
    for page in map(owner.read, pages):
        assert not portraits_on(page) and ">MV<" in page


@pytest.mark.parametrize(
    ("name", "initials"),
    [("Odo of the Marsh", "OM"), ("old tom", "OT"), ("Old tom", "OT"), ("“Ash”", "A"), ("…", "?")],
)
def test_initials_stand_in_for_it(owner, sheet, name, initials):
    sheet.do("edit_text", was="Mara Voss", text=name)
    assert f">{initials}<" in owner.read(sheet.url)


def test_a_replacement_has_a_new_address_and_no_place_in_the_history(owner, draft):
    history, addresses = draft.history, set()
    for image in (flag(), NOISE):
        upload(draft, saved(image))
        addresses.update(portraits_on(owner.read(draft.url)))
    assert len(addresses) == 2 and draft.history == history
    assert storage.portrait_bytes(draft.character) == pictures.shrink(saved(NOISE))


def test_it_has_the_heros_access_rules(sheet, viewer, stranger):
    upload(sheet, saved(flag()))
    page = viewer.read(viewer.link)
    (address,) = portraits_on(page)
    assert sheet.id not in page and viewer.get(address)["Cache-Control"] == "no-store"
    for outsider in (viewer, stranger):
        assert outsider.get(sheet.character.portrait_url).status_code == 404
    for move, status in (("delete", 404), ("restore", 200)):
        sheet.move(move)
        assert viewer.get(address).status_code == status
    sheet.do("revoke_share")
    assert viewer.get(address).status_code == 404


def test_a_duplicate_has_a_portrait_of_its_own(owner, sheet):
    upload(sheet, saved(flag()))
    copy = owner.start(f"{sheet.url}duplicate/")
    sheet.do("remove_portrait")
    assert storage.portrait_bytes(copy.character) == pictures.shrink(saved(flag()))


def test_restoring_keeps_our_own_bytes_and_cleans_any_others(sheet):
    ours = pictures.shrink(saved(NOISE))
    storage.save_portrait(sheet.character, storage.restored(ours))
    assert storage.portrait_bytes(sheet.character) == ours
    large = saved(flag((600, 600)), "JPEG")
    for other in (ours + b"secret", saved(NOISE, "JPEG", comment=b"secret"), saved(NOISE), large):
        storage.save_portrait(sheet.character, storage.restored(other))
        assert storage.portrait_bytes(sheet.character) == pictures.shrink(other) != other
