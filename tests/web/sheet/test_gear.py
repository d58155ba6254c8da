from tests.web.visitors import words


def test_the_sheet_shows_items_and_what_they_do_to_ac(sheet):
    sheet.do("add_item", line="<b>coat</b> AC 6 medium")
    page = sheet.visitor.read(sheet.url)
    assert "&lt;b&gt;coat&lt;/b&gt; 6" in page
    assert "<b>coat" not in page
    sheet.do("undo")
    assert 'id="item-' not in sheet.visitor.read(sheet.url)
    assert sheet.visitor.get(f"{sheet.url}gear/").url == f"{sheet.url}#gear"


def test_a_share_link_shows_gear_and_pools_but_not_an_items_notes(sheet, viewer):
    sheet.do("add_item", line="enchanted blade d8 +2")
    sheet.do("add_pool", line="luck 1/3")
    sheet.do("gain_coin", amount=1200)
    sheet.do("edit_text", part=sheet.hero.items[0].id, field="description", text="Stolen")
    page = words(viewer.read(viewer.link))
    assert "1,200 coin enchanted blade d8 condition +2 in hand" in page
    assert "luck 1 of 3" in page
    assert "Stolen" not in page


def test_the_sheet_says_when_the_hero_is_down(sheet, viewer):
    sheet.do("lose_hp", amount=99)
    assert "is down, at 0 HP" in sheet.visitor.read(sheet.url)
    assert "is down, at 0 HP" in viewer.read(viewer.link)
    sheet.do("bandage")
    assert "is down" not in sheet.visitor.read(sheet.url)


def test_defy_death_takes_real_dice_and_undo_takes_the_die_back(sheet):
    assert "cannot show 5" in sheet.refusal("defy_death", faces="5")
    sheet.do("defy_death", faces="4")
    assert (sheet.hero.hp, sheet.hero.deaths_defied) == (7, 1)
    sheet.do("undo")
    assert (sheet.hero.hp, sheet.hero.deaths_defied) == (8, 0)


def test_a_new_adventure_is_always_logged_and_a_needless_rest_says_so(sheet):
    assert "heal no HP" in sheet.refusal("rest")
    sheet.do("new_adventure", name="The weir")
    assert "Began adventure 2: The weir" in sheet.visitor.read(f"{sheet.url}journal/")


def test_the_sheet_says_how_a_line_was_read_until_the_next_change(sheet):
    sheet.do("add_item", line="longsword, 1,200 arrows, 15 gp")
    page = words(sheet.visitor.read(sheet.url).replace(sheet.story, ""))
    assert "Gained longsword; arrows ×1,200; 15 coin" in page
    assert "Took longsword for a weapon, with its usual dice" in page
    sheet.do("gain_coin", amount="11,000")
    page = words(sheet.visitor.read(sheet.url).replace(sheet.story, ""))
    assert "Took longsword" not in page and "11,015 coin" in page


def test_an_amount_takes_own_dice_and_its_roll_is_logged(sheet):
    sheet.do("lose_hp", amount="d4+d6", faces="1 5")
    assert sheet.hero.hp == 2
    log = sheet.visitor.read(f"{sheet.url}journal/")
    assert 'die d4">1<' in log and 'die d6">5<' in log and "own dice" in log
    # A plain number has no use for faces.
    sheet.do("gain_hp", amount=1, faces="3")
    assert sheet.hero.hp == 3
