"""Why a text is hard: its words, counted, for the Grade page."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from .ja.kanji import Kanji
from .text import Level


class WordCount(NamedTuple):
    word: str
    # How it is read, in Japanese; the age at which it is learned, in English.
    note: str
    level: Level
    # Whether a published list has it; otherwise its level is our estimate alone.
    is_listed: bool
    is_known: bool
    is_within: bool
    times: int
    meaning: str


@dataclass(frozen=True)
class Profile:
    reader: Level
    levels: tuple[Level, ...]
    words: list[WordCount]
    kanji: Counter[Kanji] = field(default_factory=Counter)

    def hard_words(self) -> list[WordCount]:
        return [word for word in self.words if not word.is_within and not word.is_known]

    def coverage(self) -> float:
        """The share of the running words that are at the reader's level or known to the class."""
        total = sum(word.times for word in self.words)
        return 1 - sum(word.times for word in self.hard_words()) / (total or 1)

    def known_share(self) -> float:
        total = sum(word.times for word in self.words)
        return sum(word.times for word in self.words if word.is_known) / (total or 1)
