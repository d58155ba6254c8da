from django.urls import path

from traitsheet.accounts.views import entering, key_link, managing

urlpatterns = [
    path("key/", key_link.key_page, name="key"),
    path("key/open/", key_link.open_key, name="open_key"),
    path("key/replace/", key_link.replace_key, name="replace_key"),
    path("key/noted/", key_link.key_noted, name="key_noted"),
    path("account/", managing.account, name="account"),
    path("account/sign-up/", entering.sign_up, name="sign_up"),
    path("account/sign-in/", entering.sign_in, name="sign_in"),
    path("account/sign-out/", entering.sign_out, name="sign_out"),
    path("account/recover/", entering.reset_by_code, name="recover_account"),
    path("account/forgot/", entering.ask_for_link, name="forgot_password"),
    path("account/reset/", entering.reset_by_link, name="reset_password"),
    path("account/password/", managing.change_password, name="change_password"),
    path("account/email/", managing.change_email, name="change_email"),
    path("account/email/send/", managing.send_confirmation, name="send_confirmation"),
    path("account/email/confirm/", managing.confirm_email, name="confirm_email"),
    path("account/code/", managing.renew_code, name="renew_code"),
    path("account/delete/", managing.delete_account, name="delete_account"),
]
