"""A level for each sentence and text, from vocabulary, kanji, grammar and length."""

import math
from functools import cache, lru_cache
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from ..assets import read_table
from ..text import SENTENCES_KEPT, Grade, InputError, Level, SentenceGrade
from .counts import STOPS, Counts, counted, counts_in, kanji_by_year
from .levels import LEVELS
from .normalise import without_layout
from .sentences import split_sentences

FEATURES = (
    *("word_difficulty", "words_beyond_n4", "words_beyond_n2", "kanji_share", "kanji_difficulty"),
    *("hard_grammar", "plain_style", "length"),
)
# With fewer words than this, one word can move the level.
_FEWEST_WORDS = 25
# A text's school year is the one by which this share of its kanji has been taught.
_TAUGHT_SHARE = 0.9
_ENDINGS = (*STOPS, "?", "!", ".")


class _Result(NamedTuple):
    words: int
    level: Level
    # 1 is a typical N5 passage, 5 a typical N1 one.
    difficulty: float


def grade(text: str) -> Grade:
    spans = split_sentences(text)
    if not spans:
        raise InputError("the text cannot be graded: it is empty")
    cleaned = [_cleaned(text[start:end]) for start, end in spans]
    sums = [counted(sentence, index == 0) for index, sentence in enumerate(cleaned)]
    graded = [(span, own, _graded(own)) for span, own in zip(spans, sums, strict=True)]
    # A line of marks or figures is no sentence, unless it is all there is.
    worded = [(span, own, result) for span, own, result in graded if result.words] or graded
    words, level, difficulty = _graded(sum(own for _, own, _ in worded))
    total = sum(sums)
    return Grade(
        level=level,
        difficulty=difficulty,
        reliable=words >= _FEWEST_WORDS,
        scores={
            "jreadability": _jreadability(counts_in(total), cleaned[-1].endswith(STOPS)),
            "kanji_year": _kanji_year(total),
        },
        sentences=[SentenceGrade(span, own.level, own.difficulty) for span, _, own in worded],
    )


def text_features(text: str) -> dict[str, float]:
    """What scripts/fit_grader.py fits the weights on."""
    sentences = (_cleaned(span.of(text)) for span in split_sentences(text))
    total = sum(counted(sentence, index == 0) for index, sentence in enumerate(sentences))
    return dict(zip(FEATURES, _features(counts_in(total)), strict=True))


def _features(counts: Counts) -> tuple[float, ...]:
    words, tokens = counts.words or 1, counts.tokens
    return (
        counts.word_difficulty / 100 / words,
        counts.beyond_n4 / words,
        counts.beyond_n2 / words,
        counts.kanji / tokens,
        counts.kanji_difficulty / 100 / tokens,
        counts.hard_grammar / tokens,
        max(0.0, 1 - counts.polite / counts.sentences),
        math.log(tokens / counts.sentences),
    )


@lru_cache(maxsize=SENTENCES_KEPT)
def _graded(total: int) -> _Result:
    counts, (bias, weights) = counts_in(total), _weights()
    difficulty = sum(map(mul, weights, _features(counts)), bias)
    level = LEVELS[min(max(round(difficulty), 1), len(LEVELS)) - 1]
    return _Result(counts.words, level, round(difficulty, 3))


def _jreadability(counts: Counts, ends_in_stop: bool) -> float:
    """Lee and Hasebe's formula, counted as the jreadability package counts. Higher is easier."""
    length = counts.tokens / (counts.stops + (not ends_in_stop) or 1)
    shares = 12.6 * counts.kango + 4.2 * counts.wago + 14.5 * counts.verbs + 4.4 * counts.particles
    return 11.724 - 0.056 * length - shares / counts.tokens


def _kanji_year(total: int) -> int:
    taught = list(accumulate(kanji_by_year(total)))
    return next(year for year, n in enumerate(taught, 1) if n >= _TAUGHT_SHARE * taught[-1])


@lru_cache(maxsize=SENTENCES_KEPT)
def _cleaned(sentence: str) -> str:
    """A line that stops without a full stop is a sentence all the same."""
    text = without_layout(sentence)
    return text if text[-5:].rstrip("」』）)").endswith(_ENDINGS) else text + "。"


@cache
def _weights() -> tuple[float, list[float]]:
    weights = {name: float(weight) for name, weight in read_table("ja/grader.tsv")}
    return weights["bias"], [weights[name] for name in FEATURES]
