from django.urls import URLPattern, URLResolver, include, path

from traitsheet.sheet.views import (
    change_hero,
    fight,
    home,
    pages,
    past,
    polls,
    printing,
    starting,
    story,
)

_HERO: list[URLPattern | URLResolver] = [
    path("", pages.hero, name="hero"),
    path("do/<slug:verb>/", change_hero.change_hero),
    path("poll/", polls.own),
    path("panels/", pages.panels, name="panels"),
    path("forecast/", fight.forecast, name="forecast"),
    path("read-foes/", fight.reading, name="read_foes"),
    path("level-up/", pages.tab, {"name": "level_up"}, name="level_up"),
    path("gear/", pages.gear),
    path("growth/", pages.tab, {"name": "growth"}, name="growth"),
    path("past/", past.sheet, name="past"),
    path("journal/", pages.tab, {"name": "journal", "for_drafts": True}, name="journal"),
    path("story/", story.page),
    path("report/", pages.tab, {"name": "report"}, name="report"),
    path("print/", printing.own, name="print"),
    path("duplicate/", starting.duplicate, name="duplicate"),
    path("successor/", starting.successor, name="successor"),
    path("retire/", home.shelve, {"shelf": "retired"}, name="retire"),
    path("delete/", home.shelve, {"shelf": "deleted"}, name="delete"),
    path("restore/", home.shelve, {"shelf": "active"}, name="restore"),
    path("erase/", home.erase, name="erase"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("heroes/new/", starting.new, name="new_hero"),
    path("heroes/random/", starting.random_one, name="random_hero"),
    path("heroes/paste/", starting.paste, name="paste_hero"),
    path("heroes/<slug:hero_id>/", include(_HERO)),
    path("s/<slug:token>/copy/", starting.copy_shared, name="copy_shared"),
    path("print/blank/", printing.blank, name="print_blank"),
]
