"""A hero's portrait, which is outside the history. To change it, lock the character."""

import hashlib

from django.http import Http404, HttpRequest, HttpResponse

from traitsheet.characters import access, store
from traitsheet.characters.models import Character, Portrait
from traitsheet.portraits import pictures


def portrait_bytes(character: Character) -> bytes | None:
    """The stored JPEG, if there is one."""
    portrait = character.portrait_tag and Portrait.objects.filter(character=character).first()
    return bytes(portrait.image) if portrait else None


def portrait_response(character: Character | None) -> HttpResponse:
    if character and (image := portrait_bytes(character)):
        return HttpResponse(image, "image/jpeg")
    raise Http404


def upload_portrait(request: HttpRequest, hero_id: str) -> Character:
    """The body is the file itself, so no more than the limit is ever read."""
    access.owned(request, hero_id)
    # Before the lock is taken: on SQLite, every writer would wait for the decoding.
    image = pictures.shrink(request.read(pictures.MOST_BYTES + 1))
    with access.changing(request, hero_id) as character:
        save_portrait(character, image)
    return character


def restored(stored: bytes) -> bytes:
    """What to save of a picture from a hero file. One that we exported is not encoded again."""
    shrunk = pictures.shrink(stored)
    return stored if pictures.is_shrunk(stored) else shrunk


def save_portrait(character: Character, image: bytes) -> None:
    """Store what `pictures.shrink` made."""
    Portrait.objects.update_or_create(character=character, defaults={"image": image})
    character.portrait_tag = hashlib.sha256(image).hexdigest()[:16]
    store.save_new_version(character, "portrait_tag")


def remove_portrait(character: Character) -> None:
    Portrait.objects.filter(character=character).delete()
    character.portrait_tag = ""
    store.save_new_version(character, "portrait_tag")
