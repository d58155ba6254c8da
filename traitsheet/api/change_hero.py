"""Every change to a hero. One route serves them all, and `openapi` documents each apart.

A route for each would make every worker build a second validator for every action.
"""

from ninja import Router

from rules.actions import Action
from rules.catalogue import ACTIONS
from rules.refusals import refusing_invalid
from traitsheet.api import answers
from traitsheet.api.core import HERO, Call, body_of, key_of, refuse_reused_key
from traitsheet.api.errors import error
from traitsheet.api.other_changes import OTHER_CHANGES, OtherChange
from traitsheet.characters import access, store
from traitsheet.live.forms import own_faces

CHANGES: dict[str, type[Action | OtherChange]] = {**ACTIONS, **OTHER_CHANGES}
# Where the history's name for a change is not the API's.
_RECORDED_AS = {"write_entry": "write"}

router = Router()


@router.post(f"{HERO}/do/{{slug:verb}}", response=answers.Result, include_in_schema=False)
def change_hero(request: Call, hero_id: str, verb: str) -> object:
    if verb not in CHANGES:
        return error(404, f"There is no action called “{verb[:40]}”.")
    # Read before the lock is taken, so that a slow sender holds up nobody.
    values, key = body_of(request), key_of(request)
    with access.changing_by(request.auth, hero_id) as character:
        with refusing_invalid():
            change = CHANGES[verb].model_validate(values)
        if isinstance(change, Action):
            entry = store.act(character, change, key=key, faces=own_faces(request.GET))
        else:
            entry = change.carry_out(character, key)
        refuse_reused_key(entry, _RECORDED_AS.get(verb, verb))
        return answers.result(request, character, entry)
