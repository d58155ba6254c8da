FORM = "application/x-www-form-urlencoded"
AS_GET = {"x-http-method-override": "GET", "hx-request": "true"}


def test_a_posted_read_is_answered_as_its_address_would_be(sheet):
    posted = sheet.visitor.post(f"{sheet.url}?dialog=foes", "form=1", FORM, headers=AS_GET)
    assert posted.text == sheet.visitor.partial(f"{sheet.url}?dialog=foes&form=1")


def test_a_posted_read_changes_nothing(sheet):
    answer = sheet.visitor.post(f"{sheet.url}do/lose_hp/", "amount=1", FORM, headers=AS_GET)
    assert (answer.status_code, sheet.hero.hp) == (405, 8)
