from django.urls import URLPattern, URLResolver, include, path

from traitsheet.characters.views import (
    change_hero,
    home,
    pages,
    past,
    polls,
    portrait,
    printing,
    shared,
    starting,
)

_HERO: list[URLPattern | URLResolver] = [
    path("", pages.hero, name="hero"),
    path("do/<slug:verb>/", change_hero.change_hero),
    path("poll/", polls.own),
    path("panels/", pages.panels, name="panels"),
    path("level-up/", pages.tab, {"name": "level_up"}, name="level_up"),
    path("gear/", pages.tab, {"name": "gear"}, name="gear"),
    path("growth/", pages.tab, {"name": "growth"}, name="growth"),
    path("past/", past.sheet, name="past"),
    path("journal/", pages.tab, {"name": "journal", "for_drafts": True}, name="journal"),
    path("print/", printing.own, name="print"),
    path("portrait.jpg", portrait.own, name="portrait"),
    path("portrait/", portrait.upload, name="upload_portrait"),
    path("duplicate/", starting.duplicate, name="duplicate"),
    path("retire/", home.shelve, {"shelf": "retired"}, name="retire"),
    path("delete/", home.shelve, {"shelf": "deleted"}, name="delete"),
    path("restore/", home.shelve, {"shelf": "active"}, name="restore"),
    path("erase/", home.erase, name="erase"),
]
urlpatterns = [
    path("s/<slug:token>/poll/", polls.shared),
    path("", home.home, name="home"),
    path("heroes/new/", starting.new, name="new_hero"),
    path("heroes/random/", starting.random_one, name="random_hero"),
    path("heroes/paste/", starting.paste, name="paste_hero"),
    path("heroes/<slug:hero_id>/", include(_HERO)),
    path("s/<slug:token>/", shared.sheet, name="shared"),
    path("s/<slug:token>/panels/", shared.panels),
    path("s/<slug:token>/card.jpg", shared.card),
    path("s/<slug:token>/copy/", starting.copy_shared, name="copy_shared"),
    path("s/<slug:token>/print/", printing.shared, name="shared_print"),
    path("s/<slug:token>/portrait.jpg", portrait.shared, name="shared_portrait"),
    path("print/blank/", printing.blank, name="print_blank"),
]
