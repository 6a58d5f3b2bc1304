"""What is asked for, and what comes back."""

from collections.abc import Sequence
from typing import NamedTuple

from ..text import Span

MOST_SENTENCES = 5


class Wanted(NamedTuple):
    sentence: str
    span: Span
    # Empty to have them chosen.
    sense: str = ""
    keywords: Sequence[str] = ()


class Meaning(NamedTuple):
    name: str
    gloss: str


class Example(NamedTuple):
    text: str
    span: Span
    level: str
    source: str
    # The draft that it was found in, if any.
    draft: str | None = None


class Examples(NamedTuple):
    word: str
    keywords: Sequence[str]
    sense: Meaning
    # The likeliest in this sentence first.
    senses: Sequence[Meaning]
    sentences: Sequence[Example]
