"""The OpenAPI document, as JSON and as a page to read."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from markupsafe import Markup, escape

from traitsheet.api.openapi import document
from traitsheet.lib.json_errors import ERRORS
from traitsheet.lib.links import link_to

_Data = dict[str, Any]
_TYPES = {"string": "text", "integer": "whole number", "boolean": "true or false"}
_BOUNDS = {
    "minimum": "from {:,}",
    "maximum": "up to {:,}",
    "maxLength": "up to {:,} characters",
    "maxItems": "up to {:,} of them",
}


class _Field(NamedTuple):
    name: str
    kind: Markup
    remarks: list[str]
    description: Markup


def _prose(text: str) -> Markup:
    """Descriptions mark names with backticks."""
    pieces = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(p) if at % 2 else p for at, p in pieces)


def _name(reference: _Data) -> str:
    return str(reference["$ref"].rpartition("/")[2])


def _kind(schema: _Data) -> Markup:
    if "$ref" in schema:
        return Markup('<a href="#shape-{0}">{0}</a>').format(_name(schema))
    if options := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        return Markup(" or ").join(map(_kind, options))
    if choices := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return _prose(" | ".join(f"`{json.dumps(choice)}`" for choice in choices))
    kind = schema.get("type", "anything")
    if isinstance(kind, list):
        first, *rest = kind
        return Markup(" or ").join([_kind(schema | {"type": first}), *(_TYPES[k] for k in rest)])
    words = escape(_TYPES.get(kind, kind))
    if kind == "array":
        words = "list of " + _kind(schema.get("items", {}))
    bounds = [text.format(int(schema[key])) for key, text in _BOUNDS.items() if key in schema]
    return words + (f" ({' '.join(bounds)})" if bounds else "")


def _field(name: str, schema: _Data, *remarks: str) -> _Field:
    default = schema.get("default")
    if default not in (None, "", []) and not isinstance(default, dict):
        remarks += (f"default {json.dumps(default)}",)
    description = _prose(schema.get("description", ""))
    return _Field(name, _kind(schema), [remark for remark in remarks if remark], description)


def _fields(shape: _Data, needed: str = "") -> list[_Field]:
    return [
        _field(name, schema, needed if name in shape.get("required", ()) else "")
        for name, schema in shape.get("properties", {}).items()
    ]


def _content(content: _Data) -> Markup:
    return Markup(" or ").join(
        _kind(media["schema"]) if "$ref" in media["schema"] else _prose(f"`{kind}`")
        for kind, media in content.items()
    )


def _operations(whole: _Data) -> Iterator[_Data]:
    for path, methods in whole["paths"].items():
        for method, operation in methods.items():
            fields = [
                _field(given["name"], given | given["schema"], f"in the {given['in']}")
                for given in operation["parameters"]
                if given["in"] != "path"
            ]
            body = operation.get("requestBody", {}).get("content", {})
            schema = body.get("application/json", {}).get("schema", {})
            reference = schema.get("allOf", [schema])[0]
            shape = _name(reference) if "$ref" in reference else ""
            if shape:
                fields[:0] = _fields(whole["components"]["schemas"][shape], "required")
            status, answer = next(iter(operation["responses"].items()))
            yield {
                "id": operation["operationId"],
                "chapter": operation["tags"][0],
                "method": method.upper(),
                "path": path,
                "description": _prose(operation["description"]),
                "fields": fields,
                "shape": shape,
                "file": "" if shape else _content(body),
                "status": status,
                "answer": _content(answer.get("content", {})),
            }


@cache
def _contents() -> _Data:
    whole = document()
    operations = list(_operations(whole))
    bodies = {operation["shape"] for operation in operations}
    return {
        "chapters": {
            tag["name"]: [one for one in operations if one["chapter"] == tag["name"]]
            for tag in whole["tags"]
        },
        "shapes": [
            (name, _prose(shape.get("description", "")), _fields(shape))
            for name, shape in sorted(whole["components"]["schemas"].items())
            if name not in bodies and not name.startswith("_")
        ],
        "errors": ERRORS,
    }


# Exempt, so that a POST here gets 405 and not the CSRF page's advice about cookies.
@csrf_exempt
@require_safe
def root(request: HttpRequest) -> HttpResponse:
    return redirect("api_docs")


@csrf_exempt
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(document())


@csrf_exempt
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api/reference.html", _contents() | {"site": link_to(request, "").url})
