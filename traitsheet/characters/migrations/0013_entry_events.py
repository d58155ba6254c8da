from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0012_tables_and_roster"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="events",
            field=models.JSONField(default=list),
        ),
    ]
