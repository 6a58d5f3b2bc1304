"""Where shipped data lies, and its one table format."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from .text import PlainError

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def read_table(path: str | Path) -> Iterator[list[str]]:
    """Rows of a TSV file under assets/. Lines that start with # are comments."""
    for line in (ASSETS / path).read_text(encoding="utf-8").splitlines():
        if line and line[0] != "#":
            yield line.split("\t")


@cache
def strings(language: str) -> dict[str, str]:
    """The interface's words, in ja or en."""
    column = ("ja", "en").index(language) + 1
    return {row[0]: row[column] for row in read_table("strings.tsv")}


def explained(error: PlainError, language: str) -> str:
    template = _errors().get(error.template) if language == "ja" else None
    return template.format(**error.values) if template else str(error)


@cache
def _errors() -> dict[str, str]:
    return {row[0]: row[1] for row in read_table("errors.tsv")}
