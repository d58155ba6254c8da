from typing import Any

from django.db import migrations, models


def mark_removed(apps: Any, schema_editor: Any) -> None:
    """Release 1.0 marked a removed journal entry as folded. It folded no other journal entry."""
    entries = apps.get_model("characters", "Entry").objects.using(schema_editor.connection.alias)
    entries.filter(standing="folded", topic="journal").update(standing="removed")


def mark_folded(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("characters", "Entry").objects.using(schema_editor.connection.alias)
    entries.filter(standing="removed").update(standing="folded")


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_entry_by_verb")]

    operations = [
        migrations.AlterField(
            model_name="entry",
            name="standing",
            field=models.CharField(
                choices=[
                    ("done", "Done"),
                    ("undone", "Undone"),
                    ("fixed", "Fixed"),
                    ("folded", "Folded"),
                    ("removed", "Removed"),
                ],
                default="done",
                max_length=7,
            ),
        ),
        migrations.RunPython(mark_removed, mark_folded),
    ]
