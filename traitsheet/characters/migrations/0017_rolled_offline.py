from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0016_lineage")]

    operations = [
        migrations.AddField("entry", "offline", models.BooleanField(default=False)),
    ]
