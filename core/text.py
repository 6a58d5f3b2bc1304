"""Plain data that every part of Hiraku shares."""

import hashlib
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from .learning import Tally

Kind = Literal["predicate", "word", "term"]

LONGEST_TEXT = 500_000
# Small results for a sentence are kept for as many as the longest text is likely to have, so that
# an edit costs only the sentences that it changes.
SENTENCES_KEPT = 20_000


class PlainError(Exception):
    """Its message is for users. The template is the key of its Japanese form, in assets/errors.tsv."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template.format(**values) if values else template)
        self.template, self.values = template, values


class InputError(PlainError):
    """Something a user gave cannot be handled."""


class Span(NamedTuple):
    """Code points of a text, end exclusive."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def replaced(self, text: str, replacement: str) -> str:
        return text[: self.start] + replacement + text[self.end :]

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)

    def trimmed(self, text: str) -> "Span":
        """Without the white space at its ends."""
        inside = self.of(text)
        return Span(self.end - len(inside.lstrip()), self.start + len(inside.rstrip()))

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Level(NamedTuple):
    """A step of a learner scale. `limit` is the difficulty of its hardest words."""

    limit: float
    name: str


class Token(NamedTuple):
    """A word of a normalised sentence; `start` and `end` index that copy."""

    start: int
    end: int
    surface: str
    base: str
    lemma: str
    reading: str
    pos: str
    subpos: str
    usage: str
    inflection: str = "*"
    # 和 for native words, 漢 for Sino-Japanese ones.
    origin: str = ""
    # How the surface is read; `reading` is that of the dictionary form.
    kana: str = ""


class Reading(NamedTuple):
    span: Span
    kana: str


@dataclass(frozen=True, slots=True)
class Finding:
    span: Span
    text: str
    sentence: Span
    kind: Kind
    level: Level
    difficulty: float
    band: int
    reading: str = ""
    explanation: str = ""
    # The age of acquisition, in English.
    age: float | None = None
    # The language's own analysis, from which it builds candidates.
    target: Any = field(default=None, compare=False, repr=False)

    def shifted(self, by: int) -> "Finding":
        return replace(self, span=self.span.shifted(by), sentence=self.sentence.shifted(by))


@dataclass(frozen=True, slots=True)
class Candidate:
    """`text` replaces the finding and makes the sentence `result`."""

    text: str
    result: str
    level: Level
    source: str
    # The ranker's estimate, from 0 to 1, that a writer would accept it.
    score: float = 0.0
    entry: str = ""
    is_within: bool = True


@dataclass(slots=True)
class Option:
    """A validated candidate on its way through the ranker, which reads its `features`."""

    text: str
    wording: str
    level: Level
    source: str
    features: dict[str, float]
    # The wording as a glossary would hold it, with any change of particle.
    entry: str = ""
    # Whether the reader knows its words.
    is_within: bool = False
    age: float | None = None
    tally: Tally = field(default_factory=Tally)


class Odds(NamedTuple):
    """The chances of being accepted that a candidate needs."""

    to_be_shown: float
    # When there is none better.
    to_be_the_only_one: float
    # With nobody choosing.
    to_be_applied: float
    # How far the model's reading of the sentence may move a chance that is near that one.
    sway: float = 1.0


@dataclass(frozen=True, slots=True)
class Slot:
    """A finding's place in its sentence, normalised, as a language model sees it."""

    left: str
    original: str
    right: str
    word: str


class SentenceGrade(NamedTuple):
    span: Span
    level: Level
    difficulty: float
    # The school year in Japan, for English: 1 to 3 are junior high's, and 4 is senior high.
    year: int | None = None


class Grammar(NamedTuple):
    span: Span
    name: str
    year: int


@dataclass(frozen=True, slots=True)
class Grade:
    level: Level
    difficulty: float
    reliable: bool
    # Other scales, by name.
    scores: dict[str, float]
    sentences: list[SentenceGrade]
    grammar: list[Grammar] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Edit:
    span: Span
    original: str
    replacement: str
    source: str


class Advice(NamedTuple):
    rule: str
    span: Span
    sentence: Span
    fix: Edit | None

    def key(self, text: str) -> str:
        """The same wherever this sentence stands, and no copy of it."""
        identity = repr((self.rule, self.span.of(text), self.sentence.of(text)))
        return hashlib.blake2b(identity.encode(), digest_size=8).hexdigest()


class Fact(NamedTuple):
    """Something that a rewrite must not lose. Two facts are the same if `kind` and `value` are."""

    kind: Literal["number", "date", "name", "negation", "hedge"]
    value: str
    written: str
    # Carried by a word's meaning (禁止, few), so that it excuses a difference but causes none.
    is_implied: bool = False
