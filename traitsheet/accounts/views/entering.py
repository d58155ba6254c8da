"""Signing up, in and out, and getting back in without the password."""

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from rules.refusals import Refusal
from traitsheet.accounts import addresses, forms, lifecycle, names, rates, reset_links
from traitsheet.accounts.keys import revoke_key
from traitsheet.accounts.mailing import can_mail
from traitsheet.accounts.returning import onward, url_and_back
from traitsheet.accounts.views.form_page import (
    code_page,
    code_page_again,
    form_page,
    shows_and_takes_a_form,
)
from traitsheet.accounts.visitors import current_user, forget, form_seed, remember, visitor_key


@shows_and_takes_a_form
def sign_up(request: HttpRequest) -> HttpResponse:
    if current_user(request):
        return code_page_again(request) or redirect(onward(request, "account"))
    if not settings.SIGN_UPS_OPEN:
        status = 403 if request.method == "POST" else 200
        return render(request, "accounts/sign_ups_closed.html", status=status)
    form = forms.SignUp(request)

    def done() -> HttpResponse:
        password = form.cleaned_data["new_password"]
        key, code = lifecycle.sign_up(form.user, password, visitor_key(request), form_seed(request))
        news = f"Your account is made, {form.user.first_name}, and you are signed in."
        if addresses.can_ask_to_confirm(form.user):
            news += f" {_ask_to_confirm(request, form.user)}"
        return remember(request, code_page(request, code, news), key)

    return form_page("sign_up", form, done)


def _ask_to_confirm(request: HttpRequest, user: User) -> str:
    """Returns a message even if the mail fails, since the recovery code must still be shown."""
    try:
        addresses.ask_to_confirm(request, user)
    except Refusal:
        return "The link to confirm your address could not be sent. Send it later, from Account."
    return f"To confirm your address, open the link that was sent to {user.email}."


@shows_and_takes_a_form
def sign_in(request: HttpRequest) -> HttpResponse:
    form = forms.SignIn(request)

    def done() -> HttpResponse:
        key = lifecycle.sign_in(form.user, visitor_key(request))
        return remember(request, redirect(onward(request)), key)

    return form_page("sign_in", form, done)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    # A guest has no password to come back with, so their key is never thrown away.
    if not current_user(request):
        return redirect("account")
    revoke_key(visitor_key(request))
    return forget(request, redirect("/account/?done=signed_out"))


def _reset(form: forms.AccountForm, new_code: bool) -> HttpResponse:
    request, password = form.request, form.cleaned_data["new_password"]
    # An account that the host made has had neither a password nor a code.
    first = not form.user.has_usable_password()
    key, code = lifecycle.set_password(
        form.user,
        password,
        visitor_key(request),
        code_seed=form_seed(request) if new_code or first else "",
        end_tokens=form.cleaned_data["end_tokens"],
    )
    rates.clear_tries(request, "password", form.user.username)
    news = "Your password is changed, and your other devices are signed out. The old code is spent."
    if first:
        news = f"Your account is ready, {form.user.first_name}, and you are signed in."
    if not code:
        return remember(request, redirect("/account/?done=password"), key)
    return remember(request, code_page(request, code, news, form.user.player.tokens.count()), key)


@shows_and_takes_a_form
def reset_by_code(request: HttpRequest) -> HttpResponse:
    form = forms.ResetByCode(request)
    return code_page_again(request) or form_page(
        "reset_by_code", form, lambda: _reset(form, new_code=True)
    )


@shows_and_takes_a_form
def reset_by_link(request: HttpRequest) -> HttpResponse:
    form = forms.ResetByLink(request)
    return code_page_again(request) or form_page(
        "reset_by_link", form, lambda: _reset(form, new_code=False)
    )


@shows_and_takes_a_form
def ask_for_link(request: HttpRequest) -> HttpResponse:
    if not can_mail():
        return redirect(url_and_back(request, "recover_account"))
    form = forms.AskForLink(request)

    def done() -> HttpResponse:
        user = names.user_named(form.cleaned_data["name"])
        if user and addresses.is_confirmed(user):
            reset_links.mail_reset(request, user)
        return render(request, "accounts/link_sent.html")

    return form_page("ask_for_link", form, done)
