from tests.web.visitors import words


def test_the_printed_sheet_has_the_heros_numbers_and_nothing_private(owner, sheet, viewer):
    sheet.do("lose_hp", amount=3)
    sheet.do("add_condition", line="<i>soaked</i> -1")
    sheet.do("edit_notes", text="Secretly the heir")
    shared = viewer.read(f"{viewer.link}print/")
    assert sheet.id not in shared
    for page in map(words, (owner.read(f"{sheet.url}print/"), shared)):
        for expected in ("5/8", "Armour class 7", "+2/−2 Reads people", "−1 <i>soaked</i>"):
            assert expected in page
        assert "Secretly" not in page


def test_a_revoked_link_prints_nothing(sheet, viewer):
    assert "noindex" in viewer.get(f"{viewer.link}print/")["X-Robots-Tag"]
    sheet.do("revoke_share")
    assert viewer.get(f"{viewer.link}print/").status_code == 404


def test_a_draft_can_be_printed_even_an_empty_one(owner, draft):
    assert "/ 8" in words(owner.read(f"{draft.url}print/"))
    assert "No archetype yet" in owner.read(f"{owner.start().url}print/")


def test_anyone_can_find_the_blank_sheet(owner, sheet, newcomer):
    for page in (newcomer.read("/"), owner.read("/"), owner.read(f"{sheet.url}print/")):
        assert 'href="/print/blank/"' in page
    assert "Archetype" in newcomer.read("/print/blank/")


def test_a_long_description_goes_overleaf_whole(owner):
    story = "She walked on. " * 40 + "The end."
    sheet = owner.paste(f"Name: Tam\nArchetype: drover\nDescription: {story}")
    first, overleaf = owner.read(f"{sheet.url}print/").split("paper-overleaf")
    assert story in overleaf and "She walked" not in first


def test_a_full_pack_goes_overleaf_with_each_item_once(owner, sheet):
    names = [f"jar marked {letter}" for letter in "abcdefghijklmnopqrst"]
    for name in names:
        sheet.do("add_item", line=name)
    page = owner.read(f"{sheet.url}print/")
    assert [page.count(name) for name in names] == [1] * 20
    assert "8 more overleaf" in page and names[-1] in page.split("Gear, continued")[1]


def test_a_draft_shows_the_points_that_it_would_keep(draft):
    assert "Points kept 7" in words(draft.visitor.read(f"{draft.url}print/"))
    assert "7 points kept" in words(draft.visitor.read(draft.share()))
