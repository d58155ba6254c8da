"""Release 1.0 counted wrong passwords with django-axes. `Tally` does that now."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_shared_secret"),
    ]

    operations = [
        migrations.RunSQL(
            [
                "DROP TABLE IF EXISTS axes_accessattemptexpiration",
                "DROP TABLE IF EXISTS axes_accessattempt",
                "DROP TABLE IF EXISTS axes_accessfailurelog",
                "DROP TABLE IF EXISTS axes_accesslog",
                "DELETE FROM django_migrations WHERE app = 'axes'",
            ],
            reverse_sql=migrations.RunSQL.noop,
        ),
    ]
