"""A browser without a screen, and small helpers for the tests of pages."""

import html
import re
import secrets
from urllib.parse import urlencode

from django.apps import apps
from django.conf import settings
from django.test import Client
from django.urls import URLResolver, get_resolver

from traitsheet.accounts.visitors import cookie_name
from traitsheet.characters import history, rows
from traitsheet.characters.models import HIDDEN, Character

MARA = """Name: Mara Voss
Fray: thief
Archetype: river smuggler +3
wiry +2 [hp, ac]
knife work +3 [attack]
reads people, never learned letters +2/-2
dreads closed spaces -2
Ability: turn undead
"""


class Visitor(Client):
    """Has cookies of its own, and must pass the CSRF check as a browser must."""

    def __init__(self):
        super().__init__(enforce_csrf_checks=True, headers={"host": "traits.test"})
        self.token = secrets.token_hex(16)
        self.cookies[settings.CSRF_COOKIE_NAME] = self.token

    @property
    def key(self):
        return self.cookies[cookie_name()].value

    def send(self, path, /, **fields):
        """Post a form, under a fresh key unless one is given."""
        body = urlencode({"key": secrets.token_hex(8)} | fields, doseq=True)
        form = "application/x-www-form-urlencoded"
        return self.post(path, body, form, headers={"x-csrftoken": self.token})

    def read(self, path, /, **query):
        """The HTML of a page that must open."""
        response = self.get(path, query)
        assert response.status_code == 200
        return response.text

    def partial(self, address, target=""):
        """The HTML that an `hx-get` brings."""
        response = self.get(address, headers={"hx-request": "true", "hx-target": target})
        assert response.status_code == 200 and "Hero-Version" in response
        return response.text

    def start(self, path="/heroes/new/", /, **fields):
        response = self.send(path, **fields)
        assert response.status_code == 302, words(response.text)
        return Sheet(self, response.url)

    def paste(self, text=MARA, **fields):
        return self.start("/heroes/paste/", text=text, **fields)


class Sheet:
    """One visitor's way to one hero."""

    def __init__(self, visitor, url):
        self.visitor = visitor
        self.url = url
        self.id = url.split("/")[2]

    @property
    def character(self):
        return Character.objects.get(id=self.id)

    @property
    def hero(self):
        """As the tables have it, not as the server remembers it."""
        forget_heroes()
        return rows.load(self.character)

    @property
    def history(self):
        entries = self.character.entries.exclude(standing__in=HIDDEN).order_by("number")
        return [entry.summary for entry in entries]

    @property
    def story(self):
        """The HTML of the Story pane."""
        page = self.visitor.read(self.url)
        return page[page.index('<section id="story-pane">') : page.index('class="tray-column"')]

    def trait(self, name):
        (trait,) = (trait for trait in self.hero.traits if trait.name == name)
        return trait

    def attempt(self, verb, /, **fields):
        return self.visitor.send(f"{self.url}do/{verb}/", **fields)

    def do(self, verb, /, **fields):
        response = self.attempt(verb, **fields)
        assert response.status_code == 200, words(response.text)
        return response

    def refusal(self, verb, /, **fields):
        """The words in which an action is refused. It must change nothing."""
        before = everything_stored()
        response = self.attempt(verb, **fields)
        assert response.status_code == 422, words(response.text)
        assert everything_stored() == before
        return words(response.text)

    def level_up(self, *trait_names, **fields):
        for place, name in enumerate(trait_names):
            fields[f"points.{place}.trait"] = self.trait(name).id
            fields[f"points.{place}.reason"] = "practice"
        return self.do("level_up", level=self.hero.level + 1, **fields)

    def move(self, where):
        """Retire, delete, restore or erase."""
        return self.visitor.send(f"{self.url}{where}/")

    def share(self):
        self.do("share")
        return f"/s/{self.character.share_token}/"


def forget_heroes():
    rows._heroes.clear()
    history._logs.clear()
    history._logs_of_play.clear()


def everything_stored():
    """All but the tables that Django fills for itself, and the counts of the rate limits."""
    apart = ("ContentType", "Permission", "Tally")
    models = [model for model in apps.get_models() if model.__name__ not in apart]
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def words(page):
    """What a person reads on a page."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def panels_of(page):
    """The `panels` field that asks for each panel of this page afresh."""
    return ",".join(f"{name}:" for name in re.findall(r'id="panel-([\w-]+)"', page))


def routes(patterns=None, prefix="/"):
    """The whole URL table, as in `/heroes/{hero_id}/erase/`."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(pattern.pattern))
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def pages_of(sheet):
    """Each page and each page's panels that the owner can open for this hero, by address."""
    pages = {}
    for route in routes():
        if "{hero_id}" in route and "/do/" not in route and route.endswith("/"):
            response = sheet.visitor.get(address := route.format(hero_id=sheet.id))
            assert response.status_code in (200, 205, 302, 405)
            if response.status_code == 200:
                pages[address] = response.text
            if shown := panels_of(response.text):
                address = f"{sheet.url}panels/?panels={shown}"
                pages[address] = sheet.visitor.get(address).text
    return pages


def dialogs_of(sheet):
    """Each dialog that the hero's pages offer, as it opens."""
    pages = [*pages_of(sheet).values(), sheet.visitor.partial(f"{sheet.url}?dialog=share")]
    offered = set(re.findall(r'hx-get="(\?dialog=[^"]*)"', "".join(pages)))
    dialogs = [sheet.visitor.partial(sheet.url + html.unescape(query)) for query in sorted(offered)]
    assert dialogs and all(dialogs)
    return dialogs
