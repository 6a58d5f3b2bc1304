"""Which words and phrases of a sentence are hard for a reader."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from ..glossary import Glossary
from ..text import Finding, Level, Span
from .forms import UNIVERSAL, lemmas_of
from .levels import LEVELS, Ages, Rating, is_listed
from .lexicon import Entry, lexicon, phrase_openings
from .tagger import EXPLANATION, Token, tokenize

_LONGEST_PHRASE = 6


@dataclass(frozen=True)
class Target:
    """Tokens `first` up to `last` are the word; the finding runs from `opening` up to `closing`."""

    sentence: str
    first: int
    last: int
    base: str
    rating: Rating
    opening: int
    closing: int
    selected: bool = False

    @property
    def tokens(self) -> Sequence[Token]:
        return tokenize(self.sentence)

    @property
    def head(self) -> Token:
        return self.tokens[self.first]

    def token(self, index: int) -> Token | None:
        return self.tokens[index] if 0 <= index < len(self.tokens) else None

    def neighbours(self, reach: int) -> list[Token]:
        before = self.tokens[max(self.first - reach, 0) : self.first]
        return [*before, *self.tokens[self.last : self.last + reach]]

    def span(self, first: int, last: int) -> Span:
        return Span(self.tokens[first].start, self.tokens[last - 1].end)

    @property
    def spellings(self) -> list[str]:
        """The dictionary form first; then the written one, and what it is as another part of speech."""
        written = " ".join(token.word for token in self.tokens[self.first : self.last])
        others = (lemma for pos in UNIVERSAL for lemma in lemmas_of(written, pos))
        return list(dict.fromkeys((self.base, written, *others)))

    @property
    def entries(self) -> list[Entry]:
        spellings = self.spellings
        spellings += [word.replace("is", "iz").replace("our", "or") for word in spellings]
        return [entry for word in dict.fromkeys(spellings) for entry in lexicon().get(word, ())]

    @property
    def modified_nouns(self) -> int:
        """How many nouns follow, for a word that describes them."""
        after = self.tokens[self.last : self.last + 4]
        return next((n for n, token in enumerate(after) if token.tag[0] != "N"), len(after))


def rating_of(tokens: Sequence[Token], ages: Ages) -> Rating:
    """That of the hardest word. Names, numbers and foreign words need no knowing."""
    rated = [
        ages.rate(token.lemma, token.word)
        for token in tokens
        if token.is_word and not token.is_name and len(token.word) > 2 and token.word.isascii()
    ]
    if not rated:
        return Rating(0, LEVELS[0], 7)
    return Rating(
        max(r.age for r in rated), max(r.level for r in rated), min(r.zipf for r in rated)
    )


def detect(
    text: str, reader: Level, known: frozenset[str], glossary: Glossary, ages: Ages
) -> list[Finding]:
    findings = []
    targets = list(_targets(text, glossary, ages))
    hard = []
    for target in targets:
        term = glossary.find(target.spellings) if glossary else None
        is_hard = not target.rating.is_within(reader) and known.isdisjoint(target.spellings)
        if (not term.protected or term.explanation) if term else is_hard:
            hard.append((target, term))
    taken = {index for target, _ in hard for index in range(target.first, target.last)}
    for target, term in hard:
        finding = _finding(_widened(target, taken))
        if term and term.explanation and not term.wordings:
            finding = replace(_finding(target), kind="term", explanation=term.explanation)
        if not EXPLANATION.match(text, target.span(target.first, target.last).end):
            findings.append(finding)
    return findings


def select(text: str, span: Span, ages: Ages) -> Finding | None:
    tokens = tokenize(text)
    inside = [
        n for n, t in enumerate(tokens) if span.overlaps(Span(*t[:2])) and t.word[0].isalnum()
    ]
    if not inside:
        return None
    target = _target(text, inside[0], inside[-1] + 1, ages)
    if target.head.is_name and is_listed(target.head.lemma):
        target = replace(target, rating=ages.rate(target.head.lemma, target.head.word))
    if not target.entries:
        phrases = (t for t in _targets(text, Glossary(), ages) if t.first <= inside[0] < t.last)
        target = next((phrase for phrase in phrases if phrase.last > inside[-1]), target)
    return _finding(replace(_widened(target, set(range(target.first, len(tokens)))), selected=True))


def _targets(text: str, glossary: Glossary, ages: Ages) -> Iterator[Target]:
    tokens, first = tokenize(text), 0
    while first < len(tokens):
        last, base = first + 1, ""
        for end in range(first + 2, min(first + _LONGEST_PHRASE, len(tokens)) + 1):
            words = tokens[first:end]
            middle = [token.word for token in words[1:-1]]
            edges = product((words[0].word, words[0].lemma), (words[-1].word, words[-1].lemma))
            forms = [" ".join((opening, *middle, closing)) for opening, closing in edges]
            listed = (f for f in forms if f in lexicon() and not any(t.is_name for t in words))
            if found := next(listed, None) or next((f for f in forms if glossary.find([f])), None):
                last, base = end, found
            if not any(f in phrase_openings() or f + " " in glossary.openings for f in forms):
                break
        if tokens[first].is_word:
            yield _target(text, first, last, ages, base)
        first = last


def _target(text: str, first: int, last: int, ages: Ages, base: str = "") -> Target:
    words = tokenize(text)[first:last]
    base = base or " ".join([words[0].lemma, *(token.word for token in words[1:])])
    return Target(text, first, last, base, rating_of(words, ages), first, last)


def _widened(target: Target, taken: set[int]) -> Target:
    """Take in a or an; and the noun, where the wording goes after it: 12 years in a row."""
    before, nouns = target.token(target.first - 1), target.modified_nouns
    if (
        before
        and before.word in ("a", "an")
        and before.tag == "AT0"
        and target.first - 1 not in taken
    ):
        target = replace(target, opening=target.first - 1)
    goes_after = any(wording.follows_noun for entry in target.entries for wording in entry.wordings)
    if goes_after and 0 < nouns < 3 and taken.isdisjoint(range(target.last, target.last + nouns)):
        target = replace(target, closing=target.last + nouns)
    return target


def _finding(target: Target) -> Finding:
    entries = [entry for entry in target.entries if entry.pos == target.head.pos] or target.entries
    span, rating = target.span(target.opening, target.closing), target.rating
    return Finding(
        span=span,
        text=span.of(target.sentence),
        sentence=Span(0, len(target.sentence)),
        kind="word",
        level=rating.level,
        difficulty=rating.difficulty,
        band=LEVELS.index(rating.level) + 1,
        explanation=next(filter(None, (entry.explanation for entry in entries[:1])), ""),
        age=rating.age,
        target=target,
    )
