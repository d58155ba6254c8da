from typing import Any

from django.db import migrations


def clear_unfinished_imports(apps: Any, schema_editor: Any) -> None:
    """Release 1.0 wrote imported heroes under a `holder`, a player whom no key opens.

    An import with a `recipient` had succeeded, so what is left of it goes to them.
    """
    heroes = apps.get_model("characters", "Character").objects
    for staging in apps.get_model("files", "Staging").objects.all():
        if staging.recipient_id:
            keys = heroes.filter(player=staging.recipient_id).exclude(creation_key=None)
            due = heroes.filter(player=staging.holder_id)
            due = due.exclude(creation_key__in=keys.values("creation_key"))
            due.update(player=staging.recipient_id)
        staging.holder.delete()


class Migration(migrations.Migration):
    dependencies = [
        ("files", "0001_initial"),
        ("characters", "0012_tables_and_roster"),
    ]

    operations = [migrations.RunPython(clear_unfinished_imports, migrations.RunPython.noop)]
