"""An English text's words, and a class's list of them."""

import re
from collections import Counter
from collections.abc import Iterable

from ..profile import Profile, WordCount
from ..text import Level
from .detect import rating_of
from .forms import UNIVERSAL, lemmas_of
from .levels import LEVELS, Ages, is_listed, is_published
from .lexicon import lexicon
from .sentences import split_sentences
from .tagger import tokenize


def profile(text: str, reader: Level, known: frozenset[str], ages: Ages) -> Profile:
    tokens = [
        t
        for span in split_sentences(text)
        for t in tokenize(span.of(text))
        if t.is_word and not t.is_name
    ]
    times, counted = Counter(token.lemma for token in tokens), []
    for lemma, token in {token.lemma: token for token in tokens}.items():
        rating = rating_of([token], ages)
        entries = sorted(lexicon().get(lemma, ()), key=lambda entry: entry.pos != token.pos)
        meanings = (e.explanation or ", ".join(w.text for w in e.wordings[:2]) for e in entries)
        facts = is_published(lemma), bool({lemma, token.word} & known), rating.is_within(reader)
        counted.append(
            WordCount(
                lemma, f"{rating.age:.1f}", rating.level, *facts, times[lemma], next(meanings, "")
            )
        )
    return Profile(reader, LEVELS, counted)


def taught_words(entries: Iterable[str]) -> frozenset[str]:
    """Lists write went, apple(s) and go - went - gone; a word that is no lemma gives its lemma."""
    words = set()
    for entry in entries:
        for item in re.split(r"[,;/、]| - ", re.sub(r"[(\[（].*?[)\]）]", "", entry).lower()):
            if re.fullmatch("[a-z][a-z' -]{0,40}", item := item.strip(" .~～!?")):
                lemmas = (lemma for pos in UNIVERSAL for lemma in lemmas_of(item, pos))
                words.add(item if is_listed(item) else next(lemmas, item))
    return frozenset(words)
