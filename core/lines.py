"""Sentences across hard wraps. A language says which lines run on, and where its stops are."""

import re
from collections.abc import Callable, Iterable, Iterator

from .text import Span

_LINE = re.compile(r"[^\r\n\u2028\u2029\x85\v\f]+")
# Given the line before, a line and the next: whether a wrap has cut the last two apart.
IsWrapped = Callable[[str, str, str], bool]


def sentence_spans(
    text: str, is_wrapped: IsWrapped, split: Callable[[str, Span], Iterable[Span]]
) -> list[Span]:
    blocks = _blocks(text, is_wrapped)
    spans = (span.trimmed(text) for block in blocks for span in split(text, block))
    return [span for span in spans if span.start < span.end]


def _blocks(text: str, is_wrapped: IsWrapped) -> Iterator[Span]:
    """Runs of lines that belong together."""
    lines = list(_LINE.finditer(text))
    start = None
    for index, line in enumerate(lines):
        start = line.start() if start is None else start
        following = lines[index + 1] if index + 1 < len(lines) else None
        if (
            following
            and text[line.end() : following.start()] in ("\n", "\r\n", "\r")
            and is_wrapped(lines[index - 1][0] if index else "", line[0], following[0])
        ):
            continue
        yield Span(start, line.end())
        start = None
