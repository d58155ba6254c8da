"""Programs were written against release 1.0's spec, so today's must be a superset of it."""

import json
from pathlib import Path

import pytest

RELEASED = json.loads((Path(__file__).parent / "openapi-1.0.json").read_text(encoding="utf-8"))
WIDER_REQUESTS = {"AddItem", "LoseHp", "GainHp", "GainCoin", "SpendCoin", "Rest", "RefillPool"}
WORDING = {"description", "summary", "title", "examples"}


def losses(old, new, path=()):
    """The places where `new` no longer offers what `old` did, or asks for more."""
    if isinstance(old, dict) and isinstance(new, dict):
        holds_names = path[-1:] == ("properties",)
        for key, value in old.items():
            if key not in new:
                yield (*path, key)
            elif holds_names or key not in WORDING:
                yield from losses(value, new[key], (*path, key))
    elif isinstance(old, list) and isinstance(new, list):
        for item in old:
            if all(any(losses(item, other, path)) for other in new):
                yield (*path, item)
    elif old != new and not takes_more(old, new, path):
        yield path


def takes_more(old, new, path):
    """Only a request may: a program that reads an answer would be surprised."""
    if not WIDER_REQUESTS.intersection(path):
        return False
    if path[-1] == "type":
        return isinstance(new, list) and old in new
    return path[-1] == "maxLength" and new > old


def newly_required(old, new):
    """Fields and parameters that a request of release 1.0 would now lack."""
    schemas = new["components"]["schemas"]
    for address, methods in old["paths"].items():
        for method, was in methods.items():
            now = new["paths"][address][method]
            needed = {one["name"] for one in now["parameters"] if one.get("required")}
            yield from needed - {one["name"] for one in was["parameters"] if one.get("required")}
            for name in schemas_named_in(was.get("requestBody", {}), old):
                before = old["components"]["schemas"][name].get("required", ())
                yield from {*schemas[name].get("required", ())} - {*before}


def schemas_named_in(part, spec):
    for reference in json.dumps(part).split('"#/components/schemas/')[1:]:
        yield (name := reference.partition('"')[0])
        yield from schemas_named_in(spec["components"]["schemas"][name], spec)


@pytest.fixture
def spec(newcomer):
    return newcomer.get("/api/v1/openapi.json").json()


def test_every_operation_id_tag_field_and_limit_of_the_first_release_stands(spec):
    assert list(losses(RELEASED, spec)) == []


def test_no_request_of_the_first_release_needs_more_now(spec):
    assert list(newly_required(RELEASED, spec)) == []


def test_a_changed_tag_a_lost_field_and_a_new_demand_would_be_noticed(spec):
    spec["paths"]["/api/v1/heroes/{hero_id}/do/lose_hp"]["post"]["tags"] = ["Play"]
    del spec["components"]["schemas"]["Hero"]["properties"]["description"]
    spec["components"]["schemas"]["LoseHp"]["required"].append("why")
    assert {loss[-1] for loss in losses(RELEASED, spec)} == {"Health", "description"}
    assert set(newly_required(RELEASED, spec)) == {"why"}
