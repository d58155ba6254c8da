"""`/healthz`, for monitors."""

from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from traitsheet.accounts.models import Player
from traitsheet.lib.outages import cannot_write


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    # A full database still answers queries, so after a failed write only a write will tell.
    if cannot_write[0]:
        with transaction.atomic():
            Player.objects.create().delete()
        cannot_write[0] = 0
    return HttpResponse("ok", content_type="text/plain")
