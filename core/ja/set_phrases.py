"""Lexicon entries of several tokens: idioms, compound verbs, compound particles, some terms."""

from dataclasses import replace
from functools import cache

from .levels import headword_difficulty
from .lexicon import ADJECTIVES, FIXED, VERBS, lexicon, without_okurigana
from .nouns import is_nominal
from .predicates import conjugated
from .sentence import Sentence
from .words import Word, word_at

_LONGEST = 7


def set_phrase(sentence: Sentence, first: int) -> Word | None:
    """The longest one that starts at this token."""
    reach = first + 1
    limit = min(len(sentence.tokens), first + _LONGEST)
    while reach < limit and without_okurigana(sentence.written(first, reach)) in _openings():
        reach += 1
    for last in range(reach, first + 1, -1):
        for match in (_fixed, _cut_term, _predicate):
            if word := match(sentence, first, last):
                return word
    return None


def _fixed(sentence: Sentence, first: int, last: int) -> Word | None:
    written, tokens = sentence.written(first, last), sentence.tokens[first:last]
    entries = tuple(entry for entry in lexicon().spelled(written) if entry.pos in FIXED)
    if not entries:
        return None
    after = sentence.token(last)
    if all(map(is_nominal, tokens)) and after and is_nominal(after):
        return None
    # を通して is a particle, but を通している is a verb.
    verb = next((index for index, t in enumerate(tokens, first) if t.pos == "動詞"), None)
    ends_sentence = sentence.is_final(last) and not written.endswith("ください")
    if verb is not None and (ends_sentence or conjugated(sentence, verb, verb + 1).stop > last):
        return None
    word = word_at(tokens, first, "fixed", FIXED)
    return replace(word, base=written, entries=entries, difficulty=headword_difficulty(entries[0]))


def _cut_term(sentence: Sentence, first: int, last: int) -> Word | None:
    """A term in which the tagger finds a verb or a particle: 吹放ち, 床の間."""
    written = sentence.written(first, last)
    terms = tuple(entry for entry in lexicon().spelled(written) if entry.pos == "term")
    others = [token.pos for token in sentence.tokens[first:last] if not is_nominal(token)]
    # 高い塀 is not the term 高塀.
    if not terms or len(written) < 3 or not others or "形容詞" in others:
        return None
    before, after = sentence.token(first - 1), sentence.token(last)
    if before and after and before.surface in ("を", "に") and others[-1] == "動詞":
        is_auxiliary = after.pos == "助動詞" and after.lemma != "だ"
        if is_auxiliary or after.subpos == "接続助詞" or after.surface == "、":
            return None
    return Word(first, last, written, "term", int(terms[0].rating) / 100, terms[0].reading, terms)


def _predicate(sentence: Sentence, first: int, last: int) -> Word | None:
    *leading, final = tokens = sentence.tokens[first:last]
    conjugates = final.pos in ("動詞", "形容詞") or final.subpos in ("形容詞的", "動詞的")
    # A noun with する is left to the noun's run, which may begin earlier.
    if not (conjugates or final.base == "ない") or (
        final.lemma == "為る" and all(map(is_nominal, leading))
    ):
        return None
    opening = sentence.written(first, last - 1)
    known = lexicon().spelled(opening + final.base) or lexicon().spelled(opening + final.lemma)
    if not known and len(leading) == 1 and is_nominal(leading[0]):
        # 塗籠める is 塗り籠める.
        known = list(word_at(tokens, first, "verb", VERBS).entries)
    is_predicate = any(entry.pos in VERBS + ADJECTIVES for entry in known)
    return conjugated(sentence, first, last) if is_predicate else None


@cache
def _openings() -> frozenset[str]:
    headwords = {
        without_okurigana(entry.headword) for entry in lexicon().entries if entry.pos != "n"
    }
    return frozenset(word[:length] for word in headwords for length in range(len(word) + 1))
