import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.web.visitors import forget_heroes, pages_of, panels_of


def queries(request, cold):
    request()
    if cold:
        forget_heroes()
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code == 200
    return len(captured)


@pytest.mark.parametrize("cold", [True, False], ids=["cold", "remembered"])
def test_queries_do_not_grow_with_traits_history_or_heroes(owner, sheet, cold):
    addresses = [*pages_of(sheet), sheet.share(), "/"]
    shown = panels_of(owner.read(sheet.url))

    def counts():
        tap = queries(lambda: sheet.do("change_xp", amount=1, panels=shown), cold)
        return {"tap": tap} | {a: queries(lambda a=a: owner.get(a), cold) for a in addresses}

    small = counts()
    for number in range(15):
        sheet.do("story_change", change="gain", line=f"scar no. {number} +1", reason="a fight")
        sheet.do("add_condition", line=f"curse no. {number} -1")
        sheet.do("spend_point", new=f"knack no. {number} +1", reason="practice")
        sheet.do("level_up", level=number + 2)
    for _ in range(3):
        owner.paste()
    assert counts() == small
    assert small[sheet.url] <= (8 if cold else 3)
