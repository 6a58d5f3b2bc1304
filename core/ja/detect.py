"""Step 1: which words and predicates of a sentence are hard for a reader."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from ..glossary import Glossary, Term
from ..text import Finding, Kind, Level, Span, Token
from .analysis import analyse
from .characters import kanji_of
from .clause import PARTICLES, Clause, clause_of
from .conjugation import Phrase
from .glossary import with_terms
from .grammar import step
from .kanji import kanji_facts
from .levels import BY_NAME, band_of, felt_difficulty, level_of
from .lexicon import VERBS, lexicon
from .names import is_number
from .normalise import EXPLAINED, RUBY
from .nouns import is_nominal
from .sentence import Sentence
from .words import Word

# A finding reaches back to a distant particle over this many tokens at most.
_WIDEST_GAP = 4


@dataclass(frozen=True)
class Target:
    """A finding as the candidate sources see it. Its span opens at token `first`."""

    sentence: Sentence
    word: Word
    first: int
    # False when only the function part is hard, so that the content word stays.
    replace_content: bool
    selected: bool
    # Wordings from outside, by source.
    offered: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @cached_property
    def clause(self) -> Clause:
        return clause_of(self.sentence, self.word)

    @property
    def particle(self) -> str:
        """The case particle that opens the span."""
        return self.sentence.tokens[self.first].surface if self.first < self.word.first else ""

    @property
    def extent(self) -> Span:
        """The span in the normalised sentence."""
        tokens = self.sentence.tokens
        return Span(tokens[self.first].start, tokens[self.word.stop - 1].end)

    @property
    def is_final(self) -> bool:
        return self.sentence.is_final(self.word.stop)

    @property
    def compound_neighbours(self) -> tuple[Token | None, Token | None]:
        """The nouns that the word is joined to, before and after."""
        tokens = self.sentence.tokens

        def joined(left: int) -> bool:
            pair = tokens[left : left + 2] if left >= 0 else []
            if len(pair) < 2 or not all(map(is_nominal, pair)) or self.sentence.is_spaced(left + 1):
                return False
            # 現在 and 3回 stand free before a noun, and so does a noun before its number.
            stands_free = (
                pair[0].usage == "副詞可能" or "助数詞" in pair[0].usage or is_number(pair[1])
            )
            return pair[1].pos == "接尾辞" or not stands_free

        first, last = self.word.first, self.word.last
        return tokens[first - 1] if joined(first - 1) else None, tokens[last] if joined(
            last - 1
        ) else None

    @property
    def roles(self) -> set[str]:
        return {link.role for link in self.word.chain}


def detect(text: str, reader: Level, known: frozenset[str], glossary: Glossary) -> list[Finding]:
    sentence = analyse(text)
    findings: list[Finding] = []
    taken = 0
    for word, term in with_terms(sentence, glossary):
        is_hard = word.difficulty > reader.limit and not word.is_among(known, reader)
        if term:
            is_hard = not term.protected or (word.word_class == "term" and bool(term.explanation))
        if is_hard or word.has_hard_grammar:
            finding = _finding(sentence, word, taken, is_hard, selected=False)
            taken = word.stop
            if not EXPLAINED.match(text, finding.span.end):
                findings.append(_explained(finding, term))
    return findings


def _explained(finding: Finding, term: Term | None) -> Finding:
    if term is None:
        return finding
    explanation = term.explanation or finding.explanation
    return replace(finding, explanation=explanation, reading=term.reading or finding.reading)


def select(text: str, span: Span) -> Finding | None:
    """The finding for the word at `span`, hard or not; None if the span holds no word."""
    sentence = analyse(text)
    inside = sentence.normalised.within(span)
    indices = [i for i, token in enumerate(sentence.tokens) if inside.overlaps(Span(*token[:2]))]
    if inside.start >= inside.end or not indices:
        return None
    word = sentence.word_for(indices[0], indices[-1] + 1)
    return _finding(sentence, word, 0, is_hard=True, selected=True)


def _finding(sentence: Sentence, word: Word, taken: int, is_hard: bool, selected: bool) -> Finding:
    word = noun_ending_as_verb(sentence, word)
    kind = _kind(sentence, word)
    first = word.first
    if kind == "predicate":
        first = _opening(sentence, word, taken, is_hard)
    elif kind == "word" and first > taken and _takes_object(sentence, word):
        first -= 1
    target = Target(sentence, word, first, is_hard, selected)
    span = sentence.normalised.original(*target.extent)
    # A replaced word takes its reading with it; a term stays, and so does its reading.
    if kind != "term" and (ruby := RUBY.match(sentence.original, span.end)):
        span = Span(span.start, ruby.end())
    difficulty, estimate = word.difficulty, word.estimate
    if not is_hard:
        difficulty = estimate = max(BY_NAME[link.level].limit - 0.05 for link in word.chain)
    kanji = kanji_of(sentence.written(word.first, word.last))
    kanji_limits = (kanji_facts(character).level.limit for character in kanji)
    return Finding(
        span=span,
        text=span.of(sentence.original),
        sentence=Span(0, len(sentence.original)),
        kind=kind,
        level=level_of(difficulty),
        difficulty=felt_difficulty(estimate, max(kanji_limits, default=0)),
        band=band_of(estimate),
        reading=word.reading if is_hard else "",
        explanation=word.explanation if is_hard else "",
        target=target,
    )


def _kind(sentence: Sentence, word: Word) -> Kind:
    if word.word_class == "term":
        return "term"
    if word.word_class == "verb":
        return "predicate"
    modifies = len(word.chain) == 1 and word.chain[0].form in ("attributive", "adverbial")
    return "predicate" if word.chain and not modifies else "word"


def _opening(sentence: Sentence, word: Word, taken: int, is_hard: bool) -> int:
    """The token that a predicate starts at: its particle, if it has one."""
    if word.first <= taken or word.first == word.last:
        return word.first
    # 池を鏡池と名付ける: the best wording changes a particle further back.
    best = word.entries[0].wordings[:1] if word.entries and is_hard else []
    if best and best[0].change and best[0].change[1] != "が":
        far = clause_of(sentence, word).particles.get(best[0].change[0], -1)
        if far >= taken and word.first - far <= _WIDEST_GAP:
            return far
    before = sentence.tokens[word.first - 1]
    is_particle = before.subpos == "格助詞" and before.surface in PARTICLES
    return word.first - 1 if is_particle else word.first


def _takes_object(sentence: Sentence, word: Word) -> bool:
    """Whether the の before an action noun must change with it: 辞書の改訂, 辞書を直すこと."""
    if word.word_class != "noun" or word.chain or sentence.tokens[word.first - 1].surface != "の":
        return False
    best = word.entries[0].wordings[:1] if word.entries else []
    return all(w.text.endswith("こと") for w in best) and bool(lexicon().verbs_behind(word.base))


def noun_ending_as_verb(sentence: Sentence, word: Word) -> Word:
    """In 1607年に再建。 the noun stands for a verb; spell out the tense and voice it implies."""
    if word.chain != (step("bare:"),) or word.word_class != "noun":
        return word
    clause = clause_of(sentence, word)
    entries = lexicon().find(word.base + "する", "", word.reading + "する", VERBS)
    if not entries or not (clause.adjacent or clause.is_dated) or clause.adjacent == "の":
        return word
    passive = "を" not in clause.particles and all(entry.pos == "vt" for entry in entries)
    keys = ["passive:る"] * passive + ["past:"] * clause.is_dated + ["plain:"]
    return replace(
        word,
        word_class="verb",
        entries=tuple(entries),
        phrase=Phrase(word.base + "する", "suru"),
        chain=tuple(map(step, keys)),
    )
