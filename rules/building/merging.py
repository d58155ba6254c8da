"""One text that was edited in two places."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from diff_match_patch import diff_match_patch

from rules.base import limits
from rules.refusals import Clash

_WORD_OR_MARK = re.compile(r"\w+|\W")


class _Edit(NamedTuple):
    """Puts `text` in place of the original's characters from `start` up to `end`."""

    start: int
    end: int
    text: str
    is_typed: bool


def edited_text(
    saved: str,
    was: str,
    typed: str,
    *,
    one_line: bool = False,
    longest: int | None = None,
    trimmed: bool = True,
) -> str:
    """`was` with both the saved edits and the typed ones. Raises `Clash` where they overlap.

    >>> edited_text("Mara Reed", "Mara Voss", "Odile Voss", one_line=True)
    'Odile Reed'
    """
    if saved in (was, typed):
        return typed
    pieces, done, overlap = [], 0, False
    for group in _touching(sorted([*_edits(was, saved, False), *_edits(was, typed, True)])):
        start, end = group[0].start, max(edit.end for edit in group)
        theirs, ours = (_with_edits(was, start, end, group, side) for side in (False, True))
        original = was[start:end]
        pieces.append(was[done:start])
        if original in (theirs, ours) or theirs == ours:
            pieces.append(theirs if ours == original else ours)
        else:
            pieces.append(_both(theirs, ours, " / " if one_line or original else "\n\n"))
            overlap = True
        done = end
    merged = "".join([*pieces, was[done:]])
    merged = merged.strip() if trimmed else merged
    longest = longest or (limits.NAME_LENGTH if one_line else limits.NOTE_LENGTH)
    if overlap or len(merged) > longest:
        raise Clash(saved, both=merged)
    return merged


def _edits(old: str, new: str, is_typed: bool) -> Iterator[_Edit]:
    """By whole words, since two edits inside one would merge into a word that neither wrote."""
    codes: dict[str, int] = {}
    old_code, new_code = (
        "".join(chr(codes.setdefault(word, len(codes))) for word in _WORD_OR_MARK.findall(text))
        for text in (old, new)
    )
    differ, words, at = diff_match_patch(), list(codes), 0
    differences = differ.diff_main(old_code, new_code, checklines=False)
    # Or a rewritten sentence would count as unchanged wherever a space happens to match.
    differ.diff_cleanupSemantic(differences)
    for kind, code in differences:
        text = "".join(words[ord(letter)] for letter in code)
        if kind == differ.DIFF_INSERT:
            yield _Edit(at, at, text, is_typed)
            continue
        if kind == differ.DIFF_DELETE:
            yield _Edit(at, at + len(text), "", is_typed)
        at += len(text)


def _touching(edits: list[_Edit]) -> list[list[_Edit]]:
    groups: list[list[_Edit]] = []
    reach = -1
    for edit in edits:
        if edit.start > reach:
            groups.append([])
        groups[-1].append(edit)
        reach = max(reach, edit.end)
    return groups


def _with_edits(was: str, start: int, end: int, edits: list[_Edit], is_typed: bool) -> str:
    pieces = []
    for edit in edits:
        if edit.is_typed == is_typed:
            pieces += [was[start : edit.start], edit.text]
            start = edit.end
    return "".join([*pieces, was[start:end]])


def _both(first: str, second: str, between: str) -> str:
    """Where one side only went on from the other, the longer holds both."""
    if first in second or second in first:
        return max(first, second, key=len)
    already_apart = first[-1].isspace() or second[0].isspace()
    return first + second if already_apart else first + between + second
