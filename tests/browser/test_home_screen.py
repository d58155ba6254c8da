import io
import json
from urllib.parse import urljoin

from PIL import Image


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
