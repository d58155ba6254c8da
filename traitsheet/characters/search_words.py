"""What the journal's search reads of an entry. It is stored, so that every database agrees.

A change to `lib.folding` needs a migration that fills it again.
"""

from typing import Any

from django.db import models

from rules.story.sessions import session_told
from traitsheet.lib.folding import folded


def search_words(entry: Any) -> str:
    rolls = map(dict, entry.rolls)
    of_rolls = (roll.get(key, "") for roll in rolls for key in ("label", "terms", "outcome"))
    # The migration that first filled this column reads rows that have no events.
    told = session_told(entry.events) if getattr(entry, "topic", "") == "session" else None
    of_session = (told.title, *told.recap.lines) if told else ()
    words = (entry.summary, entry.detail, entry.text, *of_rolls, *of_session)
    return folded(" ".join(filter(None, words)))


class SearchWordsField(models.TextField):
    """Fills itself on every save, as `auto_now` does. Name it in `update_fields` with the text."""

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        words = search_words(model_instance)
        setattr(model_instance, self.attname, words)
        return words
