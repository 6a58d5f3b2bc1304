"""Where shipped data lies, and its one table format."""

from collections.abc import Iterator
from pathlib import Path

ASSETS = Path(__file__).resolve().parent.parent / "assets"


def read_table(path: str | Path) -> Iterator[list[str]]:
    """Rows of a TSV file under assets/. Lines that start with # are comments."""
    for line in (ASSETS / path).read_text(encoding="utf-8").splitlines():
        if line and line[0] != "#":
            yield line.split("\t")
