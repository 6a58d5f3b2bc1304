"""Sentence boundaries, whatever the layout."""

import re
from collections.abc import Iterator

from ..text import Span

_LINE = re.compile(r"[^\r\n\u2028\u2029\x85\v\f]+")
_STOP = re.compile(
    r"""(?<![.!?…])[.!?…]+["'”’)\]]*(?=\s+["'“‘(\[]*[A-ZÀ-ÞĀĒĪŌŪ\d]|(?<=[a-z]{2}[.!?])[A-Z][a-z ])"""
)
# These never end a sentence; the others below may.
_TITLE = re.compile(
    r"(?:\b(?:Mr|Mrs|Ms|Dr|Prof|Mt|St|Ft|Gen|Gov|Sen|Rev|Capt|Lt|Col|Sgt|vs?|cf|ca?|fl|e\.g|i\.e|[A-Z])"
    r"|^\s*\d{1,2})\.$"
)
_BEFORE_NUMBER = re.compile(r"\b(?:No|Vol|Fig|pp?|b|d|r|approx|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.$")
_ABBREVIATION = re.compile(r"\b(?:etc|Inc|Ltd|Co|Jr|Sr|[ap]\.m|(?:[A-Z]\.)+[A-Z])\.$")
_OPENER = re.compile(r"\s+(?:The|It|He|She|They|We|I|This|In|But|A|There|Then)\b")
_ITEM = re.compile(r"\s*(?:[-*•・]|\d+[.)])\s")
_WRAPPED_WIDTH = 55
_UNFINISHED = re.compile(
    r"(?:[,;–-]|\b(?:the|an?|of|in|on|at|to|by|for|with|from|and|or|is|was))\s*$"
)


def split_sentences(text: str) -> list[Span]:
    spans = (span.trimmed(text) for block in _blocks(text) for span in _split(text, block))
    return [span for span in spans if span.start < span.end]


def _blocks(text: str) -> Iterator[Span]:
    """Runs of lines that a hard wrap has cut."""
    lines = list(_LINE.finditer(text))
    start = None
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        start = line.start() if start is None else start
        if following and text[line.end() : following.start()] in ("\n", "\r\n", "\r"):
            is_cut = following[0].lstrip()[:1].islower() or _UNFINISHED.search(line[0][-9:])
            is_title = not re.search(r"(?<!\S)[a-z]{5}", line[0])
            if (is_cut or (len(line[0]) >= _WRAPPED_WIDTH and not is_title)) and not _ITEM.match(
                following[0]
            ):
                continue
        yield Span(start, line.end())
        start = None


def _split(text: str, block: Span) -> Iterator[Span]:
    start = block.start
    for stop in _STOP.finditer(text, *block):
        before = text[max(start, stop.end() - 12) : stop.end()]
        is_sure = _OPENER.match(text, stop.end())
        if _ABBREVIATION.search(before) or re.search(r"\b[A-Z]\.$", before):
            if not is_sure:
                continue
        elif _TITLE.search(before) or (_BEFORE_NUMBER.search(before) and not is_sure):
            continue
        yield Span(start, stop.end())
        start = stop.end()
    yield Span(start, block.end)
