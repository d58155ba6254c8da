import gzip

import pytest


@pytest.mark.parametrize("page", ["{own}", "{own}gear/", "{link}"])
def test_a_large_page_is_gzipped_with_padding_for_those_who_ask(owner, sheet, page):
    address = page.format(own=sheet.url, link=sheet.share())
    plain, packed = owner.get(address), owner.get(address, headers={"accept-encoding": "gzip"})
    assert "Accept-Encoding" in plain["Vary"] and "Accept-Encoding" in packed["Vary"]
    assert "Content-Encoding" not in plain and packed["Content-Encoding"] == "gzip"
    assert b"Mara Voss" in gzip.decompress(packed.content)
    # The padding against BREACH is a file name of random length.
    assert packed.content[3] & gzip.FNAME


def test_a_small_answer_is_sent_as_it_is(owner, sheet):
    headers = {"accept-encoding": "gzip", "hx-request": "true"}
    answer = owner.get(f"{sheet.url}?preview=roll&panels=tray_line", headers=headers)
    assert "Content-Encoding" not in answer and b"panel-tray_line" in answer.content
