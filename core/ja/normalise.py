"""A copy of a sentence fit for analysis, with a map back to the writer's characters."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cache, lru_cache

from ..assets import read_table
from ..text import Span
from .characters import HIRAGANA, JAPANESE, KANJI, is_japanese_word

_SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
_RUBY = f"[(（《][{HIRAGANA}ー・／ 　]{{1,50}}[)）》]"
_EXPLANATION = "[＜<][＝=][^＜＞<>\n]{1,200}[＞>]"
RUBY = re.compile(_RUBY)
EXPLAINED = re.compile(f"(?:{_RUBY})?{_EXPLANATION}")

# Readings, explanations and layout are the writer's notes on the text, not the text.
_PIECES = re.compile(
    f"(?P<note>(?<=[{KANJI}{_SELECTORS}]){_RUBY}|{_EXPLANATION}|[\u200b-\u200d\u2060\ufeff\xad]+)"
    r"|(?P<space>\s+)"
    f"|(?P<plain>[{HIRAGANA}ァ-ヺー一-鿿、。]+(?![\u3099\u309a{_SELECTORS}]))"
    f"|.[\u0300-\u036f\u3099\u309a\uff9e\uff9f{_SELECTORS}]{{0,4}}",
    re.DOTALL,
)
_IS_JAPANESE = re.compile(f"[{JAPANESE}、。]").match
_UNUSUAL = re.compile(f"[^{HIRAGANA}ァ-ヺー一-鿿々、。「」『』!-~！-～・]|{_RUBY}|{_EXPLANATION}")
_SELECTOR = re.compile(f"[{_SELECTORS}]")
# UniDic knows these marks only in full width.
_MARKS = str.maketrans({",": "、", "(": "（", ")": "）", "!": "！", "?": "？"})


@dataclass(frozen=True, slots=True)
class Normalised:
    text: str
    starts: list[int]
    ends: list[int]

    def original(self, start: int, end: int) -> Span:
        return Span(self.starts[start], self.ends[end - 1])

    def within(self, span: Span) -> Span:
        """The normalised characters that come from `span` of the original."""
        return Span(bisect_right(self.ends, span.start), bisect_left(self.starts, span.end))


def written_readings(original: str) -> list[Span]:
    """Where the writer has put readings in brackets, outside explanations."""
    notes = (piece for piece in _PIECES.finditer(original) if piece.lastgroup == "note")
    return [Span(*note.span()) for note in notes if RUBY.match(note[0])]


def explanations(original: str) -> list[Span]:
    """What stands between each ＜＝ and its ＞."""
    return [Span(m.start() + 2, m.end() - 1) for m in re.finditer(_EXPLANATION, original)]


def without_layout(original: str) -> str:
    """The text without readings and spacing, its digits and marks as the writer typed them."""
    return normalise(original, letters_only=True).text if _UNUSUAL.search(original) else original


def normalise(original: str, letters_only: bool = False) -> Normalised:
    parts: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for piece in _PIECES.finditer(original):
        start, end = piece.span()
        if piece.lastgroup == "plain":
            parts.append(piece[0])
            starts.extend(range(start, end))
            ends.extend(range(start + 1, end + 1))
            continue
        if piece.lastgroup == "note":
            continue
        if piece.lastgroup == "space":
            beside = parts[-1][-1:] if parts else "、", _plain(original[end : end + 1] or "、")
            text = "" if any(map(_IS_JAPANESE, beside)) else " "
        else:
            text = _plain(piece[0])
            if letters_only and text != "〓" and not is_japanese_word(text):
                text = piece[0]
        if text:
            parts.append(text)
            starts.extend([start] * len(text))
            ends.extend([end] * len(text))
    return Normalised("".join(parts), starts, ends)


@lru_cache(maxsize=4096)
def _plain(cluster: str) -> str:
    # MeCab stops at NUL and cannot encode a lone surrogate.
    if unicodedata.category(cluster[0]) in ("Cc", "Cs"):
        return "〓"
    text = unicodedata.normalize("NFKC", _SELECTOR.sub("", cluster))
    return text.translate(_variants()).translate(_MARKS)


@cache
def _variants() -> dict[int, str]:
    return {ord(variant): usual for variant, usual in read_table("ja/character_variants.tsv")}
