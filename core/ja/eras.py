"""Era names, and the Western years of the era years in a sentence."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..assets import read_table
from ..text import Span
from .numerals import value_of

_YEAR = r"(元|\d{1,2}|[〇一二三四五六七八九十廿卅]{1,3})"


class Era(NamedTuple):
    reading: str
    first_year: int
    length: int


class EraYear(NamedTuple):
    span: Span
    western: int


@cache
def eras() -> dict[str, Era]:
    rows = read_table("ja/eras.tsv")
    return {name: Era(reading, int(first), int(last)) for name, reading, first, last in rows}


def era_years(text: str) -> Iterator[EraYear]:
    """In normalised text. 同十五年 counts in the era before it. No false year is given."""
    era = None
    for match in _pattern().finditer(text):
        era = eras().get(match[1], era)
        year = 1 if match[2] == "元" else int(value_of(match[2]))
        if era and 0 < year <= era.length:
            yield EraYear(Span(*match.span()), era.first_year + year - 1)


@cache
def _pattern() -> re.Pattern[str]:
    names = "|".join(sorted(eras(), key=len, reverse=True))
    return re.compile(f"({names}|同){_YEAR}(?:年度?|(?=（\\d{{3,4}}）年))")
