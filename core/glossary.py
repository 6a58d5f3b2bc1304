"""An organisation's own wordings, explanations, readings and protected terms."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .ja.characters import hiragana, is_kana
from .ja.normalise import normalise
from .text import InputError

_LONGEST_WORD = 60
_LONGEST_NOTE = 200


class Term(NamedTuple):
    word: str
    # Dictionary forms, best first, between |.
    wording: str = ""
    explanation: str = ""
    reading: str = ""
    protected: bool = False

    @property
    def wordings(self) -> list[str]:
        return [] if self.protected else list(filter(None, map(str.strip, self.wording.split("|"))))

    def cleaned(self) -> "Term":
        """As it is stored, whatever way it was typed."""
        word, wording, explanation = (" ".join(text.split()) for text in self[:3])
        reading = hiragana(normalise(self.reading).text)
        if not word or len(word) > _LONGEST_WORD:
            raise InputError("a word needs 1 to {limit} characters", limit=_LONGEST_WORD)
        if max(len(wording), len(explanation), len(reading)) > _LONGEST_NOTE:
            raise InputError(
                "{word}: a cell holds {limit} characters", word=word, limit=_LONGEST_NOTE
            )
        if reading and not is_kana(reading):
            raise InputError("the reading of {word} must be in kana", word=word)
        # These brackets would end the note that the explanation is written into.
        explanation = explanation.strip("＜＝=＞<> ").translate(str.maketrans("＜＞<>", "〈〉〈〉"))
        return Term(word, wording.replace("｜", "|"), explanation, reading, self.protected)


@dataclass(frozen=True)
class Glossary:
    terms: frozenset[Term] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.terms)

    def find(self, spellings: Iterable[str]) -> Term | None:
        """What is said about a word, other than how it is read."""
        return next(filter(None, (self._by_word.get(word.lower()) for word in spellings)), None)

    @cached_property
    def readings(self) -> dict[str, str]:
        return {normalise(term.word).text: term.reading for term in self.terms if term.reading}

    @cached_property
    def openings(self) -> frozenset[str]:
        return frozenset(word[:n] for word in self._by_word for n in range(len(word) + 1))

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr(sorted(self.terms)).encode()).hexdigest()[:8]

    @cached_property
    def _by_word(self) -> dict[str, Term]:
        return {
            normalise(term.word).text.lower(): term
            for term in sorted(self.terms)
            if term.wording or term.explanation or term.protected
        }
