from playwright.sync_api import expect

from tests.browser.helpers import act, button, open_dialog, open_sheet
from tests.discord_stand_in import TOKEN
from tests.discord_stand_in import discord as discord


def until(page, holds):
    for _ in range(200):
        if holds():
            return
        page.wait_for_timeout(100)
    raise AssertionError("It never came to hold.")


def test_a_pasted_address_gives_a_sheet_that_follows_the_hero(open_page, discord):
    page = open_page(390, 800)
    address = open_sheet(page)
    open_dialog(page, "share")
    page.locator("#dialog [hx-get='?dialog=discord']").click()
    page.get_by_label("Webhook address").fill(discord.address)
    page.keyboard.press("Enter")
    expect(page.locator("#notices")).to_contain_text("The sheet is posted")
    page.get_by_label("Post my rolls too").check()
    expect(page.locator("#discord-rolls[checked]")).to_be_visible()
    assert TOKEN not in page.evaluate("JSON.stringify([localStorage, sessionStorage, location])")
    assert TOKEN not in page.content()

    discord.troubles = [(500, {})]
    act(page, address, "lose_hp", amount=3)
    expect(page.locator("#notices")).to_contain_text("Discord did not take the post")
    expect(page.locator("#status")).not_to_contain_text("Not saved")
    button(page, "Try again").click()
    until(page, lambda: "5/8" in discord.channel)

    page.goto("/rules/")
    act(page, address, "lose_hp", amount=1)
    act(page, address, "roll_dice", dice="3d6")
    discord.troubles = [(429, {"retry_after": 0.5})]
    page.goto(address)
    page.context.new_page().goto(address)
    until(page, lambda: "4/8" in discord.channel and "3d6" in discord.channel)
    page.wait_for_timeout(1500)
    assert len(discord.messages) == 2


def test_a_referee_posts_the_log(open_page, discord):
    page = open_page()
    page.goto("/parties/")
    page.locator("form[action='/parties/new/'] [name=name]").fill("The Lantern Company")
    page.keyboard.press("Enter")
    button(page, "Post to Discord").click()
    page.get_by_label("Webhook address").fill(discord.address)
    page.keyboard.press("Enter")
    expect(page.locator("#notices")).to_contain_text("The log is posted")
    page.keyboard.press("Escape")
    page.get_by_label("What for?").fill("weather")
    page.keyboard.press("Enter")
    until(page, lambda: "weather" in discord.channel)
    assert len(discord.messages) == 1


def test_only_a_hero_with_a_webhook_loads_the_script(open_page, discord):
    page = open_page()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    address = open_sheet(page)
    act(page, address, "lose_hp", amount=1)
    until(page, lambda: any("/panels/" in url for url in asked))
    assert not [url for url in asked if "discord" in url]
