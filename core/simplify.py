"""Rewrite a whole text: the hardest finding first, round by round, while something safe is left."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from .comparison import lost
from .edits import apart, apply_edits, composed
from .engine import Engine
from .text import Candidate, Edit, Finding, Span

# Nobody chooses here, so a candidate needs better odds than it does to be shown.
_SAFE = 0.7
_PROMISING = 0.5
# A wording may be made easier once more; further steps drift from the meaning.
_MOST_REWRITES = 2
_ADVICE_PASSES = 3


@dataclass(frozen=True)
class Simplified:
    text: str
    # Against the original text, in order, never overlapping.
    edits: list[Edit]
    # In the rewritten text.
    remaining: list[Finding]


def simplify(
    engine: Engine,
    text: str,
    rewrite: Callable[[str], Sequence[Edit]] | None = None,
    with_advice: bool = False,
) -> Simplified:
    """`rewrite` stands in for `rewrite_sentence` where its results are already known."""
    edits: list[Edit] = []
    explained: set[str] = set()
    for span, findings in engine.by_sentence(text):
        sentence = span.of(text)
        rewritten = rewrite(sentence) if rewrite else rewrite_sentence(engine, sentence)
        # Alone, the sentence cannot know which of its words were explained earlier.
        own = [edit for edit in rewritten if any(edit.span.overlaps(f.span) for f in findings)]
        for finding in findings:
            word = engine.language.word_of(finding)
            if finding.kind == "term" and word not in explained:
                edit = engine.language.explaining(sentence, finding)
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
    return Simplified(result, edits, engine.check(result))


def rewrite_sentence(engine: Engine, original: str) -> list[Edit]:
    edits: list[Edit] = []
    rewrites: dict[Span, int] = {}
    replaced: set[str] = set()
    hopeless: set[str] = set()
    while True:
        text = apply_edits(original, edits)
        for finding in sorted(engine.check(text), key=lambda finding: -finding.difficulty):
            if finding.kind == "term" or finding.text in hopeless:
                continue
            if chosen := _best_safe(engine, text, finding, replaced):
                edit = Edit(finding.span, finding.text, chosen.text, chosen.source)
                merged = composed(original, edits, [edit])
                count = 1 + max((rewrites[old.span] for old in set(edits) - set(merged)), default=0)
                if count <= _MOST_REWRITES:
                    break
            hopeless.add(finding.text)
        else:
            return edits
        rewrites |= {new.span: count for new in set(merged) - set(edits)}
        replaced.add(finding.text)
        edits = merged


def _best_safe(engine: Engine, text: str, finding: Finding, replaced: set[str]) -> Candidate | None:
    # The model is asked only where its opinion could make a wording safe.
    instant = replace(engine, model=None).candidates(text, finding)
    if not instant or instant[0].score < _PROMISING:
        return None
    sources = tuple(source for source in engine.method.sources if source != "masked-lm")
    engine = replace(engine, method=replace(engine.method, sources=sources))
    return next(
        (
            candidate
            for candidate in engine.candidates(text, finding)
            if candidate.score >= _SAFE and not any(old in candidate.text for old in replaced)
            if candidate.source == "glossary"
            or not lost(engine.language, [finding.sentence.of(text)], [candidate.result])
        ),
        None,
    )
