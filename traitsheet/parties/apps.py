from django.apps import AppConfig

from traitsheet.accounts.signals import deleting_account


class PartiesConfig(AppConfig):
    name = "traitsheet.parties"

    def ready(self) -> None:
        # Models cannot be imported until the apps are loaded.
        from traitsheet.parties.operations import disband_parties_of

        deleting_account.connect(disband_parties_of)
