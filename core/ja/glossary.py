"""Finding a glossary's words in a sentence: whole words only, in any inflection."""

from collections.abc import Iterator
from dataclasses import replace

from ..glossary import Glossary, Term
from .analysis import Analysis
from .predicates import conjugated
from .words import Word


def with_terms(sentence: Analysis, glossary: Glossary) -> list[tuple[Word, Term | None]]:
    """The sentence's words, cut so that each of the glossary's is one."""
    if not glossary:
        return [(word, None) for word in sentence.words]
    found: list[tuple[Word, Term | None]] = list(_matches(sentence, glossary))
    taken = {index for word, _ in found for index in range(word.first, word.stop)}

    def is_free(word: Word) -> bool:
        return taken.isdisjoint(range(word.first, word.stop))

    for word in sentence.words:
        rest = [word] if is_free(word) else [p for p in word.parts if len(p.base) > 1]
        found += ((part, None) for part in rest if is_free(part))
    return sorted(found, key=lambda pair: pair[0].first)


def _matches(sentence: Analysis, glossary: Glossary) -> Iterator[tuple[Word, Term]]:
    units = [part for word in sentence.words for part in word.parts or [word]]
    inner = {index for unit in units for index in range(unit.first + 1, unit.last)}
    starting = {word.first: word for word in sentence.words}
    first = 0
    while first < len(sentence.tokens):
        match = None if first in inner else _longest(sentence, glossary, first, inner)
        word = starting.get(first)
        is_longer = word and not (match and match[0].last > word.last)
        if word and is_longer and (term := glossary.find(word.spellings)):
            match = word, term
        if match:
            yield _as_used(*match), match[1]
        first = match[0].stop if match else first + 1


def _longest(
    sentence: Analysis, glossary: Glossary, first: int, inner: set[int]
) -> tuple[Word, Term] | None:
    reach = first + 1
    while (
        reach < len(sentence.tokens) and sentence.written(first, reach).lower() in glossary.openings
    ):
        reach += 1
    for last in range(reach, first, -1):
        opening, final = sentence.written(first, last - 1), sentence.tokens[last - 1]
        term = glossary.find((opening + final.surface, opening + final.base))
        if term and last not in inner:
            is_predicate = final.pos in ("動詞", "形容詞")
            word = (
                conjugated(sentence, first, last)
                if is_predicate
                else sentence.word_for(first, last)
            )
            if word.first == first:
                return word, term
    return None


def _as_used(word: Word, term: Term) -> Word:
    if term.wordings and word.word_class == "term":
        return replace(word, word_class="noun")
    if term.explanation and not term.wordings and word.word_class in ("noun", "fixed"):
        return replace(word, word_class="term", chain=(), end=0)
    return word
