"""A hero's portrait, which is outside the history. Changes take a locked character."""

import hashlib

from traitsheet.characters import pictures, store
from traitsheet.characters.models import Character, Portrait


def portrait_bytes(character: Character) -> bytes | None:
    """The stored JPEG, if there is one."""
    portrait = character.portrait_tag and Portrait.objects.filter(character=character).first()
    return bytes(portrait.image) if portrait else None


def restore_portrait(character: Character, stored: bytes) -> None:
    """Shrink it, but a picture that is in the stored form stays the same to the byte."""
    shrunk = pictures.shrink(stored)
    keep_shrunk(character, stored if pictures.is_shrunk(stored) else shrunk)


def keep_shrunk(character: Character, image: bytes) -> None:
    """Store what `pictures.shrink` made."""
    Portrait.objects.update_or_create(character=character, defaults={"image": image})
    character.portrait_tag = hashlib.sha256(image).hexdigest()[:16]
    store.save_new_version(character, "portrait_tag")


def remove_portrait(character: Character) -> None:
    Portrait.objects.filter(character=character).delete()
    character.portrait_tag = ""
    store.save_new_version(character, "portrait_tag")
