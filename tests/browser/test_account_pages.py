import re

from playwright.sync_api import expect

from tests.browser.helpers import axe_findings, button, open_sheet

PHONE = {"width": 390, "height": 844}


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_hero_follows_its_player_to_a_phone(open_page, settings, mailoutbox):
    settings.EMAIL_HOST = "127.0.0.1"
    laptop, phone = open_page(), open_page()
    address = open_sheet(laptop)
    laptop.click("#more > summary")
    laptop.get_by_role("link", name="Account").click()
    laptop.get_by_role("link", name="Make an account").click()
    laptop.get_by_label("Name").fill("Wren")
    laptop.get_by_label("Email").fill("wren@traits.test")
    laptop.get_by_label("Password").fill("password1")
    button(laptop, "Sign up").click()
    expect(laptop.get_by_text("too common")).to_be_visible()
    assert not axe_findings(laptop)
    laptop.get_by_label("Password").fill("wet rope and tallow")
    button(laptop, "Show").click()
    expect(laptop.get_by_label("Password")).to_have_attribute("type", "text")
    button(laptop, "Sign up").dblclick()
    expect(laptop.get_by_label("Recovery code")).to_have_value(re.compile(r"(\w{4}-){4}\w{4}"))
    assert not axe_findings(laptop)

    phone.set_viewport_size(PHONE)
    phone.goto(re.search(r"http\S+", mailoutbox.pop().body)[0])
    assert fits(phone) and not axe_findings(phone)
    phone.get_by_label("Your Traitsheet password").fill("wet rope and tallow")
    button(phone, "Confirm address").click()
    expect(phone.get_by_text("Your email address is confirmed.")).to_be_visible()
    phone.goto("/account/sign-in/")
    phone.get_by_role("link", name="Forgotten your password?").click()
    phone.get_by_label("Name").fill("wren")
    button(phone, "Send a link").click()
    expect(phone.get_by_role("heading", name="Look in your mail")).to_be_visible()
    phone.goto(re.search(r"http\S+", mailoutbox[0].body)[0])
    phone.get_by_label("New password").fill("nine herons wading")
    button(phone, "Reset password").click()
    expect(phone.get_by_text("Signed in as Wren, with 1 hero.")).to_be_visible()
    assert fits(phone) and not axe_findings(phone)

    phone.goto(address)
    phone.locator("#status").evaluate("status => status.textContent = 'Not saved yet (12)'")
    assert fits(phone)
