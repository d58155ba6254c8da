from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0015_roster_sessions")]

    operations = [
        migrations.AddField(
            model_name="character", name=name, field=models.CharField(default="", max_length=length)
        )
        for name, length in (
            ("lineage_tag", 16),
            ("lineage_follows", 16),
            ("lineage_follows_name", 200),
        )
    ]
