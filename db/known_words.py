"""The words that a class has been taught.

They are a text file beside the database, so that `hiraku check` reads them without opening that.
"""

import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from core import settings
from core.files.reading import decode


def load() -> frozenset[str]:
    path = _path()
    return (
        _read(path, path.stat().st_mtime_ns, path.stat().st_size) if path.exists() else frozenset()
    )


def save(words: Iterable[str]) -> None:
    path = _path()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_text("".join(f"{word}\n" for word in sorted(words)), encoding="utf-8")
    os.replace(partial, path)


def _path() -> Path:
    return settings.home() / "known_words.txt"


@lru_cache(maxsize=2)
def _read(path: Path, _modified: int, _size: int) -> frozenset[str]:
    return frozenset(decode(path.read_bytes()).split())
