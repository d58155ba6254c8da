"""Which migrations a database has had, and so which tables it has."""

from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from traitsheet.lib.failure import Failure

# Apps that an earlier release had. A migration of ours drops their tables.
_RETIRED_APPS = {"axes"}


class Schema:
    def __init__(self, alias: str = "default") -> None:
        self._executor = MigrationExecutor(connections[alias])
        self._loader = self._executor.loader
        self.applied = sorted(
            key for key in self._loader.applied_migrations if key[0] not in _RETIRED_APPS
        )

    @property
    def is_ours(self) -> bool:
        return {("accounts", "0001_initial"), ("characters", "0001_initial")} <= {*self.applied}

    @property
    def is_behind(self) -> bool:
        return bool(self._executor.migration_plan(self._loader.graph.leaf_nodes()))

    def refuse_if_newer(self, name: object) -> None:
        unknown = [key for key in self.applied if key not in self._loader.disk_migrations]
        if unknown and not self.is_ours:
            raise Failure(f"{name} belongs to another program. Give Traitsheet an empty one.")
        if unknown:
            raise Failure(
                f"{name} is from a newer release of Traitsheet (it has had the migration "
                f"{'.'.join(unknown[0])}). Nothing was changed. Upgrade Traitsheet to use it."
            )

    def models(self) -> list[type[Model]]:
        """A model for each table as it stands, which may be behind the code."""
        apps = self._loader.project_state(self.applied).apps
        return list(apps.get_models(include_auto_created=True))

    def migrate(self, like: "Schema | None" = None) -> None:
        """As far as the other database has come, or all the way."""
        last_of_each_app = (
            [*dict(like.applied).items()] if like else self._loader.graph.leaf_nodes()
        )
        self._executor.migrate(last_of_each_app)
