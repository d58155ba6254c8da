import pytest
from playwright.sync_api import expect

from tests.browser.helpers import act, another_tab, button, open_dialog, open_sheet, pause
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
    assert not [url for url in asked if "/discord" in url]


def paste_address(page, discord):
    page.get_by_label("Webhook address").fill(discord.address)
    page.keyboard.press("Enter")


def connect_in_another_tab(page, discord):
    other = another_tab(page)
    open_dialog(other, "discord")
    paste_address(other, discord)
    expect(other.locator("#notices")).to_contain_text("The sheet is posted")
    other.close()


def test_an_open_page_follows_each_webhook_that_is_pasted_elsewhere(open_page, discord):
    page = open_page(390, 800)
    open_sheet(page)
    connect_in_another_tab(page, discord)
    page.click("#lose-hp")
    until(page, lambda: "7/8" in discord.channel)

    discord.is_deleted = True
    pause(page)
    page.click("#lose-hp")
    expect(page.locator("#notices")).to_contain_text("Discord does not know this webhook")
    discord.is_deleted = False
    connect_in_another_tab(page, discord)
    page.click("#lose-hp")
    until(page, lambda: "5/8" in discord.channel)
    expect(page.locator("#notices")).not_to_contain_text("Discord")


def test_a_first_post_from_a_new_level_is_that_level(open_page, discord):
    page = open_page(390, 800)
    act(page, open_sheet(page), "level_up", level=2)
    button(page, "Share what grew").click()
    pause(page)
    above, post = button(page, "Save the picture").bounding_box(), button(page, "Post to Discord")
    assert post.bounding_box()["y"] > above["y"] + above["height"] + 4
    post.click()
    paste_address(page, discord)
    expect(page.locator("#notices")).to_contain_text("The level is posted")
    assert len(discord.messages) == 1 and "Reached level 2" in discord.channel


@pytest.mark.parametrize("lost", ["**/js/discord*", "**/discord/connect/"])
def test_try_again_after_a_cut_line_goes_on_to_post_the_sheet(open_page, discord, lost):
    page = open_page()
    open_sheet(page)
    page.route(lost, lambda route: route.abort())
    open_dialog(page, "discord")
    paste_address(page, discord)
    expect(page.locator("#notices")).to_contain_text("Nothing was posted")
    page.unroute(lost)
    pause(page)
    button(page, "Try again").click()
    until(page, lambda: "8/8" in discord.channel)


def test_a_referees_open_page_follows_a_webhook_that_is_pasted_elsewhere(open_page, discord):
    page = open_page()
    page.goto("/parties/")
    page.fill("#party-name", "The Lantern Company")
    button(page, "Start the party").click()
    expect(page.locator("#referee-dice")).to_be_visible()
    other = another_tab(page)
    open_dialog(other, "discord")
    paste_address(other, discord)
    expect(other.locator("#notices")).to_contain_text("is posted")
    other.close()

    page.fill("#referee-about", "the weather")
    page.keyboard.press("Enter")
    until(page, lambda: "the weather" in discord.channel)
