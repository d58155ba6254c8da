import io
import json
from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import expect

from tests.browser.helpers import PHONE, axe_findings, button


def test_chromium_reads_the_manifest_and_its_icons_are_as_large_as_it_says(open_page):
    page = open_page()
    page.goto("/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = json.loads(found["data"])
    assert manifest["start_url"] == "/"
    icons = {urljoin(found["url"], icon["src"]): icon["sizes"] for icon in manifest["icons"]}
    icons[page.get_attribute("link[rel=apple-touch-icon]", "href")] = "192x192"
    assert set(icons.values()) == {"192x192", "512x512"}
    for address, size in icons.items():
        picture = Image.open(io.BytesIO(page.request.get(address).body()))
        assert f"{picture.width}x{picture.height}" == size


def test_an_app_with_no_heroes_leads_with_the_key_link(open_page):
    page = open_page(**PHONE)
    way_in = page.get_by_role("link", name="Paste your key link")
    page.goto("/")
    expect(way_in).to_be_hidden()
    page.add_init_script("navigator.standalone = true")
    page.reload()
    expect(way_in).to_be_in_viewport()
    assert way_in.bounding_box()["y"] < button(page, "New hero").bounding_box()["y"]
    assert axe_findings(page) == []
    way_in.click()
    expect(page.get_by_label("Key link to open")).to_be_visible()
