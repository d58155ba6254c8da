from django.urls import path

from traitsheet.api import reference, token_pages
from traitsheet.api.routes import api

urlpatterns = [
    path("tokens/", token_pages.tokens, name="tokens"),
    path("tokens/revoke/", token_pages.revoke, name="revoke_token"),
    path("api/v1/openapi.json", reference.schema, name="api_schema"),
    path("api/v1/docs", reference.page, name="api_docs"),
    path("api/v1/", reference.root),
    path("api/v1/", api.urls),
]
