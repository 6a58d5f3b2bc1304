"""What the engine needs from a language."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from typing import Protocol

from .glossary import Glossary
from .models.interface import LanguageModel
from .profile import Profile
from .text import Advice, Edit, Fact, Finding, Grade, Level, Odds, Option, Slot, Span


class Language(Hashable, Protocol):
    @property
    def code(self) -> str: ...

    @property
    def signature(self) -> str: ...

    @property
    def brackets(self) -> tuple[str, str]:
        """What an explanation is written between."""

    @property
    def most_rounds(self) -> int:
        """Of rewriting, for one sentence."""

    @property
    def last_resorts(self) -> frozenset[str]:
        """Sources that are slow and seldom right, and so are asked only when the others fall short."""

    def is_language_of(self, text: str) -> bool: ...

    def sentences(self, text: str) -> list[Span]: ...

    def words(self, text: str) -> list[Span]:
        """Those that a person might ask about."""

    def profile(self, text: str, reader: Level, known: frozenset[str]) -> Profile: ...

    def detect(
        self, text: str, reader: Level, known: frozenset[str], glossary: Glossary
    ) -> list[Finding]:
        """What is hard in one sentence."""

    def select(self, text: str, span: Span) -> Finding | None:
        """The finding for a chosen word of one sentence, hard or not."""

    def grade(self, text: str) -> Grade: ...

    def legend(self, reader: Level) -> list[str]:
        """The levels that a finding can have for this reader."""

    def odds(self, finding: Finding) -> Odds: ...

    def highest_age(self, sentence: str) -> float | None:
        """None for a language that has no ages."""

    def explained_terms(self, sentence: str) -> set[str]:
        """The words that the writer has explained in this sentence."""

    def word_of(self, finding: Finding) -> str:
        """The dictionary form of the finding's content word."""

    def core_of(self, finding: Finding) -> Span:
        """The hard word itself, without the article or particle that the finding takes in."""

    def are_opposites(self, one: str, other: str) -> bool: ...

    def words_beyond(self, reader: Level) -> frozenset[str]:
        """Every form of the words that the reader does not know, for a model to be denied."""

    def spellings(self, finding: Finding) -> Sequence[str]:
        """The forms under which a glossary may have that word."""

    def wording_of(self, finding: Finding, replacement: str) -> str:
        """What a writer put in the finding's place, as a glossary would hold it."""

    def content_words(self, text: str) -> list[str]:
        """The dictionary forms of the words that carry a wording's meaning."""

    def facts(self, text: str) -> Sequence[Fact]:
        """Those of one sentence."""

    def advise(self, text: str, sentences: Sequence[Span], rules: Set[str]) -> Iterable[Advice]: ...

    def explaining(self, text: str, finding: Finding) -> Edit | None:
        """The edit that keeps the word and adds its explanation."""

    def options(
        self,
        finding: Finding,
        reader: Level,
        sources: Sequence[str],
        model: LanguageModel | None,
        offered: Mapping[str, Sequence[str]],
    ) -> list[Option]:
        """Grammatical, easier candidates from these sources, in no order.

        `offered` holds the wordings of the sources that the language does not have itself.
        """

    def is_selected(self, finding: Finding) -> bool: ...

    def slot(self, finding: Finding) -> Slot: ...

    def plain(self, text: str) -> str:
        """Text as a language model should see it."""
