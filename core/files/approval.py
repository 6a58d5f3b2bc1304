"""The before-and-after sheet: each changed sentence, its changes, and where they came from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..comparison import Loss, against_source, changed, differences, losses
from ..engine import JAPANESE
from ..language import Language
from ..text import Edit
from .printing import table_page
from .writing import grid_to_csv, grid_to_xlsx

SHEETS = (".xlsx", ".html", ".csv")
_COLUMNS = ("place", "before", "after", "changes", "warnings")


class Revision(NamedTuple):
    label: str
    original: str
    text: str
    # Those whose source is known, with their spans in `text`.
    edits: Sequence[Edit]
    language: Language


def approval_sheet(revisions: Iterable[Revision], suffix: str, words: Mapping[str, str]) -> bytes:
    header = [words[f"column_{name}"] for name in _COLUMNS]
    rows = [row for revision in revisions for row in _rows(revision, words)]
    if suffix == ".html":
        return table_page(words["approval"], header, rows, words["approval_note"], "changes")
    return (grid_to_xlsx if suffix == ".xlsx" else grid_to_csv)([header, *rows])


def warning(loss: Loss, words: Mapping[str, str]) -> str:
    key = "added_negation" if loss.is_added else f"lost_{loss.fact.kind}"
    return words[key].format(text=loss.fact.written)


def source_warnings(
    language: Language, source: str, text: str, words: Mapping[str, str]
) -> list[str]:
    """Of the numbers in a translation and in its Japanese."""
    differing = (
        against_source(JAPANESE, source, language, text) if source.strip() and text.strip() else []
    )
    return [
        words["only_in_translation" if added else "only_in_source"].format(text=f.written)
        for f, added in differing
    ]


def _rows(revision: Revision, words: Mapping[str, str]) -> Iterator[list[str]]:
    label, original, text, edits, language = revision
    lost = losses(language, original, text)
    for number, (before, after) in enumerate(changed(language, original, text), 1):
        known = [
            replace(edit, span=edit.span.shifted(-after.start))
            for edit in edits
            if after.start <= edit.span.start and edit.span.end <= after.end
        ]
        changes = (
            f"{edit.original or '∅'} → {edit.replacement or '∅'}"
            f"［{words.get(f'source_{edit.source}', words['source_advice'])}］"
            for edit in differences(before.of(original), after.of(text), known)
        )
        warnings = (warning(loss, words) for loss in lost if loss.span == after)
        place = label or str(number)
        yield [place, before.of(original), after.of(text), "\n".join(changes), "\n".join(warnings)]
