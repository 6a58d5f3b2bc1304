"""What makes one round's change: the word-level engine, or a model that writes the sentence anew."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Protocol

from .comparison import lost, typed_edits
from .engine import Engine
from .models.interface import Generator
from .text import Edit, Finding, Span

Variant = Literal["one", "all", "banned"]
VARIANTS: tuple[Variant, ...] = ("one", "all", "banned")
# Without the model a wording must be this near to safe, or the model is not asked.
_WITHIN_REACH = 0.2
_GUESSING, _SURE_GUESS = ("masked-lm", "dictionary"), 0.7
# Of the original's length, and of its other words.
_SHORTEST, _LONGEST, _KEPT_WORDS = 0.7, 2.0, 0.6


class Request(NamedTuple):
    engine: Engine
    sentence: str
    # The hardest first.
    findings: Sequence[Finding]
    # Words that earlier rounds took out, and that may not come back.
    removed: Set[str]
    # The Japanese that the sentence translates, if it is known.
    source: str = ""


class Rewriter(Protocol):
    @property
    def signature(self) -> str: ...

    def rewrite(self, request: Request) -> list[Edit]:
        """Edits that take out the first finding; none if that cannot be done safely."""


@dataclass(frozen=True)
class WordRewriter:
    signature = "words"

    def rewrite(self, request: Request) -> list[Edit]:
        engine, sentence, (finding, *_), removed, _ = request
        needed = engine.language.odds(finding).to_be_applied
        instant = replace(engine, model=None).candidates(sentence, finding)
        if not instant or max(candidate.score for candidate in instant) < needed - _WITHIN_REACH:
            return []
        # A guess may be a word that merely fits: granite for limestone.
        safe = [
            c
            for c in engine.candidates(sentence, finding, "applying")
            if c.score >= (max(needed, _SURE_GUESS) if c.source in _GUESSING else needed)
        ]
        for candidate in sorted(safe, key=lambda candidate: not candidate.is_within):
            comes_back = not removed.isdisjoint(
                _hard_words(engine, candidate.result) - _hard_words(engine, sentence)
            )
            is_faithful = candidate.source == "glossary" or not lost(
                engine.language, [sentence], [candidate.result]
            )
            if is_faithful and not comes_back:
                return [Edit(finding.span, finding.text, candidate.text, candidate.source)]
        return []


@dataclass(frozen=True)
class ModelRewriter:
    """Oshika's method. `variant` marks one word, marks all, or bans the hard words in decoding."""

    generator: Generator
    variant: Variant = "one"

    @property
    def signature(self) -> str:
        return f"{self.generator.signature}:{self.variant}"

    def rewrite(self, request: Request) -> list[Edit]:
        engine, sentence, findings, _, source = request
        marked = {"one": findings[:1], "all": findings, "banned": []}[self.variant]
        spans = [engine.language.core_of(finding) for finding in marked]
        asked = prompt(sentence, spans, source if self.generator.reads_japanese else "")
        banned = (
            engine.language.words_beyond(engine.reader) if self.variant == "banned" else frozenset()
        )
        written = self.generator.complete(asked, 2 * len(sentence.split()) + 40, banned)
        result = first_line(written)
        if not _is_sound(request, result):
            return []
        return typed_edits(sentence, result, "chat")


def prompt(sentence: str, marked: Sequence[Span], source: str = "") -> str:
    """The paper's own where there is a source; otherwise in English, with markers that T5 has."""
    marker = "<編集>" if source else "*"
    # The writer's own characters must not pass for markers; the offsets stay as they are.
    sentence = sentence.replace(marker, "＜編集＞" if source else "＊")
    for span in sorted(marked, reverse=True):
        sentence = span.replaced(sentence, f"{marker} {span.of(sentence)} {marker}")
    sentence, source = " ".join(sentence.split()), " ".join(source.split())
    if source:
        instruction = "<編集>で囲まれた単語を使わないで仮説文を元に次の日本語を翻訳してください."
        return f"指示:{instruction}\n日本語:{source}\n仮説文:{sentence}\n翻訳:"
    how = "replacing the words between * marks with easier ones" if marked else "in easier words"
    return f"Rewrite the sentence, {how}. Reply with the sentence only.\nSentence: {sentence}\nRewritten:"


def translated(generator: Generator, japanese: str) -> str:
    """Paragraph by paragraph, so that a long text fits the model."""
    instruction = "Translate this Japanese into English. Reply with the translation only.\n\n"
    return "\n".join(
        generator.complete(instruction + line, 2 * len(line) + 20) if line.strip() else ""
        for line in japanese.splitlines()
    )


def first_line(written: str) -> str:
    line = next(
        (line for line in written.splitlines() if line.strip() and not line.rstrip().endswith(":")),
        "",
    )
    line = re.sub(r"^\s*(?:Rewritten|Sentence|翻訳)[:：]", "", line).strip()
    return line[1:-1] if len(line) > 2 and line[0] + line[-1] in ('""', "“”", "「」") else line


def _is_sound(request: Request, result: str) -> bool:
    """What any candidate must pass: easier, faithful, no opposite, and no word coming back."""
    engine, sentence, findings, removed, _ = request
    language = engine.language
    has_marker = any(result.count(marker) > sentence.count(marker) for marker in ("*", "編集", "<"))
    if has_marker or not _SHORTEST <= len(result) / len(sentence) <= _LONGEST:
        return False
    before, after = _hard_words(engine, sentence), engine.check(result)
    brought = [finding for finding in after if language.word_of(finding) not in before]
    if language.word_of(findings[0]) in map(language.word_of, after) or not language.is_language_of(
        result
    ):
        return False
    if any(
        language.word_of(f) in removed or f.difficulty >= findings[0].difficulty for f in brought
    ):
        return False
    old, new = set(language.content_words(sentence)), set(language.content_words(result))
    protected = (
        word for word in old - new if (term := engine.glossary.find([word])) and term.protected
    )
    if any(protected) or len((old - before) & new) < _KEPT_WORDS * len(old - before):
        return False
    is_reversed = any(
        language.are_opposites(gone, come) for gone in old - new for come in new - old
    )
    return not is_reversed and not lost(language, [sentence], [result])


def _hard_words(engine: Engine, sentence: str) -> set[str]:
    return {engine.language.word_of(finding) for finding in engine.check(sentence)}
