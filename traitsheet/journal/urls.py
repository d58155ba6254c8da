from django.urls import path

from traitsheet.journal import views

urlpatterns = [path("heroes/<slug:hero_id>/table-reading/", views.table_reading)]
