import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("parties", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="call",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="consents_widely",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="party",
            name="fight",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="party",
            name="hidden_foes",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="party",
            name="secret_version",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Blow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entry_number", models.PositiveIntegerField(null=True)),
                ("wounds", models.JSONField()),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="blows",
                        to="parties.member",
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blows",
                        to="parties.party",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RefereeEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64, null=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("verb", models.CharField(max_length=40)),
                ("secret", models.BooleanField(default=False)),
                ("summary", models.TextField()),
                ("detail", models.TextField(default="")),
                ("rolls", models.JSONField(default=list)),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="parties.party",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("party", "key"), name="referee_entry_happens_once"
                    )
                ],
            },
        ),
    ]
