from django.apps import AppConfig

from traitsheet.accounts.signals import deleting_account


class PartiesConfig(AppConfig):
    name = "traitsheet.parties"

    def ready(self) -> None:
        # Models cannot be imported until the apps are loaded.
        from traitsheet.characters import party_seam
        from traitsheet.parties.for_sheets import Parties
        from traitsheet.parties.operations import disband_parties_of

        deleting_account.connect(disband_parties_of)
        party_seam.connect(Parties())
