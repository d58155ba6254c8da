"""The account page, and the changes that it offers."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from rules.refusals import Refusal
from traitsheet.accounts import addresses, forms, lifecycle, recovery_codes
from traitsheet.accounts.mailing import can_mail
from traitsheet.accounts.views.form_page import (
    code_page,
    code_page_again,
    form_page,
    shows_and_takes_a_form,
)
from traitsheet.accounts.visitors import (
    current_player,
    current_user,
    forget,
    form_seed,
    remember,
    visitor_key,
)


def _signed_in(
    view: Callable[[HttpRequest, User], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    @shows_and_takes_a_form
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        user = current_user(request)
        return view(request, user) if user else redirect("sign_in")

    return checked


@require_safe
def account(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "player": player,
        "heroes": player.characters.count() if player else 0,
        "has_tables": bool(player and player.tables.exists()),
        "can_mail": can_mail(),
        "confirmed": bool(player and player.user and addresses.is_confirmed(player.user)),
        "tokens": player.tokens.count() if player else 0,
        "done": request.GET.get("done"),
    }
    page = "account" if player and player.user_id else "guest"
    return render(request, f"accounts/{page}.html", context)


@_signed_in
def change_password(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.ChangePassword(request, user)

    def done() -> HttpResponse:
        password = form.cleaned_data["new_password"]
        key, _ = lifecycle.set_password(
            user, password, visitor_key(request), end_tokens=form.cleaned_data["end_tokens"]
        )
        return remember(request, redirect("/account/?done=password"), key)

    return form_page("change_password", form, done)


@_signed_in
def change_email(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.ChangeEmail(request, user)
    form.initial = {"email": user.email}

    def done() -> HttpResponse:
        addresses.change(user, form.cleaned_data["email"])
        if not addresses.can_ask_to_confirm(user):
            return redirect("/account/?done=email")
        try:
            addresses.ask_to_confirm(request, user)
        except Refusal as why:
            why.args = (f"The address is saved, but no link to confirm it was sent. {why}",)
            raise
        return redirect("/account/?done=link_sent")

    return form_page("change_email", form, done)


@_signed_in
def send_confirmation(request: HttpRequest, user: User) -> HttpResponse:
    if not addresses.can_ask_to_confirm(user):
        return redirect("account")

    def done() -> HttpResponse:
        addresses.ask_to_confirm(request, user)
        return redirect("/account/?done=link_sent")

    return form_page("send_confirmation", forms.SendConfirmation(request, user), done)


@shows_and_takes_a_form
def confirm_email(request: HttpRequest) -> HttpResponse:
    link = request.POST.get("link") or request.GET.get("link", "")
    if not (user := addresses.user_of(link)):
        status = 422 if request.method == "POST" else 200
        return render(request, "accounts/link_void.html", status=status)
    form = forms.ConfirmEmail(request, user)
    form.initial = {"link": link}

    def done() -> HttpResponse:
        addresses.confirm(user)
        return redirect("/account/?done=confirmed")

    return form_page("confirm_email", form, done)


@_signed_in
def renew_code(request: HttpRequest, user: User) -> HttpResponse:
    def done() -> HttpResponse:
        code = recovery_codes.renew(user.player, form_seed(request))
        return code_page(request, code, "The old code is void.")

    return code_page_again(request) or form_page("renew_code", forms.RenewCode(request, user), done)


@_signed_in
def delete_account(request: HttpRequest, user: User) -> HttpResponse:
    def done() -> HttpResponse:
        lifecycle.delete(user)
        return forget(request, redirect("/account/?done=deleted"))

    return form_page("delete", forms.Confirm(request, user), done)
