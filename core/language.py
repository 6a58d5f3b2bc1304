"""What the engine needs from a language."""

from collections.abc import Hashable, Sequence
from typing import Protocol

from .models.interface import LanguageModel
from .text import Edit, Finding, Glossary, Grade, Level, Option, Slot, Span


class Language(Hashable, Protocol):
    code: str

    def is_language_of(self, text: str) -> bool: ...

    def sentences(self, text: str) -> list[Span]: ...

    def detect(self, text: str, reader: Level, known: frozenset[str]) -> list[Finding]:
        """What is hard in one sentence."""

    def select(self, text: str, span: Span) -> Finding | None:
        """The finding for a chosen word of one sentence, hard or not."""

    def grade(self, text: str) -> Grade: ...

    def explained_terms(self, sentence: str) -> set[str]:
        """The words that the writer has explained in this sentence."""

    def word_of(self, finding: Finding) -> str:
        """The dictionary form of the finding's content word."""

    def explaining(self, text: str, finding: Finding) -> Edit | None:
        """The edit that keeps the word and adds its explanation."""

    def options(
        self,
        finding: Finding,
        reader: Level,
        sources: Sequence[str],
        model: LanguageModel | None,
        glossary: Glossary = (),
    ) -> list[Option]:
        """Grammatical, easier candidates from these sources, in no order."""

    def is_selected(self, finding: Finding) -> bool: ...

    def slot(self, finding: Finding) -> Slot: ...

    def plain(self, text: str) -> str:
        """Text as a language model should see it."""
