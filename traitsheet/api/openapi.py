"""The OpenAPI document. It is built when it is first asked for."""

import inspect
import json
from functools import cache
from typing import Any

from pydantic.json_schema import models_json_schema

from rules.actions import Action
from rules.catalogue import CHAPTERS
from traitsheet.api.answers import Error, Result
from traitsheet.api.core import KEY
from traitsheet.api.routes import api
from traitsheet.characters.changes.base import Change, RecordRoll
from traitsheet.sheet.registry import CHANGES

ROOT = "/api/v1"
_Data = dict[str, Any]
_REFERENCE = "#/components/schemas/{model}"
_FIRST_CHAPTERS = ["Heroes", "Files", "Odds", "Parties", "Undo and redo"]
_PHASES = {"draft": " Only for a draft.", "play": " Only for a hero in play.", "any": ""}
_HERO_ID = {"in": "path", "name": "hero_id", "required": True, "schema": {"type": "string"}}
_FACES = {
    "in": "query",
    "name": "faces",
    "description": "Your own dice, such as `3,5`. Without it, the server rolls.",
    "schema": {"type": "string", "pattern": "^([0-9]{1,4}(,[0-9]{1,4})*)?$"},
}


def _json(model: type) -> _Data:
    return {"application/json": {"schema": {"$ref": _REFERENCE.format(model=model.__name__)}}}


def _operation(verb: str, model: type[Change]) -> _Data:
    description, parameters = inspect.getdoc(model) or "", [_HERO_ID, KEY]
    if issubclass(model, Action):
        chapter = next(name for name, actions in CHAPTERS.items() if model in actions)
        description += _PHASES[model.phase]
        parameters += [_FACES] if model.may_roll() else []
    else:
        chapter = model.chapter
        parameters += [_FACES] if issubclass(model, RecordRoll) else []
    needed = any(field.is_required() for field in model.model_fields.values())
    return {
        "operationId": verb,
        "description": description,
        "tags": [chapter],
        "parameters": parameters,
        "requestBody": {"required": needed, "content": _json(model)},
        "responses": {"200": {"description": "OK", "content": _json(Result)}},
        "security": [{"PersonalToken": []}],
    }


def _schemas() -> _Data:
    _, found = models_json_schema(
        [(model, "validation") for model in (*CHANGES.values(), Result, Error)],
        ref_template=_REFERENCE,
    )
    return dict(found["$defs"])


@cache
def document() -> _Data:
    whole: _Data = json.loads(json.dumps(api.get_openapi_schema(path_prefix=f"{ROOT}/")))
    whole["components"]["schemas"] |= _schemas()
    for verb, model in CHANGES.items():
        whole["paths"][f"{ROOT}/heroes/{{hero_id}}/do/{verb}"] = {"post": _operation(verb, model)}
    chapters = set()
    for methods in whole["paths"].values():
        for operation in methods.values():
            operation["summary"] = operation["operationId"].replace("_", " ").capitalize()
            operation["responses"]["default"] = {"description": "Error", "content": _json(Error)}
            chapters.update(operation["tags"])
    ordered = [*_FIRST_CHAPTERS, *sorted(chapters.difference(_FIRST_CHAPTERS))]
    return whole | {"tags": [{"name": name} for name in ordered]}
