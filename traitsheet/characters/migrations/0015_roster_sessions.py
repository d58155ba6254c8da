from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0014_table_choices")]

    operations = [
        migrations.AddField("rosteritem", "noted_in", models.PositiveIntegerField(default=0)),
        migrations.AddField("rosteritem", "closed_in", models.PositiveIntegerField(default=0)),
    ]
