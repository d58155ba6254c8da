from typing import Any

from django.db import migrations, models

from rules.tables.reading import read_table


def count_again(apps: Any, editor: Any) -> None:
    """The list of tables must name the die that the reader now rolls."""
    tables = apps.get_model("characters", "OwnTable").objects.using(editor.connection.alias)
    for pk in list(tables.values_list("pk", flat=True)):
        reading = read_table(tables.get(pk=pk).text)
        if not reading.problems:
            tables.filter(pk=pk).update(die=reading.table.die, results=len(reading.table.rows))


class Migration(migrations.Migration):
    dependencies = [("characters", "0013_entry_events")]

    operations = [
        migrations.AddField(
            model_name="owntable", name="choices", field=models.JSONField(default=dict)
        ),
        migrations.RunPython(count_again, migrations.RunPython.noop),
    ]
