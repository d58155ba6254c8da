from playwright.sync_api import expect

from tests.browser.helpers import axe_findings, button, open_dialog, open_sheet


def test_a_hero_is_downloaded_and_imported_with_progress_shown(open_page, tmp_path):
    page = open_page()
    open_sheet(page)
    open_dialog(page, "export")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download hero file").click()
    assert download.value.suggested_filename == "Mara Voss.json"
    download.value.save_as(whole := tmp_path / "whole.json")
    (cut := tmp_path / "cut.json").write_bytes(whole.read_bytes()[:500])

    page = open_page(390, 844)
    page.goto("/")
    page.get_by_role("link", name="Import").click()
    page.get_by_label("A hero’s file").set_input_files(cut)
    button(page, "Import").click()
    expect(page.locator("#import-error")).to_contain_text("cut off")
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert not axe_findings(page)

    held = []
    page.route("**/heroes/import/", lambda route: held.append(route))
    page.get_by_label("A hero’s file").set_input_files(whole)
    with page.expect_request("**/heroes/import/"):
        button(page, "Import").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert not axe_findings(page)
    held[0].continue_()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Mara Voss")
    expect(page.locator(".notice")).to_contain_text(f"Imported “{whole.name}”")
