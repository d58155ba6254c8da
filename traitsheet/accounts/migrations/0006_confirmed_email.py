from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_drop_axes"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="confirmed_email",
            field=models.CharField(default="", max_length=254),
        ),
    ]
