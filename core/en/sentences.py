"""Sentence boundaries, whatever the layout."""

import re
from collections.abc import Iterator

from ..lines import sentence_spans
from ..text import Span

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
    return sentence_spans(text, _is_wrapped, _split)


def _is_wrapped(_previous: str, line: str, following: str) -> bool:
    is_cut = following.lstrip()[:1].islower() or bool(_UNFINISHED.search(line[-9:]))
    is_title = not re.search(r"(?<!\S)[a-z]{5}", line)
    is_full = len(line) >= _WRAPPED_WIDTH and not is_title
    return (is_cut or is_full) and not _ITEM.match(following)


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
