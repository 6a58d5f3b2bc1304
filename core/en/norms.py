"""Where measured ages come from: the user's own table, or the opt-in extra."""

import csv
import io
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from .. import settings
from ..files.content import write_whole
from ..files.tables import header_key, read_table
from ..text import InputError
from .levels import OLDEST, Ages

_WORD_COLUMNS = ("word", "lemma", "語")
_AGE_COLUMNS = ("Rating.Mean", "AoA_Kup_lem", "AoA_Kup", "AoA", "age", "年齢")


def load_ages() -> Ages:
    path = settings.ages_file()
    if not path.exists():
        # Only its file is read: importing the package would import spaCy.
        spec = find_spec("lftk")
        if spec is None or spec.origin is None:
            return Ages()
        path = Path(spec.origin).parent / "resources" / "AoA_ratings_kup.csv"
    return _loaded(path, path.stat().st_mtime_ns)


def read_norms(content: bytes, name: str) -> dict[str, float]:
    table = read_table(content, name, *_WORD_COLUMNS)
    norms = {}
    for part in table.parts:
        header = list(map(header_key, part.sheet.rows[part.header]))
        column = next((header.index(k) for k in map(header_key, _AGE_COLUMNS) if k in header), None)
        if column is None:
            raise InputError(
                "the table needs a column of ages, named {names}", names=", ".join(_AGE_COLUMNS)
            )
        for row in part.sheet.rows[part.header + 1 :]:
            age = "".join(row[column : column + 1]).strip().replace(",", ".")
            if age.replace(".", "", 1).isdecimal() and float(age) <= 2 * OLDEST:
                norms[row[part.position].strip().lower()] = float(age)
            elif age not in ("", "NA", "#N/A", "N/A"):
                raise InputError("{word}: {age} is not an age", word=row[part.position], age=age)
    if not norms:
        raise InputError("the table is empty")
    return norms


def save_norms(norms: dict[str, float]) -> None:
    csv.writer(output := io.StringIO()).writerows([("word", "age"), *norms.items()])
    settings.ages_file().parent.mkdir(parents=True, exist_ok=True)
    write_whole(settings.ages_file(), output.getvalue().encode())


@lru_cache(maxsize=2)
def _loaded(path: Path, _modified: int) -> Ages:
    return Ages(lambda: read_norms(path.read_bytes(), path.name))
