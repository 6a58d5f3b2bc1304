"""How hard an English word is: its CEFR level, and the age at which it is learned."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from ..assets import read_table
from ..text import Level
from .forms import lemmas_of, syllables

LEVELS = tuple(
    Level((n + 1) / 6, name) for n, name in enumerate(("A1", "A2", "B1", "B2", "C1", "C2"))
)
BY_NAME = {level.name: level for level in LEVELS}
DEFAULT_AGE = 10
YOUNGEST, OLDEST = 3, 25
_BRITISH = (
    ("our", "or"),
    ("is(?=e|ation|ing)", "iz"),
    ("re$", "er"),
    ("ence", "ense"),
    ("ogue", "og"),
    ("mme$", "m"),
)
_RARE = (6.0, 1.5)


class Rating(NamedTuple):
    age: float
    level: Level
    # log10 of its uses in a billion words.
    zipf: float

    def is_within(self, reader: Level) -> bool:
        return self.age < reader.limit if is_age(reader) else self.level <= reader

    @property
    def difficulty(self) -> float:
        return round(min(max((self.age - YOUNGEST) / 15, 0), 1), 4)


def reader_of_age(age: float) -> Level:
    """Words learned before this age are easy."""
    return Level(age, f"age {age:g}")


def is_age(reader: Level) -> bool:
    return reader.limit > 1


@dataclass(frozen=True)
class Ages:
    """Measured ages of acquisition. Without them, and for the words they lack, ages are estimated."""

    # Called when they are first needed, which a Japanese text never does.
    read: Callable[[], dict[str, float]] = dict

    @cached_property
    def norms(self) -> dict[str, float]:
        return self.read()

    @cached_property
    def signature(self) -> str:
        digest = hashlib.sha256(repr(self.norms).encode()).hexdigest()[:8]
        return digest if self.norms else "estimated"

    def rate(self, lemma: str, word: str = "") -> Rating:
        return _rated(self, lemma, word or lemma)


def age_features(word: str) -> dict[str, float]:
    level, zipf = next(filter(None, map(_table().get, _spellings(word))), _RARE)
    return {"bias": 1, "level": level, "zipf": zipf, "syllables": min(syllables(word), 5)}


def listed_words() -> Iterable[str]:
    return _table().keys()


def is_published(word: str) -> bool:
    """Whether its level is a list's. An estimate is never a whole number."""
    return word in _table() and _table()[word][0] % 1 == 0


def is_listed(word: str) -> bool:
    return word in _table()


@lru_cache(maxsize=200_000)
def _rated(ages: Ages, lemma: str, word: str) -> Rating:
    forms = [*_spellings(lemma), word]
    if "-" in lemma and not any(form in ages.norms for form in forms):
        return max(_rated(ages, _any_lemma(part), part) for part in lemma.split("-") if part)
    features = age_features(lemma if any(map(is_listed, forms[:-1])) else _any_lemma(word))
    age = next(
        (ages.norms[form] for form in (*forms, _any_lemma(word)) if form in ages.norms), None
    )
    if age is None:
        age = round(sum(_weights()[name] * value for name, value in features.items()), 1)
    return Rating(age, LEVELS[min(max(round(features["level"]), 1), 6) - 1], features["zipf"])


def _any_lemma(word: str) -> str:
    """For an adjective such as located, whose verb is what the lists have."""
    return next((lemma for pos in ("v", "n", "adj") for lemma in lemmas_of(word, pos)), word)


def _spellings(word: str) -> Iterator[str]:
    yield word
    for british, american in _BRITISH:
        if (changed := re.sub(british, american, word)) != word:
            yield changed


@cache
def _table() -> dict[str, tuple[float, float]]:
    return {word: (float(level), float(zipf)) for word, level, zipf in read_table("en/words.tsv")}


@cache
def _weights() -> dict[str, float]:
    return {name: float(weight) for name, weight in read_table("en/ages.tsv")}
