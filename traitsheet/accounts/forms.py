"""The account forms. One that asks for a secret is valid only if the secret is right."""

from typing import Any

from django import forms
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from traitsheet.accounts import names, rates, recovery_codes, reset_links
from traitsheet.accounts.lifecycle import NAME_TAKEN
from traitsheet.accounts.visitors import current_user


def _name() -> forms.CharField:
    return forms.CharField(max_length=names.LONGEST, error_messages={"required": "Give a name."})


def _password() -> forms.CharField:
    return forms.CharField(strip=False, error_messages={"required": "Give a password."})


def _email() -> forms.EmailField:
    return forms.EmailField(required=False, max_length=254)


class AccountForm(forms.Form):
    """Once valid, `user` is the account that the form is about."""

    user: User

    def __init__(self, request: HttpRequest, user: User | None = None) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request
        if user:
            self.user = user

    def clean(self) -> None:
        if not self.errors:
            self.identify(self.cleaned_data)
        if not self.errors and "new_password" in self.fields:
            try:
                validate_password(self.cleaned_data["new_password"], self.user)
            except ValidationError as error:
                self.add_error("new_password", error)

    def identify(self, typed: dict[str, Any]) -> None:
        raise NotImplementedError


class SignUp(AccountForm):
    name = _name()
    new_password = _password()
    email = _email()

    def identify(self, typed: dict[str, Any]) -> None:
        rates.count(self.request, "sign-ups")
        name = names.tidied(typed["name"])
        if not names.is_fit(name):
            self.add_error("name", names.UNFIT)
        elif names.user_named(name):
            self.add_error("name", NAME_TAKEN)
        self.user = User(username=names.folded(name), first_name=name, email=typed["email"])


class SignIn(AccountForm):
    name = _name()
    password = _password()

    def identify(self, typed: dict[str, Any]) -> None:
        rates.count_try(self.request, "password", typed["name"])
        user = names.user_named(typed["name"])
        if user is None:
            # An unknown name takes as long as a wrong password.
            make_password(typed["password"])
        if user is None or not user.check_password(typed["password"]):
            raise ValidationError("That name and password do not match. Check both.")
        rates.clear_tries(self.request, "password", typed["name"])
        self.user = user


class Confirm(AccountForm):
    """Asks someone who is signed in for their password."""

    password = _password()

    def identify(self, typed: dict[str, Any]) -> None:
        rates.count_try(self.request, "password", self.user.username)
        if not self.user.check_password(typed["password"]):
            raise ValidationError({"password": "That is not your present password."})
        rates.clear_tries(self.request, "password", self.user.username)


class RenewCode(Confirm):
    # The tag of the code that stood when the page was opened.
    replacing = forms.CharField(required=False)

    def identify(self, typed: dict[str, Any]) -> None:
        super().identify(typed)
        if typed["replacing"] not in ("", recovery_codes.tag(self.user.player)):
            raise ValidationError(
                "A newer code has been made since this page was opened, and it still works. "
                "To replace that one too, send this again."
            )


class ChangePassword(Confirm):
    new_password = _password()
    end_tokens = forms.BooleanField(required=False)


class ChangeEmail(Confirm):
    email = _email()


class SendConfirmation(AccountForm):
    def identify(self, typed: dict[str, Any]) -> None:
        """Being signed in is enough."""


class ConfirmEmail(Confirm):
    """The link alone is not enough, since a mistyped address sends it to a stranger."""

    link = forms.CharField(required=False)

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request, user)
        if current_user(request) == user:
            del self.fields["password"]

    def identify(self, typed: dict[str, Any]) -> None:
        if "password" in self.fields:
            super().identify(typed)


class ResetByCode(AccountForm):
    name = _name()
    code = forms.CharField(error_messages={"required": "Give your recovery code."})
    new_password = _password()
    end_tokens = forms.BooleanField(required=False)

    def identify(self, typed: dict[str, Any]) -> None:
        rates.count_try(self.request, "code", typed["name"])
        user = names.user_named(typed["name"])
        if user is None or not recovery_codes.matches(user.player, typed["code"]):
            raise ValidationError(
                "That name and code do not match. Only your newest code works, and only once."
            )
        rates.clear_tries(self.request, "code", typed["name"])
        self.user = user


class ResetByLink(AccountForm):
    link = forms.CharField(error_messages={"required": "Paste the link that you were sent."})
    new_password = _password()
    end_tokens = forms.BooleanField(required=False)

    def identify(self, typed: dict[str, Any]) -> None:
        if not (user := reset_links.user_of(typed["link"])):
            raise ValidationError(
                {"link": "That link is used, out of date or cut short. Ask for a new one."}
            )
        self.user = user


class AskForLink(AccountForm):
    """Valid for any name, so that the answer does not tell who has an address."""

    name = _name()

    def identify(self, typed: dict[str, Any]) -> None:
        rates.count_try(self.request, "mail", typed["name"])
