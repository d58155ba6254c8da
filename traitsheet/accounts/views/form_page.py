"""What every page with one account form has in common."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from rules.refusals import Refusal
from traitsheet.accounts import recovery_codes
from traitsheet.accounts.forms import AccountForm
from traitsheet.accounts.mailing import can_mail
from traitsheet.accounts.visitors import current_player, form_seed
from traitsheet.lib.refusals import with_status

shows_and_takes_a_form = require_http_methods(["GET", "HEAD", "POST"])


def form_page(template: str, form: AccountForm, done: Callable[[], HttpResponse]) -> HttpResponse:
    """The answer of `done` if the form is sound. Otherwise the form, with what is wrong."""
    refusal = None
    try:
        if form.is_valid():
            return done()
    except Refusal as error:
        refusal = error
        form.add_error(None, str(error))
    player = current_player(form.request)
    context = {
        "form": form,
        "player": player,
        "heroes": player.characters.count() if player else 0,
        "has_tables": bool(player and player.tables.exists()),
        "can_mail": can_mail(),
        "code_tag": recovery_codes.tag(player) if player else "",
    }
    status = 422 if form.is_bound else 200
    page = render(form.request, f"accounts/{template}.html", context, status=status)
    return with_status(page, refusal)


def code_page(request: HttpRequest, code: str, news: str, tokens: int = 0) -> HttpResponse:
    """Shows a new recovery code. To redirect first, we would have to store the code."""
    return render(request, "accounts/code.html", {"code": code, "news": news, "tokens": tokens})


def code_page_again(request: HttpRequest) -> HttpResponse | None:
    """A reload sends the form again. If that form made the present code, this shows it."""
    player = current_player(request) if request.method == "POST" else None
    code = recovery_codes.code_from(form_seed(request))
    if player and recovery_codes.matches(player, code):
        return code_page(request, code, "This is the same code as before, and it still works.")
    return None
