"""An engine for each language, and which of them a text needs."""

from dataclasses import dataclass

from .engine import Engine


@dataclass(frozen=True)
class Engines:
    # The first takes the texts that are in none of their languages.
    each: tuple[Engine, ...]

    @property
    def key(self) -> str:
        """Changes when a setting changes what is found."""
        settings = [(e.reader, e.known, e.glossary, e.rules, e.dismissed) for e in self.each]
        return str(hash(tuple(settings)))

    def for_text(self, text: str) -> Engine:
        return next((e for e in self.each if e.language.is_language_of(text)), self.each[0])
