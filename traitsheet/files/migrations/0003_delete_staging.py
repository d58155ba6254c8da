from django.db import migrations


class Migration(migrations.Migration):
    # Apart from 0002, since PostgreSQL cannot drop a table in the transaction that emptied it.
    dependencies = [("files", "0002_clear_unfinished_imports")]

    operations = [migrations.DeleteModel(name="Staging")]
