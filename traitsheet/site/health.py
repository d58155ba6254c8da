"""`/healthz`, for monitors."""

from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from traitsheet.accounts.models import Player
from traitsheet.lib import outages


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    # A full database still answers queries, so after a failed write only a write will tell.
    if outages.cannot_write.value:
        with transaction.atomic():
            Player.objects.create().delete()
        outages.cannot_write.value = False
    return HttpResponse("ok", content_type="text/plain")
