"""The editor's marks, which say where each change stands, in the browser's own units."""

from collections.abc import Iterator, Sequence
from typing import Any

from core.text import Edit, Span


def utf16(text: str, spans: Sequence[Span]) -> Iterator[Span]:
    """Spans as the browser counts them: a character beyond U+FFFF takes two units."""
    position = units = 0
    for span in spans:
        edges = []
        for edge in span:
            low, high = sorted((position, edge))
            step = len(text[low:high].encode("utf-16-le", "surrogatepass")) // 2
            units += step if edge > position else -step
            position = edge
            edges.append(units)
        yield Span(*edges)


def to_marks(text: str, edits: Sequence[Edit]) -> list[dict[str, Any]]:
    """`edits` have their spans in `text`, as those of `to_edits` do."""
    return [
        span._asdict()
        | {
            "original": e.original,
            "replacement": e.replacement,
            "source": e.source,
            "group": str(n),
        }
        for n, (span, e) in enumerate(zip(utf16(text, [e.span for e in edits]), edits, strict=True))
    ]


def to_edits(text: str, marks: Sequence[Any]) -> list[Edit]:
    units = text.encode("utf-16-le", "surrogatepass")
    edits = []
    for mark in marks:
        start = len(units[: 2 * mark["start"]].decode("utf-16-le", "surrogatepass"))
        if mark["original"] != mark["replacement"]:
            span = Span(start, start + len(mark["replacement"]))
            edits.append(
                Edit(span, mark["original"], mark["replacement"], mark.get("source", "typed"))
            )
    return edits
