from django.urls import path

from traitsheet.files import views

urlpatterns = [
    path("heroes/import/", views.import_heroes, name="import_heroes"),
    path("heroes/export.zip", views.all_heroes, name="export_zip"),
    path("heroes/<slug:hero_id>/export.json", views.hero_json, name="export_json"),
    path("heroes/<slug:hero_id>/export.md", views.hero_markdown, name="export_markdown"),
    path("heroes/<slug:hero_id>/export.html", views.hero_page, name="export_page"),
    path("heroes/<slug:hero_id>/report.md", views.play_report, name="report_markdown"),
    path("schema/hero-1.json", views.schema),
]
