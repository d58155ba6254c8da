from tests.web.visitors import words
from traitsheet.journal.growth import Growth


def growth(sheet):
    return Growth(sheet.character, sheet.hero)


def test_the_chart_follows_the_levels_that_the_hero_still_holds(sheet):
    sheet.level_up()
    sheet.do("undo")
    sheet.level_up("wiry")
    sheet.level_up()
    sheet.do("go_back_level", level=3)
    sheet.do("story_change", change="gain", line="lame -1", reason="a fall")
    assert [moment.label for moment in growth(sheet).moments] == ["Level 1", "Level 2", "Now"]
    page = words(sheet.visitor.read(f"{sheet.url}growth/"))
    for row in ("Maximum HP 8 14 14", "wiry +2 +3 +3", "lame none none −1"):
        assert row in page


def test_a_past_level_opens_beside_what_has_changed_and_can_be_copied(sheet):
    at_first = sheet.hero
    sheet.level_up("wiry")
    at = growth(sheet).levels[0].entry
    page = words(sheet.visitor.read(f"{sheet.url}past/", at=at))
    assert "level 1" in page and "wiry +2 +3" in page
    copy = sheet.visitor.start(f"{sheet.url}duplicate/", at=at)
    assert copy.hero == at_first.replace(name="Mara Voss (level 1)")
    assert "Ledger" in copy.visitor.read(f"{copy.url}growth/")


def test_a_moment_that_was_undone_is_not_opened_or_copied(sheet):
    sheet.level_up()
    at = growth(sheet).levels[-1].entry
    sheet.do("undo")
    assert sheet.visitor.get(f"{sheet.url}past/", {"at": at}).url == f"{sheet.url}growth/"
    assert sheet.visitor.send(f"{sheet.url}duplicate/", at=at).status_code == 422
