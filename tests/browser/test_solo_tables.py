from playwright.sync_api import expect

from tests.browser.helpers import axe_findings, button, field, open_sheet


def test_a_spark_a_person_and_a_pasted_table_need_no_page_load(open_page):
    page = open_page()
    open_sheet(page)
    story, reading = page.locator("#story-lines"), page.locator("#table-reading")
    button(page, "Tables").click()
    button(page, "Paste a table").click()
    page.locator(".table-text").fill("d4 Road\n1-2 wolves\n4 wolves")
    page.reload()
    page.evaluate("window.stayed = true")
    button(page, "Tables").click()
    button(page, "Paste a table").click()
    expect(reading).to_contain_text("nothing is given for 3")
    assert axe_findings(page) == []
    page.locator(".table-text").fill("d4 Road\n1-2 wolves\n3-4 wolves")
    expect(reading).not_to_contain_text("gap")
    button(page, "Save the table").click()
    for name, result in (("Road", "wolves"), ("Spark", "Spark"), ("Person", "Wants")):
        button(page, "Tables").click()
        page.locator("#dialog button[data-do]", has_text=name).click()
        expect(story.locator("li").last).to_contain_text(result)
        expect(story.locator("li").last).to_be_in_viewport()
    name = story.locator("li").last.locator("b").inner_text()
    button(page, "Keep this person").click()
    field(page, "New entry").fill(f"I owe {name} a boat.")
    button(page, "Write").click()
    story.get_by_role("link", name=name).click()
    expect(page.locator(".mentions")).to_contain_text("a boat")
    button(page, "All people and threads").click()
    field(page, "New thread").fill("Who lit the lamp?")
    button(page, "Add thread").click()
    expect(page.locator("#open-roster")).to_have_text("People 1 · Threads 1")
    assert axe_findings(page) == []
    button(page, "Pick a thread at random").click()
    expect(story.locator("li").last).to_contain_text("Who lit the lamp?")
    assert page.evaluate("window.stayed")


def test_the_player_chooses_the_column_and_it_is_kept(open_page):
    page = open_page()
    open_sheet(page)
    reading, rolls = page.locator("#table-reading"), page.get_by_label("Rolls are in")
    button(page, "Tables").click()
    button(page, "Paste a table").click()
    page.locator(".table-text").fill("Day,Night,Meeting\n1-5,1,pedlar\n6,2-6,wolves")
    expect(reading).to_contain_text("Several columns")
    rolls.select_option(label="Night")
    expect(reading).to_contain_text("2–6")
    assert axe_findings(page) == []
    page.reload()
    button(page, "Tables").click()
    button(page, "Paste a table").click()
    expect(reading).to_contain_text("2–6")
    button(page, "Save the table").click()
    button(page, "Tables").click()
    page.locator("#dialog [hx-get*='own_table&table']").click()
    expect(rolls).to_have_value("2")
    expect(reading).to_contain_text("2–6")
