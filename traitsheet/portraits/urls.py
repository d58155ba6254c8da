from django.urls import path

from traitsheet.portraits import views

urlpatterns = [
    path("heroes/<slug:hero_id>/portrait.jpg", views.own, name="portrait"),
    path("heroes/<slug:hero_id>/portrait/", views.upload, name="upload_portrait"),
]
