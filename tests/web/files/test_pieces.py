"""Reading JSON in pieces gives what reading it whole gives, wherever the chunks end."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.refusals import Refusal
from traitsheet.files import pieces
from traitsheet.files.pieces import Allowance, Cutter

TEXT = st.text('a"\\[]{},: \n影😀')
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXT,
    lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner),
    max_leaves=8,
)


@pytest.fixture(autouse=True, scope="module", params=[8, 1000])
def _parsed_whole(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pieces, "_PARSED_WHOLE", request.param)
        yield


def in_pieces(content, step):
    rest = (content[start : start + step] for start in range(4, len(content), step))
    cutter, found = Cutter([content[:4], *rest]), {}
    for name in cutter.fields(Allowance()):
        if cutter.next_mark() == b"[":
            found[name] = [cutter.value(Allowance()) for _ in cutter.items()]
        else:
            found[name] = cutter.value(Allowance())
    cutter.end()
    return found


@given(st.dictionaries(TEXT, VALUES), st.integers(1, 9), st.sampled_from([None, 1]), st.data())
def test_any_object_is_read_as_json_reads_it(value, step, indent, data):
    text = json.dumps(value, indent=indent, ensure_ascii=data.draw(st.booleans()))
    encoding = data.draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
    assert in_pieces(text.encode(encoding), step) == value


@pytest.mark.parametrize(
    "text",
    [
        '{"影": 1,\n "a": [1, {"é": 2,, "b": 1}], "c": 1}',
        '{"a": [1 2]}',
        '{"a": [1,\n  nope]}',
        '{"a": [1, , 2]}',
        '{"a" 1}',
        '{"a": {"b": "open, "c": 1}, "d": 2}',
        '{"a": {"b": [1}, "d": 2}',
        '{"a": 1}\n{"a": 2}',
    ],
)
def test_a_slip_is_placed_where_json_places_it(text):
    with pytest.raises(json.JSONDecodeError) as whole:
        json.loads(text)
    place = f"not valid JSON at line {whole.value.lineno}, column {whole.value.colno}:"
    with pytest.raises(Refusal, match=place):
        in_pieces(text.encode(), 3)
