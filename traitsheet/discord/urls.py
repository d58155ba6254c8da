from django.urls import path

from traitsheet.discord import views

_OF_BOTH = (views.connect, views.forget, views.switch_rolls, views.post, views.update, views.rolls)
_ACTS = {
    "heroes/<slug:hero_id>": (*_OF_BOTH, views.recap, views.level),
    "parties/<slug:party_id>": _OF_BOTH,
}
urlpatterns = [
    path(f"{home}/discord/{act.__name__}/", views.answer, {"act": act})
    for home, acts in _ACTS.items()
    for act in acts
]
