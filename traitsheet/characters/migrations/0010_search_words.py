from typing import Any

from django.db import migrations

from traitsheet.characters.search_words import SearchWordsField, search_words

_AT_ONCE = 1000


def fill(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    entries = apps.get_model("characters", "Entry").objects.using(connection.alias)
    rows = entries.order_by("pk").values_list(
        "pk", "summary", "detail", "text", "rolls", named=True
    )
    last = 0
    while batch := list(rows.filter(pk__gt=last)[:_AT_ONCE]):
        with connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE characters_entry SET search_words = %s WHERE id = %s",
                [(search_words(row), row.pk) for row in batch],
            )
        last = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [("characters", "0009_trait_notes")]

    operations = [
        migrations.AddField(
            model_name="entry", name="search_words", field=SearchWordsField(default="")
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
