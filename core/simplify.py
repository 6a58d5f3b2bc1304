"""Rewrite a whole text: the hardest finding first, round by round, while something safe is left."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from .engine import Engine
from .text import Candidate, Edit, Finding, Span

# Nobody chooses here, so a candidate needs better odds than it does to be shown.
_SAFE = 0.7
# A wording may be made easier once more; further steps drift from the meaning.
_MOST_REWRITES = 2


@dataclass(frozen=True)
class Simplified:
    text: str
    # Against the original text, in order, never overlapping.
    edits: list[Edit]
    # In the rewritten text.
    remaining: list[Finding]


def simplify(
    engine: Engine, text: str, rewrite: Callable[[str], Sequence[Edit]] | None = None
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
            chosen = _best_safe(engine, text, finding, replaced)
            if chosen:
                merged, absorbed = _merge(original, text, edits, finding.span, chosen)
                count = 1 + max((rewrites[edit.span] for edit in absorbed), default=0)
                if count <= _MOST_REWRITES:
                    break
            hopeless.add(finding.text)
        else:
            return edits
        rewrites[merged.span] = count
        replaced.add(finding.text)
        edits = [edit for edit in edits if edit not in absorbed] + [merged]
        edits.sort(key=lambda edit: edit.span)


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    parts, position = [], 0
    for edit in edits:
        parts += [text[position : edit.span.start], edit.replacement]
        position = edit.span.end
    return "".join(parts) + text[position:]


def _best_safe(engine: Engine, text: str, finding: Finding, replaced: set[str]) -> Candidate | None:
    return next(
        (
            candidate
            for candidate in engine.candidates(text, finding)
            if candidate.score >= _SAFE and not any(old in candidate.text for old in replaced)
        ),
        None,
    )


def _merge(
    original: str, text: str, edits: Sequence[Edit], span: Span, chosen: Candidate
) -> tuple[Edit, list[Edit]]:
    """A change to the current text as an edit of the original, and the edits it takes in."""
    start, end = span
    shift = before = through = 0
    absorbed = []
    for edit in edits:
        current = Span(edit.span.start + shift, edit.span.start + shift + len(edit.replacement))
        shift += len(edit.replacement) - len(edit.original)
        if current.overlaps(span):
            absorbed.append(edit)
            start, end, through = min(start, current.start), max(end, current.end), shift
        elif current.end <= span.start:
            before = through = shift
    source = Span(start - before, end - through)
    replacement = text[start : span.start] + chosen.text + text[span.end : end]
    return Edit(source, source.of(original), replacement, chosen.source), absorbed
