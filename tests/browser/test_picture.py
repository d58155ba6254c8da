"""The picture, as it is downloaded, copied and sent."""

import base64
import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.browser.helpers import (
    PHONE,
    act,
    axe_findings,
    button,
    open_dialog,
    open_draft,
    open_sheet,
    pause,
    stored,
)
from tests.web.portraits import test_portrait as portraits
from tests.web.visitors import MARA

PAPER = (0xF7, 0xF2, 0xE8)
# Notes each text that is painted, with its direction and its edges on the canvas.
WATCH_PAINT = """
window.painted = [];
const fillText = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  const { width } = this.measureText(text), scale = this.getTransform().a;
  const left = this.direction === "rtl" ? x - width : x;
  const inside = left > 20 && left + width < this.canvas.width / scale - 20
    && y < this.canvas.height / scale;
  painted.push({ text, direction: this.direction, inside });
  fillText.call(this, text, x, y);
};
"""
SHARE_SHEET = """
window.sent = [];
navigator.canShare = ({ files }) => files.length > 0;
navigator.share = async ({ files: [file] }) => {
  sent.push([file.name, file.type, file.size]);
  if (window.refusal) throw new DOMException("", window.refusal);
};
"""
READ_CLIPBOARD = """async () => {
  const [item] = await navigator.clipboard.read();
  const reader = new FileReader();
  reader.readAsDataURL(await item.getType("image/png"));
  await new Promise((done) => { reader.onload = done; });
  return [item.types, reader.result.split(",")[1]];
}"""


def watched(page):
    page.add_init_script(WATCH_PAINT)
    return page


def painted(page):
    return [one["text"] for one in page.evaluate("painted")]


def press(page, name):
    pause(page)
    button(page, name).click()


def saved(page):
    with page.expect_download() as coming:
        press(page, "Save the picture")
    image = Image.open(io.BytesIO(Path(coming.value.path()).read_bytes()))
    assert image.format == "PNG"
    return coming.value.suggested_filename, image.convert("RGB")


def test_the_saved_and_the_copied_picture_are_the_public_sheet_on_light_paper(open_page):
    page = watched(
        open_page(color_scheme="dark", permissions=["clipboard-read", "clipboard-write"])
    )
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    address = open_sheet(page, MARA + "Gear: rope\n")
    assert not [url for url in asked if "/js/picture" in url]
    open_dialog(page, "share")
    name, image = saved(page)
    assert (name, image.width, image.getpixel((3, 3))) == ("mara-voss.png", 1080, PAPER)
    assert {"Mara Voss", "MV", "8/8", "River smuggler", "−2", "Turn undead", "Rope"} <= {
        *painted(page)
    }
    expect(button(page, "Send the picture")).to_have_count(0)
    expect(page.get_by_role("img", name="river smuggler +3")).to_be_visible()
    assert not axe_findings(page)

    act(page, address, "edit_notes", text="PRIVATE")
    rope = stored(address).hero.items[0].id
    act(page, address, "edit_text", part=rope, field="description", text="PRIVATE")
    assert stored(address).hero.items[0].description == "PRIVATE"
    page.reload()
    open_dialog(page, "share")
    assert saved(page)[1] == image
    press(page, "Copy the picture")
    expect(page.locator("#notices")).to_contain_text("Copied the picture.")
    types, copied = page.evaluate(READ_CLIPBOARD)
    assert types == ["image/png"]
    assert Image.open(io.BytesIO(base64.b64decode(copied))).convert("RGB") == image


def test_it_follows_the_hero_while_open_and_on_a_second_opening(open_page):
    page = watched(open_page())
    address = open_sheet(page)
    open_dialog(page, "share")
    _, first = saved(page)
    act(page, address, "change_xp", amount=77)
    page.wait_for_function("() => painted.some(({ text }) => text === '77')")
    _, second = saved(page)
    assert second != first
    press(page, "Close")
    pause(page)
    page.click("#lose-hp")
    open_dialog(page, "share")
    assert saved(page)[1] != second
    assert "7/8" in painted(page)
    corner = "(canvas) => [...canvas.getContext('2d').getImageData(3, 3, 1, 1).data]"
    assert page.locator("#picture canvas").evaluate(corner) == [*PAPER, 255]


def test_a_phone_sends_it_and_a_cancelled_share_sheet_is_no_error(open_page):
    page = open_page(**PHONE)
    page.add_init_script(SHARE_SHEET)
    open_sheet(page)
    open_dialog(page, "share")
    page.evaluate("window.refusal = 'AbortError'")
    press(page, "Send the picture")
    page.wait_for_function("() => sent.length")
    ((name, kind, size),) = page.evaluate("sent")
    assert (name, kind) == ("mara-voss.png", "image/png")
    assert size > 10_000
    expect(page.locator("#notices")).to_be_empty()
    page.evaluate("window.refusal = 'NotAllowedError'")
    press(page, "Send the picture")
    expect(page.locator("#notices")).to_contain_text("could not be sent")


def test_forty_traits_and_any_script_stay_inside_a_picture_that_a_chat_can_show(open_page):
    page = watched(open_page())
    hebrew, unbroken = "שומרת הנהר (לשעבר)!", "W" * 70
    traits = [f"knows the ford number {n} +1" for n in range(17)]
    traits += [f"owes ferryman number {n} -1" for n in range(18)]
    traits += [f"{hebrew} +1", f"{unbroken} -1", "川の守り手 🐉 +1", "</style> @everyone -1"]
    gear = [f"Gear: crate {n} of salt" for n in range(25)]
    lines = [f"Name: {'Wolfeschlegel' * 5}", "Archetype: river smuggler +3", *traits, *gear]
    open_draft(page, "\n".join(lines))
    open_dialog(page, "share")
    _, image = saved(page)
    texts = {one["text"]: one for one in page.evaluate("painted")}
    assert image.height <= 2.4 * image.width
    assert all(one["inside"] for one in page.evaluate("painted"))
    assert {
        "Owes ferryman number 17",
        "Crate 24 of salt",
        "川の守り手 🐉",
        "</style> @everyone",
    } <= {*texts}
    assert (texts[hebrew]["direction"], texts["−1"]["direction"]) == ("rtl", "ltr")
    assert unbroken in "".join(painted(page))


def test_a_failure_to_fetch_the_drawing_is_said_and_can_be_tried_again(open_page):
    page = open_page()
    open_sheet(page)
    page.route("**/js/picture*", lambda route: route.abort())
    open_dialog(page, "share")
    expect(page.locator("#picture-failed")).to_be_visible()
    page.unroute("**/js/picture*")
    pause(page)
    page.click("#redraw-picture")
    expect(page.locator("#picture-failed")).to_be_hidden()
    assert saved(page)[1].width == 1080


def test_a_new_level_offers_what_grew_and_growth_keeps_it(open_page):
    page = watched(open_page(**PHONE))
    address = open_sheet(page)
    page.goto(f"{address}level-up/")
    press(page, "Raise wiry")
    page.get_by_label("Reason for wiry").fill("PRIVATE")
    press(page, "Confirm level 2")
    page.wait_for_url(address)
    press(page, "Share what grew")
    name, image = saved(page)
    assert name == "mara-voss-level-2.png"
    hp = f"8 → {stored(address).hero.max_hp}"
    assert {"Reached level 2", hp, "+2 → +3", "Wiry", "+3 → +4"} <= {*painted(page)}
    assert "PRIVATE" not in "".join(painted(page)) + page.inner_html("#dialog")
    act(page, address, "change_xp", amount=1)
    expect(page.locator("#just-levelled")).to_have_count(0)
    act(page, address, "level_up", level=3)
    page.goto(f"{address}growth/")
    press(page, "Share what grew at level 2")
    assert saved(page)[1] == image


def test_a_portrait_takes_the_place_of_the_initials(open_page):
    page = watched(open_page())
    open_sheet(page)
    open_dialog(page, "portrait")
    with page.expect_file_chooser() as chooser:
        page.click("#choose-portrait")
    flag = portraits.saved(portraits.flag())
    chooser.value.set_files({"name": "me.png", "mimeType": "image/png", "buffer": flag})
    expect(page.locator("#portrait img")).to_be_attached()
    page.reload()
    open_dialog(page, "share")
    _, image = saved(page)
    (red, _, not_blue), (not_red, _, blue) = image.getpixel((110, 180)), image.getpixel((250, 180))
    assert min(red, blue) > 150 > max(not_red, not_blue)
    assert "MV" not in painted(page)
