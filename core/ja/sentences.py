"""Sentence boundaries, whatever the layout."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..lines import sentence_spans
from ..text import SENTENCES_KEPT, Span
from .characters import JAPANESE
from .normalise import normalise
from .tagger import tokenize

_OPENERS = {"「": "」", "『": "』", "（": "）", "(": ")", "＜": "＞", "｢": "｣"}
_CLOSERS = "".join(_OPENERS.values())
_MARKS = re.compile(
    f"[{re.escape(''.join(_OPENERS) + _CLOSERS)}]|[。｡！？][。｡！？!?]*|(?<=[{JAPANESE}])[!?]+"
    f"|(?<=[{JAPANESE}])[．.](?![.\\w])"
    f"|(?<=[{JAPANESE}])．"
)
_NEW_BLOCK = re.compile(r"[　\t・●○■□◆◇▼※*#>【\-①-⑳]|\s{2}|[(（]?\d+[.)）．]")
# A line this long that stops without a full stop was wrapped; so was one as wide as its neighbour.
_WRAPPED_WIDTH = 35
_EVEN_WIDTH = 16


def split_sentences(text: str) -> list[Span]:
    return sentence_spans(text, _is_wrapped, _split)


def _is_wrapped(previous: str, line: str, following: str) -> bool:
    width = len(line)
    even = any(abs(len(other) - width) <= 1 for other in (previous, following))
    full = width >= _WRAPPED_WIDTH or (even and width >= _EVEN_WIDTH)
    return _continues(line[-40:], following[:20], full)


@lru_cache(maxsize=SENTENCES_KEPT)
def _continues(line: str, following: str, full: bool) -> bool:
    before, after = normalise(line).text, normalise(following).text
    if not before or not after or before[-1] in "。！？" or _NEW_BLOCK.match(following):
        return False
    tokens = tokenize(before + after)
    first = next((token for token in tokens if token.end > len(before)), None)
    last = next((token for token in reversed(tokens) if token.end <= len(before)), None)
    if first is None or last is None or first.start < len(before):
        return first is not None and bool(first.reading)
    if first.pos in ("助詞", "助動詞") or first.surface in "、。」』）":
        # でも, だが and ところで open sentences, though their first token is a particle.
        return not after.startswith(("でも", "では、", "だが", "だから", "ですから", "が、"))
    if last.pos == "助詞":
        return last.subpos != "終助詞"
    if before.endswith(("ます", "です", "ました", "でした", "ません", "ください")):
        return False
    return full or last.surface == "、" or last.pos in ("連体詞", "接頭辞") or first.lemma == "為る"


def _split(text: str, block: Span) -> Iterator[Span]:
    # A stop inside brackets counts only if they never close.
    stops: list[int] = []
    open_brackets: list[tuple[str, int]] = []
    for mark in _MARKS.finditer(text, *block):
        character = mark[0]
        if character in _OPENERS:
            open_brackets.append((_OPENERS[character], len(stops)))
        elif character not in _CLOSERS:
            stops.append(mark.end())
        elif open_brackets and open_brackets[-1][0] == character:
            del stops[open_brackets.pop()[1] :]
    edges = [block.start, *stops, block.end]
    return map(Span, edges, edges[1:])
