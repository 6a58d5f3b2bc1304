"""Expert match and acceptability, as docs/figures.md defines them."""

from collections.abc import Collection, Sequence

from ..ja.normalise import normalise
from ..ja.tagger import is_content, tokenize
from ..text import Span

_LIGHT_WORDS = frozenset({"為る", "居る", "事", "物", "成る", "様", "為", "其の", "此の"})
_MOST_CONTENT_WORDS = 3


def matches_expert(result: str, span: Span, lemmas: Collection[str]) -> bool:
    """Whether the wording at `span` of the new sentence is short and has the expert's word."""
    normalised = normalise(result)
    inside = normalised.within(span)
    words = [
        token.lemma
        for token in tokenize(normalised.text)
        if inside.overlaps(Span(token.start, token.end)) and is_content(token)
    ]
    content = [lemma for lemma in words if lemma not in _LIGHT_WORDS]
    return len(content) <= _MOST_CONTENT_WORDS and any(lemma in lemmas for lemma in content)


def share_at(verdicts: Sequence[Sequence[bool]], k: int) -> float:
    """The share of findings with a good candidate among their first k; none offered is a miss."""
    return sum(any(ranked[:k]) for ranked in verdicts) / len(verdicts)


def precision(verdicts: Sequence[Sequence[bool]]) -> float:
    return sum(map(sum, verdicts)) / max(sum(map(len, verdicts)), 1)
