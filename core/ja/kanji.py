"""When a kanji is taught: its school year in Japan, and its (unofficial) JLPT level."""

from functools import cache
from typing import NamedTuple

from ..assets import read_table
from ..text import Level
from .levels import BY_NAME, LEVELS

SECONDARY_SCHOOL = 7
NOT_TAUGHT = 8


class Kanji(NamedTuple):
    year: int
    level: Level


@cache
def kanji_facts(character: str) -> Kanji:
    return _table().get(character, Kanji(NOT_TAUGHT, LEVELS[-1]))


@cache
def _table() -> dict[str, Kanji]:
    rows = read_table("ja/kanji.tsv")
    return {kanji: Kanji(int(year), BY_NAME[level]) for year, level, all_ in rows for kanji in all_}
