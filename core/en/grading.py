"""Readability formulas, and a level that needs no neural model."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ..assets import read_table
from ..text import SENTENCES_KEPT, Grade, InputError, Level, SentenceGrade, Span
from .forms import syllables
from .levels import BY_NAME, LEVELS, Ages
from .sentences import split_sentences
from .tagger import Token, tokenize

# With fewer words than this, one word can move the level.
_FEWEST_WORDS = 40
_ARTICLE = 160
# The same on every computer, so never the measured ones.
_AGES = Ages()
_ANY = {"one's": ("DPS", "POS"), "oneself": ("PNX",)}


class Counts(NamedTuple):
    sentences: float
    words: float
    letters: float
    syllables: float
    long_words: float
    # OFYL's difficulties, in school years; ours come from CEFR levels.
    word_years: float
    idiom_years: float


def quick_grade(text: str) -> Grade:
    spans = worded_sentences(text)
    weights = _weights()
    values = [sum(weights[n] * x for n, x in features(span.of(text)).items()) for span in spans]
    return assembled(text, spans, values)


def worded_sentences(text: str) -> list[Span]:
    spans = split_sentences(text)
    if not spans:
        raise InputError("the text cannot be graded: it is empty")
    return [span for span in spans if any(map(str.isalpha, span.of(text)))] or spans


def assembled(
    text: str, spans: Sequence[Span], values: Sequence[float], corrections: Sequence[float] = ()
) -> Grade:
    """A text's grade from its sentences' values, on which 1 is A1. Long sentences weigh more.

    `corrections` were fitted on whole articles, so a text gets them as it nears that length.
    """
    counts = [_counts(span.of(text)) for span in spans]
    total = Counts(*map(sum, zip(*counts, strict=True)))
    difficulty = weighted(values, (own.words for own in counts))
    if corrections:
        share = min(max((total.words - _FEWEST_WORDS) / (_ARTICLE - _FEWEST_WORDS), 0), 1)
        difficulty += share * weighted(corrections, (own.words for own in counts))
    sentences = [
        SentenceGrade(s, _level(v), round(v, 3)) for s, v in zip(spans, values, strict=True)
    ]
    return Grade(
        _level(difficulty),
        round(difficulty, 3),
        total.words >= _FEWEST_WORDS,
        formulas(total),
        sentences,
    )


def length_of(sentence: str) -> float:
    return _counts(sentence).words


def weighted(values: Sequence[float], weights: Iterable[float]) -> float:
    weights = list(weights)
    return sum(value * weight for value, weight in zip(values, weights, strict=True)) / sum(weights)


def formulas(counts: Counts) -> dict[str, float]:
    length, per_word = counts.words / counts.sentences, counts.syllables / counts.words
    # Oka's equations 1 and 2.
    diff = (
        0.0863 * length
        + 0.2943 * per_word
        + 0.6332 * counts.word_years / counts.words
        + 0.0665 * counts.idiom_years / counts.sentences
        + 0.5366
    )
    scores = {
        "ofyl": 3.8593 / (1 + 766.9372 * math.exp(-2.5709 * diff)) + 0.9,
        "fkgl": 0.39 * length + 11.8 * per_word - 15.59,
        "flesch": 206.835 - 1.015 * length - 84.6 * per_word,
        "ari": 4.71 * counts.letters / counts.words + 0.5 * length - 21.43,
        "fog": 0.4 * (length + 100 * counts.long_words / counts.words),
    }
    return {name: round(score, 3) for name, score in scores.items()}


@lru_cache(maxsize=SENTENCES_KEPT)
def features(sentence: str) -> Mapping[str, float]:
    counts, tokens = _counts(sentence), tokenize(sentence)
    ratings = [_AGES.rate(t.lemma, t.word) for t in tokens if t.is_word and not t.is_name]
    levels = sorted((6 * rating.level.limit for rating in ratings), reverse=True) + [1.0] * 3
    return {
        "bias": 1,
        "length": math.log(min(counts.words, 60)),
        "syllables": min(counts.syllables / counts.words, 3),
        "letters": min(counts.letters / counts.words, 9),
        "hardest_word": levels[0],
        "hardest_three": sum(levels[:3]) / 3,
        "beyond_a2": math.log1p(sum(level > 2.5 for level in levels)),
        "rarity": sum(max(5.5 - rating.zipf, 0) for rating in ratings) / counts.words,
        "mean_level": sum(levels[:-3]) / counts.words,
        "share_beyond_a2": sum(level > 2.5 for level in levels) / counts.words,
        "share_beyond_b1": sum(level > 3.5 for level in levels) / counts.words,
        "participles": math.log1p(sum(token.tag in ("VVN", "VVG") for token in tokens)),
        "pronouns": sum(token.tag == "PNP" for token in tokens) / counts.words,
    }


def _level(value: float) -> Level:
    return LEVELS[min(max(round(value), 1), len(LEVELS)) - 1]


@lru_cache(maxsize=SENTENCES_KEPT)
def _counts(sentence: str) -> Counts:
    tokens = tokenize(sentence)
    # The 's of it's is no word of its own.
    words = [t for t in tokens if t.word[0].isalnum() and t.word != "n't"] or tokens[:1]
    sizes = [sum(map(syllables, token.word.split("-"))) for token in words]
    years = (
        1 if t.is_name or not t.is_word else _years(_AGES.rate(t.lemma, t.word).level)
        for t in words
    )
    long_words = sum(size > 2 and not t.is_name for size, t in zip(sizes, words, strict=True))
    letters = sum(map(str.isalnum, "".join(token.word for token in tokens)))
    return Counts(
        1, len(words) or 1, letters, sum(sizes), long_words, sum(years), _idiom_years(tokens)
    )


def _years(level: Level) -> float:
    """A1 is about the first year of junior high school; B2 and beyond are senior high's."""
    return min(LEVELS.index(level) + 1, 4)


def _idiom_years(tokens: Sequence[Token]) -> float:
    total = 0.0
    for index, token in enumerate(tokens):
        for words, years in (*_idioms().get(token.lemma, ()), *_idioms().get(token.word, ())):
            rest = tokens[index + 1 : index + 1 + len(words)]
            pairs = zip(words, rest, strict=False)
            if len(rest) == len(words) and all(
                w == t.word or t.tag in _ANY.get(w, ()) for w, t in pairs
            ):
                total += years
                break
    return total


@cache
def _idioms() -> dict[str, list[tuple[list[str], float]]]:
    found: dict[str, list[tuple[list[str], float]]] = {}
    for phrase, level in sorted(read_table("en/idioms.tsv"), key=lambda row: -len(row[0])):
        first, *rest = phrase.lower().split()
        found.setdefault(first, []).append((rest, _years(BY_NAME[level])))
    return found


@cache
def _weights() -> dict[str, float]:
    return {row[0]: float(row[1]) for row in read_table("en/grader.tsv")}
