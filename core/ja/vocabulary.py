"""The table of words that scripts/build_words.py predicts."""

from functools import cache, lru_cache
from typing import NamedTuple

from ..assets import ASSETS


class WordFacts(NamedTuple):
    # On the levels' scale, and held down to the word's JLPT list if it is on one.
    difficulty: float
    # The same scale, from the estimator alone.
    estimate: float
    per_million: float
    list_level: str
    # t, i or ti where JMdict says.
    transitivity: str


@lru_cache(maxsize=100_000)
def word_facts(*spellings: str) -> WordFacts | None:
    """The facts of the first spelling that the table has."""
    line = next(filter(None, map(_lines().get, spellings)), None)
    if line is None:
        return None
    difficulty, estimate, per_million, list_level, transitivity = (line + "\t" * 4).split("\t")[:5]
    estimate = estimate or difficulty
    return WordFacts(
        int(difficulty) / 100,
        int(estimate) / 100,
        float(per_million or 0),
        list_level,
        transitivity,
    )


@cache
def _lines() -> dict[str, str]:
    # Rows are split only when asked for: a command reads a hundred thousand and uses a few.
    text = (ASSETS / "ja" / "words.tsv").read_text(encoding="utf-8")
    return dict(line.split("\t", 1) for line in text.splitlines() if line[0] != "#")
