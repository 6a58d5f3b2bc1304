"""Years that every reader can place, and dates written out."""

import re
from collections.abc import Iterator
from functools import cache

from ...assets import read_table
from ...text import Span
from ..analysis import Analysis
from ..eras import era_years
from ..numerals import NUMBER, value_of
from .note import Note, depths

_SLASHED = re.compile(
    r"(?<![\d/])(?:(\d{4})/|(?=\d\d?/\d\d?（[月火水木金土日]))(1[0-2]|0?[1-9])/(3[01]|[12]\d|0?[1-9])(?![\d/])"
)
_MOMENT = r"(?:\d{1,4}(?:世紀|[年月日時分]))+"
_RANGE = re.compile(rf"({_MOMENT})[~〜]((?:午[前後])?{_MOMENT})(まで)?")
_YEAR_IN_BRACKETS = re.compile(r"[前中後初末期頃の半葉]{0,4}（[^）]*[\d〇一二三四五六七八九]")


def era_year(sentence: Analysis) -> Iterator[Note]:
    text, inside = sentence.text, depths(sentence)
    numbers = {value_of(number[0]) for number in NUMBER.finditer(text)}
    for span, western in era_years(text):
        # A year that is given may differ by one, where the old calendar's year ran into January.
        is_given = numbers & {western, western + 1} or _YEAR_IN_BRACKETS.match(text, span.end)
        is_given = is_given or re.search(r"\d{3}年?（$", text[: span.start])
        is_decade = text.startswith(("代", "間"), span.end)
        if not is_given and not is_decade and not _is_quoted(text, inside, span.start):
            numbers.add(western)
            unit = "年度" if span.of(text).endswith("度") else "年"
            added = f"・{western}{unit}" if inside[span.start] else f"（{western}{unit}）"
            is_safe = not inside[span.start] or text.startswith("）", span.end)
            yield Note(span, span.of(text) + added if is_safe else None)


def period(sentence: Analysis) -> Iterator[Note]:
    text, inside = sentence.text, depths(sentence)
    has_year = re.search(r"\d{3}|世紀", text) or any(era_years(text))
    for match in _periods()[0].finditer(text):
        span, name = Span(*match.span()), match[1]
        is_settled = bool(has_year or inside[span.start] or _YEAR_IN_BRACKETS.match(text, span.end))
        # China had its 南北朝 and 戦国 too.
        if not re.search("中国|春秋|魏|朝鮮", text):
            yield Note(span, f"{match[0]}（{_periods()[1][name]}）", name, is_settled)


def slashed_date(sentence: Analysis) -> Iterator[Note]:
    for match in _SLASHED.finditer(sentence.text):
        if "http" not in sentence.text[: match.start()]:
            year = f"{match[1]}年" if match[1] else ""
            yield Note(Span(*match.span()), f"{year}{int(match[2])}月{int(match[3])}日")


def wave_dash(sentence: Analysis) -> Iterator[Note]:
    inside = depths(sentence)
    for match in _RANGE.finditer(sentence.text):
        if not inside[match.start()]:
            is_safe = match[3] or re.match("[のはで、。（]|$", sentence.text[match.end() :])
            yield Note(Span(*match.span()), f"{match[1]}から{match[2]}まで" if is_safe else None)


def _is_quoted(text: str, inside: list[int], position: int) -> bool:
    """An inscription's words are not ours to add to."""
    return bool(inside[position]) and text.rfind("（", 0, position) < max(
        text.rfind("「", 0, position), text.rfind("『", 0, position)
    )


@cache
def _periods() -> tuple[re.Pattern[str], dict[str, str]]:
    dates = {row[0]: row[1] for row in read_table("ja/periods.tsv")}
    return re.compile(f"({'|'.join(sorted(dates, key=len, reverse=True))})時代"), dates
