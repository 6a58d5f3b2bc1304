"""Experts' substitutions in MATCHA and SNOW, as findings that candidates can be scored against."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from core.engine import Engine
from core.evaluation.measures import matches_expert
from core.ja.levels import DEFAULT_READER
from core.text import Finding, Span

from .common import is_held_out, read_jsonl


class Substitution(NamedTuple):
    text: str
    finding: Finding
    lemmas: list[str]

    def is_matched_by(self, candidate: str) -> bool:
        start = self.finding.span.start
        result = self.finding.span.replaced(self.text, candidate)
        return matches_expert(result, Span(start, start + len(candidate)), self.lemmas)


def substitutions(data: Path, name: str, held_out: bool | None = None) -> Iterator[Substitution]:
    """All rows, or those on one side of the split, which keeps a sentence's rows together."""
    for row in read_jsonl(data / "ja" / f"{name}_substitutions.jsonl"):
        if held_out is None or is_held_out(row["id"].partition("-")[0]) == held_out:
            finding = Engine(DEFAULT_READER).select(row["text"], Span(row["start"], row["end"]))
            yield Substitution(row["text"], finding, row["lemmas"])
