"""What every operation shares: the token, the body, and how a refusal is answered."""

from typing import Any, NoReturn

from django.http import Http404, HttpRequest
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationErrorContext
from ninja.parser import Parser
from ninja.security import HttpBearer
from pydantic_core import from_json

from rules.refusals import Refusal, refusing_invalid
from traitsheet.accounts.models import Player
from traitsheet.api.tokens import holder_of
from traitsheet.lib.json_errors import error, refused
from traitsheet.lib.json_size import has_more

_MOST_VALUES = 10_000
HERO = "/heroes/{slug:hero_id}"
KEY = {
    "in": "header",
    "name": "Idempotency-Key",
    "description": "Makes a retry safe: a repeat does nothing more. Another request is refused.",
    "schema": {"type": "string", "pattern": "^[A-Za-z0-9_.:-]{1,64}$"},
}


class TokenRequest(HttpRequest):
    """A request whose token has been accepted."""

    auth: Player


def body_of(request: HttpRequest) -> Any:
    """Unlike `json`, this reader refuses lone surrogates, which no database can store."""
    if has_more(b",", request.body, than=_MOST_VALUES):
        raise Refusal(f"The body can hold at most {_MOST_VALUES:,} values.")
    try:
        return from_json(request.body or b"{}", allow_inf_nan=False)
    except ValueError as fault:
        raise HttpError(400, f"The body is not valid JSON: {fault}.") from fault


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        return holder_of(token.strip())


class _Parser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return body_of(request)


class _Api(NinjaAPI):
    def validation_error_from_error_contexts(
        self, error_contexts: "list[ValidationErrorContext[Any]]"
    ) -> NoReturn:
        with refusing_invalid():
            raise error_contexts[0].pydantic_validation_error

    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)


api = _Api(
    title="Traitsheet API",
    version="1",
    description="Read, build and play your own heroes, and run your parties, from a program.",
    auth=PersonalToken(),
    parser=_Parser(),
    openapi_url=None,
    urls_namespace="api",
)


@api.exception_handler(Refusal)
def _refusal(request: HttpRequest, refusal: Refusal) -> Any:
    return refused(refusal)


@api.exception_handler(Http404)
def _missing(request: HttpRequest, _: Http404) -> Any:
    return error(404)


@api.exception_handler(HttpError)
def _http_error(request: HttpRequest, fault: HttpError) -> Any:
    # Ninja's own words are terse, and it wraps what the parser raises.
    if isinstance(fault.__cause__, Refusal):
        return refused(fault.__cause__)
    cause = fault.__cause__ if isinstance(fault.__cause__, HttpError) else fault
    unparsed = isinstance(cause.__cause__, ValueError)
    return error(fault.status_code, str(cause) if unparsed else "")
