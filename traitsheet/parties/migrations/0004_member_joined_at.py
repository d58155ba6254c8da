from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("parties", "0003_blow_round"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="joined_at",
            field=models.DateTimeField(null=True),
        ),
    ]
