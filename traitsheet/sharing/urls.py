from django.urls import path

from traitsheet.sharing import views

urlpatterns = [
    path("s/<slug:token>/poll/", views.poll),
    path("s/<slug:token>/", views.sheet, name="shared"),
    path("s/<slug:token>/panels/", views.panels),
    path("s/<slug:token>/card.jpg", views.card),
    path("s/<slug:token>/print/", views.printed, name="shared_print"),
    path("s/<slug:token>/portrait.jpg", views.portrait, name="shared_portrait"),
]
