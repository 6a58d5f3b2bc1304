"""Examples in either language, with the models that each needs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from ..engine import Engine
from ..models.interface import ModelError
from ..models.loading import load_encoder, load_generator
from ..text import Span
from .english import english_examples
from .japanese import japanese_examples
from .records import Examples, Wanted
from .similarity import ENCODERS


def wanted_in(
    engine: Engine, text: str, span: Span | None, sense: str, keywords: Sequence[str]
) -> Wanted:
    """The marked word in its own sentence; with none marked, the hardest."""
    if span is None:
        found = engine.check(text) or [
            engine.select(text, word) for word in engine.language.words(text)[:50]
        ]
        hardest = max(found, key=lambda finding: finding.difficulty, default=None)
        span = engine.language.core_of(hardest) if hardest else Span(0, len(text))
    sentence = engine.select(text, span).sentence
    return Wanted(sentence.of(text), span.shifted(-sentence.start), sense, keywords)


def examples_for(
    wanted: Wanted, engine: Engine, model: str, own_texts: Mapping[str | None, Sequence[str]]
) -> Examples:
    if engine.language.code == "en":
        return english_examples(wanted, engine, load_generator(model), load_encoder(ENCODERS["en"]))
    encoder = None
    # Without it, the sentences are still found, and ordered by level.
    with suppress(ModelError):
        encoder = load_encoder(ENCODERS["ja"])
    return japanese_examples(wanted, engine, own_texts, encoder)
