"""Lists of edits, each in order and never overlapping: applying them, and joining them."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace

from .text import Edit, Reading, Span


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    parts, position = [], 0
    for edit in edits:
        parts += [text[position : edit.span.start], edit.replacement]
        position = edit.span.end
    return "".join(parts) + text[position:]


def placed(edits: Sequence[Edit]) -> list[Edit]:
    """The same edits, with the spans that their replacements have afterwards."""
    result, shift = [], 0
    for edit in edits:
        start = edit.span.start + shift
        result.append(replace(edit, span=Span(start, start + len(edit.replacement))))
        shift += len(edit.replacement) - len(edit.original)
    return result


def apart(edits: Iterable[Edit]) -> list[Edit]:
    """In order, without those that touch an earlier one."""
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: edit.span):
        if not kept or kept[-1].span.end < edit.span.start:
            kept.append(edit)
    return kept


def composed(original: str, first: Sequence[Edit], second: Sequence[Edit]) -> list[Edit]:
    """Edits of the original that do what `first` and then `second` do."""
    text = apply_edits(original, first)
    waiting = [(edit, True) for edit in placed(first)] + [(edit, False) for edit in second]
    groups: list[tuple[Span, list[tuple[Edit, bool]]]] = []
    for edit, is_first in sorted(waiting, key=lambda pair: pair[0].span):
        if groups and edit.span.start < groups[-1][0].end:
            span, members = groups.pop()
            groups.append(
                (Span(span.start, max(span.end, edit.span.end)), [*members, (edit, is_first)])
            )
        else:
            groups.append((edit.span, [(edit, is_first)]))
    result, shift = [], 0
    for span, members in groups:
        start = span.start - shift
        shift += sum(len(e.replacement) - len(e.original) for e, is_first in members if is_first)
        later = [
            replace(e, span=e.span.shifted(-span.start)) for e, is_first in members if not is_first
        ]
        source = Span(start, span.end - shift)
        result.append(
            Edit(
                source, source.of(original), apply_edits(span.of(text), later), members[0][0].source
            )
        )
    return result


def surviving(readings: Sequence[Reading], edits: Sequence[Edit]) -> list[Reading]:
    """The readings whose words the edits leave, where those words then stand."""
    starts, after = [edit.span.start for edit in edits], placed(edits)
    kept = []
    for span, kana in readings:
        index = bisect_right(starts, span.end - 1) - 1
        if index < 0:
            kept.append(Reading(span, kana))
        elif not edits[index].span.overlaps(span):
            kept.append(Reading(span.shifted(after[index].span.end - edits[index].span.end), kana))
        elif edits[index].replacement.startswith(edits[index].original):
            kept.append(Reading(span.shifted(after[index].span.start - starts[index]), kana))
    return kept
