from django.apps import AppConfig
from django.db.models.signals import pre_delete

from traitsheet.accounts.signals import deleting_account


class PartiesConfig(AppConfig):
    name = "traitsheet.parties"

    def ready(self) -> None:
        # Models cannot be imported until the apps are loaded.
        from traitsheet.characters import party_seam
        from traitsheet.parties.fight import settle_blows
        from traitsheet.parties.for_sheets import Parties
        from traitsheet.parties.operations import disband_parties_of

        deleting_account.connect(disband_parties_of)
        pre_delete.connect(settle_blows, self.get_model("Member"))
        party_seam.connect(Parties())
