"""What Copy as text puts on the clipboard."""

from playwright.sync_api import expect

from tests.browser.helpers import act, button, fits_the_width, open_dialog, open_sheet


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def test_the_form_and_the_copied_parts_outlive_a_change(open_page):
    page = open_page(permissions=["clipboard-read"])
    story = "\n".join(f"Description: @everyone {'far away ' * 20}{at}" for at in range(15))
    address = open_sheet(page, f"Name: Odo\nArchetype: drover\n{story}")
    open_dialog(page, "as_text")
    button(page, "Discord").click()
    first, second = (page.locator(f"[data-copy=hero-as-text-{at}]") for at in (1, 2))
    second.click()
    assert clipboard(page) == page.input_value("#hero-as-text-2")
    expect(first.get_by_text("copied")).to_be_hidden()
    first.click()
    assert clipboard(page).startswith("# Odo\n") and "@everyone" not in clipboard(page)
    expect(first.get_by_text("copied")).to_be_visible()
    act(page, address, "lose_hp", amount=1)
    expect(first.get_by_text("copied")).to_be_hidden()
    expect(second.get_by_text("copied")).to_be_visible()
    first.click()
    assert "HP **5/6**" in clipboard(page) and fits_the_width(page)


def test_a_report_keeps_its_form_through_other_choices_and_changes(open_page):
    page = open_page(permissions=["clipboard-read"])
    address = open_sheet(page)
    act(page, address, "write_entry", text="A **cold** night")
    page.goto(f"{address}report/")
    page.get_by_role("link", name="Forum code").click()
    expect(button(page, "Copy as forum code")).to_be_visible()
    page.get_by_role("link", name="Story only").click()
    act(page, address, "write_entry", text="Dawn came")
    expect(page.locator(".passages")).to_contain_text("Dawn came")
    button(page, "Copy as forum code").click()
    assert clipboard(page).endswith("A [b]cold[/b] night\n\nDawn came\n")
