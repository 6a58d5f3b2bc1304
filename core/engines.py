"""An engine for each language, built from what the user has set; and which of them a text needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from .en import grading_model, grammar, levels
from .en.language import English
from .en.norms import load_ages
from .engine import Engine
from .models.interface import Encoder
from .models.loading import load_generator
from .models.server import ChatServer
from .rewriters import ModelRewriter, Rewriter, Variant, WordRewriter
from .text import Grade, InputError, Level


class Rewriting(NamedTuple):
    """Who rewrites English. Japanese is always rewritten word by word."""

    kind: Literal["words", "local", "server"] = "words"
    local_model: str = ""
    server: ChatServer | None = None
    variant: Variant = "one"

    def rewriter(self, engine: Engine) -> Rewriter:
        """May load a model."""
        if self.kind == "words" or engine.language.code != "en":
            return WordRewriter()
        if self.kind == "local":
            return ModelRewriter(load_generator(self.local_model), self.variant)
        if self.server is None:
            raise InputError("no chat server is set up")
        return ModelRewriter(self.server, self.variant)


@dataclass(frozen=True)
class Engines:
    # The first takes the texts that are in none of their languages.
    each: tuple[Engine, ...]
    rewriting: Rewriting = field(default_factory=Rewriting)
    # The school year of each construction that a teacher has moved.
    grammar_years: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, japanese: Engine, english_reader: Level | None = None) -> "Engines":
        """Both languages share the glossary, the known words and the method."""
        reader = english_reader or levels.reader_of_age(levels.DEFAULT_AGE)
        return cls(
            (japanese, replace(japanese, reader=reader, language=English(load_ages()), chat=None))
        )

    @property
    def key(self) -> str:
        """Changes when a setting changes what is found."""
        settings = [
            (e.language, e.reader, e.known, e.glossary, e.rules, e.dismissed, e.chat)
            for e in self.each
        ]
        return str(hash((*settings, self.rewriting)))

    def for_text(self, text: str) -> Engine:
        return next((e for e in self.each if e.language.is_language_of(text)), self.each[0])

    def only(self, code: str) -> "Engines":
        return replace(self, each=tuple(e for e in self.each if e.language.code == code))

    def full_grade(self, text: str, encoder: Encoder | None) -> Grade:
        """For English, more exact than an engine's own, and with its grammar and school years."""
        engine = self.for_text(text)
        engine.refuse_long(text)
        if engine.language.code != "en":
            return engine.grade(text)
        return grading_model.grade(text, encoder, grammar.years_with(self.grammar_years))
