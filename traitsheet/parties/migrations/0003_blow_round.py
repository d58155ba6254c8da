from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("parties", "0002_fights_and_wider_consent"),
    ]

    operations = [
        migrations.AddField(
            model_name="blow",
            name="round",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
