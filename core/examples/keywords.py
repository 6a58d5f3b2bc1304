"""The sense that a sentence gives an English word, and the keywords that hold it there."""

import math
import re
from collections.abc import Sequence

from ..en import wordnet
from ..en.detect import Target
from ..en.forms import UNIVERSAL, all_forms, lemmas_of
from ..en.tagger import Token, tokenize
from ..en.wordnet import Sense
from ..models.interface import Encoder
from ..text import Span
from .similarity import likeness

KEYWORDS = 3
_EMPTY_WORDS = frozenset(
    re.findall(
        r"\w+",
        "very so too also just only not then there here now more most such other "
        "as something someone etc especially usually often thing way get make say however even still",
    )
)


def senses_in_context(target: Target, encoder: Encoder) -> list[Sense]:
    """The likeliest first: by how like the sentence its gloss and examples are, and by how common it is."""
    senses = list({s.name: s for word in target.spellings for s in wordnet.senses(word)}.values())
    texts = [[f"{', '.join(s.words)}: {s.gloss}", *s.examples[:3]] for s in senses]
    states = encoder.encode([target.sentence, *(text for own in texts for text in own)])
    context = next(states)
    scores = {}
    for sense, own in zip(senses, texts, strict=True):
        gloss, *examples = (likeness(context, next(states)) for _ in own)
        fit = (gloss + max([gloss, *examples])) / 2
        is_its_example = any(
            e.lower() == target.sentence.lower().rstrip(".") for e in sense.examples
        )
        scores[sense] = (
            fit
            + 0.035 * math.log1p(sense.met)
            + 0.3 * (sense.pos == target.head.pos)
            + is_its_example
        )
    return sorted(senses, key=lambda sense: -scores[sense])


def keywords_of(
    target: Target, sense: Sense | None, encoder: Encoder, uses_sentence: bool
) -> list[str]:
    """KeyBERT's way: the words whose embeddings are nearest the sentence's. The target comes first.

    Where the sentence has too few, or shows another sense, the sense's examples and gloss give them.
    """
    contexts = [target.sentence] * uses_sentence + ([*sense.examples, sense.gloss] if sense else [])
    chosen = [target.base]
    for context in contexts:
        tokens = [
            t
            for t in tokenize(context)
            if _is_keyword(t) and not {t.lemma, t.word} & {*chosen, *target.spellings}
        ]
        tokens = [t for t in tokens if t.word not in target.base.split()]
        whole, *words = encoder.encode([context, *(token.word for token in tokens)])
        # A neighbour of the word says more of its sense than a word from the far end of the news.
        distances = (
            abs(t.start - target.head.start) if context == target.sentence else 0 for t in tokens
        )
        scores = [
            likeness(whole, w) - min(d, 80) / 160 for w, d in zip(words, distances, strict=True)
        ]
        ranked = (
            token.lemma for _, token in sorted(zip(scores, tokens, strict=True), reverse=True)
        )
        chosen = list(dict.fromkeys((*chosen, *ranked)))[:KEYWORDS]
        if len(chosen) == KEYWORDS:
            break
    return chosen


def find_keyword(keyword: str, sentence: str) -> Span | None:
    """In any inflection."""
    tokens, words = tokenize(sentence), [token.word for token in tokenize(keyword)]
    for first in range(len(tokens) - len(words) + 1) if words else ():
        run = tokens[first : first + len(words)]
        if all(_is_form_of(token, word) for token, word in zip(run, words, strict=True)):
            return Span(run[0].start, run[-1].end)
    return None


def has_keywords(keywords: Sequence[str], sentence: str) -> bool:
    return all(find_keyword(keyword, sentence) for keyword in keywords)


def _is_form_of(token: Token, word: str) -> bool:
    lemmas = {word, *(lemma for pos in UNIVERSAL for lemma in lemmas_of(word, pos))}
    return token.lemma == word or any(token.word in all_forms(lemma) for lemma in lemmas)


def _is_keyword(token: Token) -> bool:
    is_content = token.pos != "other" and token.is_word and len(token.word) > 2
    return is_content and not token.is_name and token.lemma not in _EMPTY_WORDS
