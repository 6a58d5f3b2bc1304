"""Why a text or a word is hard: the facts behind the Grade page."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..profile import Profile, WordCount
from ..text import InputError, Level, Span
from .analysis import analyse
from .characters import is_japanese_word, kanji_of
from .detect import select
from .kanji import kanji_facts
from .levels import LEVELS, level_of
from .normalise import normalise
from .sentences import split_sentences
from .vocabulary import word_facts
from .words import Word

_LONGEST_WORD = 30


class WordReport(NamedTuple):
    word: str
    level: Level
    band: int
    difficulty: float
    per_million: float | None
    list_level: str
    hardest_kanji: str


def profile(text: str, reader: Level, known: frozenset[str]) -> Profile:
    analyses = [analyse(span.of(text)) for span in split_sentences(text)]
    words = [word for analysis in analyses for word in analysis.words if word.base]
    times = Counter(word.base for word in words)
    counted = [
        _counted(word, times[base], word.is_among(known, reader), reader)
        for base, word in {w.base: w for w in words}.items()
    ]
    kanji = "".join(kanji_of(analysis.text) for analysis in analyses)
    return Profile(reader, LEVELS, counted, Counter(map(kanji_facts, kanji)))


def report_word(text: str) -> WordReport:
    text = text.strip()
    finding = select(text, Span(0, len(text))) if 0 < len(text) <= _LONGEST_WORD else None
    if finding is None or not is_japanese_word(finding.target.word.base):
        raise InputError("this is not one Japanese word")
    word: Word = finding.target.word
    facts = word_facts(*word.spellings)
    return WordReport(
        word.base,
        finding.level,
        finding.band,
        finding.difficulty,
        facts.per_million if facts else None,
        facts.list_level if facts else "",
        max(kanji_of(word.base), key=kanji_facts, default=""),
    )


def taught_words(entries: Iterable[str]) -> frozenset[str]:
    """A class's list in dictionary forms: textbooks write 食べます, 勉強（する） and 〜階."""
    words = set()
    for entry in entries:
        plain = re.sub(r"[(（\[［].*?[)）\]］]", " ", entry)
        for item in re.split(r"[\s、,，;；/／・]+", plain):
            item = normalise(item).text.strip("〜~-。")
            if is_japanese_word(item) and len(item) <= _LONGEST_WORD:
                found = [word for word in analyse(item).words if word.base]
                words.add(
                    found[0].base
                    if len(found) == 1 and found[0].first == 0 and found[0].chain
                    else item
                )
    return frozenset(words)


def _counted(word: Word, times: int, is_known: bool, reader: Level) -> WordCount:
    facts = word_facts(*word.spellings)
    is_listed = bool(facts and facts.list_level)
    level = level_of(word.difficulty)
    reading = word.reading if kanji_of(word.base) else ""
    return WordCount(
        word.base, reading, level, is_listed, is_known, level <= reader, times, word.explanation
    )
