from django.urls import path

from traitsheet.characters.journal import views

urlpatterns = [
    path("write_entry/", views.write_entry),
    path("edit_entry/", views.edit_entry),
    path("remove_entry/", views.remove_entry),
    path("mark_deed/", views.mark_deed),
    path("link_deed/", views.link_deed),
]
