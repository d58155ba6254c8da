import gzip

import pytest


@pytest.mark.parametrize("page", ["{own}", "{own}journal/", "{link}"])
def test_a_large_page_is_gzipped_with_padding_for_those_who_ask(owner, sheet, page):
    address = page.format(own=sheet.url, link=sheet.share())
    plain, packed = owner.get(address), owner.get(address, headers={"accept-encoding": "gzip"})
    assert "Accept-Encoding" in plain["Vary"] and "Accept-Encoding" in packed["Vary"]
    assert "Content-Encoding" not in plain and packed["Content-Encoding"] == "gzip"
    assert b"Mara Voss" in gzip.decompress(packed.content)
    # The padding against BREACH is a file name of random length.
    assert packed.content[3] & gzip.FNAME
