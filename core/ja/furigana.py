"""Readings and spaces between phrases, for a whole text as its writer typed it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ..text import Reading, Span, Token
from .analysis import Analysis, analyse
from .characters import KANJI, kanji_of
from .kanji import kanji_facts
from .levels import BY_NAME, READER_LEVELS, token_difficulty
from .normalise import explanations, written_readings
from .nouns import is_nominal
from .readings import Piece, read, read_alone
from .ruby import on_kanji
from .sentences import split_sentences
from .tagger import is_content

# Every kanji; those beyond a level or a school year; only the writer's own readings; none.
SCOPES = ("all", *(level.name for level in READER_LEVELS), *"123456", "own", "none")
_KANJI_RUN = re.compile(f"[{KANJI}ヶケ\\d]{{1,16}}$")
_BRACKETS = "()（）《》"


class Ruby(NamedTuple):
    """A stretch of text and its reading, if it has one; `word` is what a correction is made to."""

    text: str
    kana: str = ""
    word: tuple[str, str] = ("", "")


class Marked(NamedTuple):
    readings: list[Reading]
    # The whole text in order, its bracketed readings turned into ruby.
    pieces: list[Ruby]


@dataclass(frozen=True)
class Furigana:
    scope: str = "all"
    spaces: bool = False
    # Words and their readings, which win over ours.
    own: Mapping[str, str] = field(default_factory=dict)

    def marked(self, text: str, given: Sequence[Reading] = ()) -> Marked:
        """`given` are readings that a file held beside the text."""
        readings, pieces, position = [], [], 0
        for (span, kana), word in self._marks(text, given):
            pieces.append(Ruby(text[position : span.start]))
            if kana:
                readings.append(Reading(span, kana))
                pieces.append(Ruby(span.of(text), kana, word))
            elif span.start == span.end:
                pieces.append(Ruby(" "))
            position = span.end
        return Marked(readings, [piece for piece in (*pieces, Ruby(text[position:])) if piece.text])

    def annotated(self, text: str, given: Sequence[Reading] = ()) -> list[Ruby]:
        return self.marked(text, given).pieces

    def _marks(self, text: str, given: Sequence[Reading]) -> list[tuple[Reading, tuple[str, str]]]:
        """Readings; without kana, a bracketed reading to drop, or the place for a space."""
        waiting = list(reversed(given))
        sentences = []
        for span in _stretches(text):
            sentence = analyse(span.of(text))
            fixed = list(_bracketed(sentence))
            while (
                waiting
                and waiting[-1].span.start < span.end
                and span.start <= waiting[-1].span.start
            ):
                place, kana = waiting.pop()
                fixed.append(Piece(*sentence.normalised.within(place.shifted(-span.start)), kana))
            sentences.append((span.start, sentence, [p for p in fixed if p.start < p.end]))
        # A word is read throughout as the writer read it once; a lone kanji has too many readings.
        own = {
            sentence.text[piece.start : piece.end]: piece.kana
            for _, sentence, fixed in sentences
            for piece in fixed
            if piece.end - piece.start > 1
        } | dict(self.own)
        marks = [
            (Reading(span.shifted(offset), kana), word)
            for offset, sentence, fixed in sentences
            for (span, kana), word in self._sentence_marks(sentence, own, fixed)
        ]
        return sorted(marks)

    def _sentence_marks(
        self, sentence: Analysis, own: Mapping[str, str], fixed: Sequence[Piece]
    ) -> Iterator[tuple[Reading, tuple[str, str]]]:
        pieces = read(sentence, own, fixed)
        normalised, written = sentence.normalised, set(fixed if self.scope != "none" else ())
        hard = self._hard_characters(sentence)
        for piece in pieces:
            word = sentence.text[piece.start : piece.end]
            if self.scope == "all" or piece in written or hard.intersection(range(*piece[:2])):
                for span, kana in on_kanji(word, piece.kana):
                    place = normalised.original(*span.shifted(piece.start))
                    yield Reading(place, kana), (word, piece.kana)
        starts = {piece.start for piece in pieces}
        for index, token in enumerate(sentence.tokens if self.spaces else ()):
            start = normalised.starts[token.start]
            is_free = token.start in starts and not sentence.original[start - 1].isspace()
            if index and is_free and _opens_phrase(sentence.tokens[index - 1], token):
                yield Reading(Span(start, start), ""), ("", "")
        for span in written_readings(sentence.original):
            yield Reading(span, ""), ("", "")

    def _hard_characters(self, sentence: Analysis) -> set[int]:
        level = BY_NAME.get(self.scope)
        hard: set[int] = set()
        for token in sentence.tokens if level or self.scope.isdigit() else ():
            facts = [kanji_facts(kanji) for kanji in kanji_of(token.surface)]
            if level:
                is_hard = is_content(token) and token_difficulty(token) > level.limit
                is_hard = is_hard or any(kanji.level > level for kanji in facts)
            else:
                is_hard = any(kanji.year > int(self.scope) for kanji in facts)
            hard.update(range(*token[:2]) if is_hard else ())
        for word in sentence.words if level else ():
            if word.word_class == "term":
                tokens = sentence.tokens[word.first : word.last]
                hard.update(range(tokens[0].start, tokens[-1].end))
        return hard


def with_brackets(text: str, readings: Sequence[Reading]) -> str:
    """The text with each reading after its kanji, as writers type them."""
    parts, position = [], 0
    for span, kana in readings:
        parts += [text[position : span.end], f"({kana})"]
        position = span.end
    return "".join(parts) + text[position:]


def _stretches(text: str) -> Iterator[Span]:
    """Each sentence, and the explanations that its analysis leaves out."""
    for span in split_sentences(text):
        yield span
        yield from (inner.shifted(span.start) for inner in explanations(span.of(text)))


def _bracketed(sentence: Analysis) -> Iterator[Piece]:
    """In 木造阿弥陀如来坐像(ざぞう), the reading belongs to the kanji that sound most like it."""
    taken = 0
    for span in written_readings(sentence.original):
        end = sentence.normalised.within(span).start
        kana = re.sub(r"[\s・]", "", span.of(sentence.original).strip(_BRACKETS)).split("／")[0]
        if run := _KANJI_RUN.search(sentence.text, max(taken, end - 16), end):
            distances = {
                start: Levenshtein.normalized_distance(read_alone(sentence.text[start:end]), kana)
                for start in range(run.start(), end)
            }
            yield Piece(min(distances, key=distances.__getitem__), end, kana)
        taken = end


def _opens_phrase(before: Token, token: Token) -> bool:
    if before.pos in ("接頭辞", "補助記号", "記号", "空白") or token.pos in (
        "接尾辞",
        "助詞",
        "助動詞",
    ):
        return False
    if token.subpos == "括弧開":
        return token.surface in "「『"
    if is_nominal(before):
        is_adverb = before.usage == "副詞可能" and before.pos == "名詞" and token.pos == "動詞"
        return is_adverb and token.subpos != "非自立可能"
    if token.subpos == "非自立可能":
        is_helper = before.surface in ("て", "で") and before.subpos != "格助詞"
        return not is_helper and before.pos not in ("動詞", "形容詞")
    return token.pos not in ("補助記号", "記号") and token.subpos != "助動詞語幹"
