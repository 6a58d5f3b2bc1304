"""What a rule returns."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from ...text import Span
from ..analysis import Analysis


class Note(NamedTuple):
    """`span` and `fix` are normalised text; there is a fix only where it is safe."""

    span: Span
    fix: str | None = None
    # Of the notes with the same topic, a text gets only the first.
    topic: str = ""
    # Such a note uses up its topic and is not shown: the writer has seen to it.
    is_settled: bool = False


Rule = Callable[[Analysis], Iterable[Note]]


@lru_cache(maxsize=1)
def depths(sentence: Analysis) -> list[int]:
    """How many brackets and quotes are open at each character. Most rules ask in turn."""
    result, depth = [], 0
    for character in sentence.text:
        depth = max(depth + (character in "（「『") - (character in "）」』"), 0)
        result.append(depth)
    return result
