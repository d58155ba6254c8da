"""Error pages. They touch neither the database nor the visitor's heroes."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render


def error_page(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    context = {"heading": heading, "advice": advice}
    return render(request, "site/error.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = (
        "The request was too large, or came by an address that this server does not answer to. "
        "Nothing was changed. Go back: what you typed is still there."
    )
    return error_page(request, 400, "That could not be read", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, "That is not allowed", "Nothing was changed.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    # A fresh cookie lets the page's next try succeed.
    get_token(request)
    advice = (
        "Nothing was changed. Traitsheet needs cookies to know you. "
        "Allow them, go back, reload the page and try again."
    )
    return error_page(request, 403, "That page had gone stale", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "The fault is ours, and your heroes are as you last saved them. Try again in a moment."
    return error_page(request, 500, "Something went wrong", advice)
