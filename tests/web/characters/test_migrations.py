import pytest
from django.core.management import call_command

from traitsheet.characters.models import Entry


@pytest.mark.django_db(transaction=True)
def test_entries_that_release_1_0_removed_are_told_from_folded_edits(sheet):
    sheet.do("edit_text", field="name", was="Mara Voss", text="Mara V")
    sheet.do("edit_text", field="name", was="Mara V", text="Mara Vane")
    sheet.do("write_entry", text="Stays")
    sheet.do("write_entry", text="Goes")
    sheet.do("remove_entry", entry=sheet.character.version)
    exported = sheet.visitor.read(f"{sheet.url}export.json")

    def standings():
        return list(Entry.objects.order_by("number").values_list("standing", flat=True))[-4:]

    try:
        call_command("migrate", "characters", "0005", verbosity=0)
        assert standings() == ["folded", "done", "fixed", "folded"]
    finally:
        call_command("migrate", verbosity=0)
    assert standings() == ["folded", "done", "fixed", "removed"]
    assert sheet.visitor.read(f"{sheet.url}export.json") == exported
