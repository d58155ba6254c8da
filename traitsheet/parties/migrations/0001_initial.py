import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import traitsheet.characters.models
import traitsheet.parties.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("characters", "0003_journal_and_portrait"),
    ]

    operations = [
        migrations.CreateModel(
            name="Party",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=traitsheet.characters.models.new_id,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("creation_key", models.CharField(default="", max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("version", models.PositiveIntegerField(default=0)),
                ("name", models.CharField(max_length=200)),
                ("referee_name", models.CharField(default="", max_length=200)),
                ("house_rules", models.JSONField(default=dict)),
                (
                    "invite_token",
                    models.CharField(
                        default=traitsheet.parties.models.new_invite, max_length=32, unique=True
                    ),
                ),
                (
                    "referee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parties",
                        to="accounts.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.PositiveIntegerField()),
                ("consents", models.BooleanField(default=False)),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="membership",
                        to="characters.character",
                    ),
                ),
                (
                    "party",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="parties.party",
                    ),
                ),
            ],
        ),
    ]
