"""Oshika's loop: mark the hardest word, rewrite, measure again, while something safe is left."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from .edits import apart, apply_edits, composed
from .engine import JAPANESE, Engine
from .rewriters import Request, Rewriter, WordRewriter
from .text import Edit, Finding, Span

# A wording may be made easier once more; further steps drift from the meaning.
_MOST_REWRITES = 2
_ADVICE_PASSES = 3
WORDS = WordRewriter()


class Round(NamedTuple):
    # The hardest word that could be rewritten, and the sentence afterwards.
    word: str
    age: float | None
    result: str


class Rewritten(NamedTuple):
    edits: list[Edit]
    rounds: list[Round]


class SentenceHistory(NamedTuple):
    span: Span
    rounds: list[Round]
    # The highest age of acquisition, in a language that has them.
    age_before: float | None
    age_after: float | None


@dataclass(frozen=True)
class Simplified:
    text: str
    # Against the original text, in order, never overlapping.
    edits: list[Edit]
    # In the rewritten text.
    remaining: list[Finding]
    sentences: list[SentenceHistory]


def simplify(
    engine: Engine,
    text: str,
    rewrite: Callable[[str], Rewritten] | None = None,
    with_advice: bool = False,
) -> Simplified:
    """`rewrite` stands in for `rewrite_sentence` with the word-level rewriter."""
    edits: list[Edit] = []
    explained: set[str] = set()
    history, language = [], engine.language
    _held = engine.memos(text)
    for span, findings in engine.by_sentence(text):
        sentence = span.of(text)
        own, rounds = Rewritten([], [])
        if findings:
            own, rounds = rewrite(sentence) if rewrite else rewrite_sentence(engine, sentence)
        # Alone, the sentence cannot know which of its words were explained earlier.
        spared = {f.span for f in engine.check(sentence)} - {f.span for f in findings}
        own = [edit for edit in own if not any(map(edit.span.overlaps, spared))]
        ages = map(language.highest_age, (sentence, apply_edits(sentence, own)))
        history.append(SentenceHistory(span, rounds, *ages))
        for finding in findings:
            word = language.word_of(finding)
            if finding.kind == "term" and word not in explained:
                edit = language.explaining(sentence, finding)
                if edit and not any(edit.span.overlaps(other.span) for other in own):
                    explained.add(word)
                    own.append(edit)
        own.sort(key=lambda edit: edit.span)
        edits += (replace(edit, span=edit.span.shifted(span.start)) for edit in own)
    # A sentence that has been split needs its new ending made polite, and perhaps another split.
    for _ in range(_ADVICE_PASSES if with_advice else 0):
        fixes = apart(a.fix for a in engine.advice(apply_edits(text, edits)) if a.fix)
        edits = composed(text, edits, fixes)
    result = apply_edits(text, edits)
    return Simplified(result, edits, engine.check(result), history)


def sources_of(engine: Engine, text: str, source: str) -> dict[str, str]:
    """Each sentence's Japanese, where the two texts can be told to match."""
    ours = [span.of(text) for span in engine.language.sentences(text)]
    theirs = [span.of(source) for span in JAPANESE.sentences(source)]
    if len(ours) == len(theirs):
        return dict(zip(ours, theirs, strict=True))
    return {ours[0]: source} if len(ours) == 1 else {}


def rewrite_sentence(
    engine: Engine, original: str, rewriter: Rewriter = WORDS, source: str = ""
) -> Rewritten:
    edits: list[Edit] = []
    rounds: list[Round] = []
    rewrites: dict[Span, int] = {}
    removed: set[str] = set()
    hopeless: set[str] = set()
    language = engine.language
    while len(rounds) < language.most_rounds:
        text = apply_edits(original, edits)
        found = [f for f in engine.check(text) if f.kind != "term" and f.text not in hopeless]
        if not found:
            break
        found.sort(key=lambda finding: (-(finding.age or 0), -finding.difficulty))
        change = rewriter.rewrite(Request(engine, text, found, removed, source))
        merged = composed(original, edits, change)
        count = 1 + max((rewrites[old.span] for old in set(edits) - set(merged)), default=0)
        if not change or count > _MOST_REWRITES:
            hopeless.add(found[0].text)
            continue
        rewrites |= {new.span: count for new in set(merged) - set(edits)}
        removed.add(language.word_of(found[0]))
        edits = merged
        rounds.append(
            Round(language.core_of(found[0]).of(text), found[0].age, apply_edits(text, change))
        )
    return Rewritten(edits, rounds)
