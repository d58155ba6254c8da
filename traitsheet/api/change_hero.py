"""Every change to a hero. One route serves them all, and `openapi` documents each apart.

A route for each would make every worker build a second validator for every action.
"""

from ninja import Router

from rules.refusals import refusing_invalid
from traitsheet.api import answers
from traitsheet.api.core import HERO, TokenRequest, body_of
from traitsheet.api.keys import keyed
from traitsheet.characters.changes.base import Change
from traitsheet.lib.json_errors import error
from traitsheet.live.forms import own_faces
from traitsheet.sheet.own_changes import changed
from traitsheet.sheet.registry import CHANGES

router = Router()


@router.post(f"{HERO}/do/{{slug:verb}}", response=answers.Result, include_in_schema=False)
def change_hero(request: TokenRequest, hero_id: str, verb: str) -> object:
    if verb not in CHANGES:
        return error(404, f"There is no action called “{verb[:40]}”.")
    # Read before the lock is taken, so that a slow sender holds up nobody.
    values, faces = body_of(request), own_faces(request.GET)

    def read() -> Change:
        with refusing_invalid():
            return CHANGES[verb].model_validate(values)

    with keyed(request) as key, changed(request, hero_id, read, key=key, faces=faces) as done:
        return answers.result(request, *done)
