from django.urls import path

from traitsheet.accounts import views

urlpatterns = [
    path("key/", views.key_page, name="key"),
    path("key/open/", views.open_key, name="open_key"),
    path("key/replace/", views.replace_key, name="replace_key"),
    path("key/noted/", views.key_noted, name="key_noted"),
]
