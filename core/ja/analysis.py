"""A sentence as words. Nothing here depends on the reader."""

from collections.abc import Iterator

from ..memos import per_sentence
from .conjugation import Phrase, takes_na
from .lexicon import ADJECTIVES, FIXED, NOUNS, lexicon
from .names import NAMING, in_titles
from .nouns import is_nominal, noun_words
from .predicates import honorific, inflected, verb_or_adjective, with_copula, with_suru
from .sentence import Sentence
from .set_phrases import set_phrase
from .words import Word, word_at

_COPULA = Phrase("だ", "noun")


class Analysis(Sentence):
    def __init__(self, original: str) -> None:
        super().__init__(original)
        self._among_terms = False
        self.words = list(self._words())
        if any(map(_is_architectural, self.words)) and self._has_possible_terms():
            self._among_terms = True
            self.words = list(self._words())

    def word_for(self, first: int, last: int) -> Word:
        """The word that a user means by selecting these tokens."""
        for word in self.words:
            inside = word.first <= first < word.last and last <= word.stop
            is_compound = word.parts and word.word_class == "noun"
            if inside and (not is_compound or (first, last) == (word.first, word.last)):
                return word
        # Part of a compound, of a function expression or of a name, or several words.
        while last - first > 1 and self.tokens[first].pos in ("助詞", "補助記号"):
            first += 1
        tokens = self.tokens[first:last]
        if all(map(is_nominal, tokens)):
            noun = word_at(tokens, first, "noun", NOUNS + ADJECTIVES + FIXED)
            return with_suru(self, noun) or with_copula(self, noun, stands_alone=False)
        found = next(self._words_at(first)[0], None)
        if found and found.first == first and found.stop >= last:
            return found
        return word_at(tokens, first, "fixed", FIXED + NOUNS)

    def _words(self) -> Iterator[Word]:
        titles = in_titles(self.tokens)
        index = 0
        while index < len(self.tokens):
            words, index = (iter(()), index + 1) if index in titles else self._words_at(index)
            for word in words:
                index = max(index, word.stop)
                yield word

    def _words_at(self, index: int) -> tuple[Iterator[Word], int]:
        """The words that start here, and where to go on at the earliest."""
        token = self.tokens[index]
        word = set_phrase(self, index) or honorific(self, index)
        if word is None and is_nominal(token):
            end = self._run_end(index)
            return self._nouns(index, end), end
        if word is None and token.pos in ("動詞", "形容詞"):
            word = verb_or_adjective(self, index)
        elif word is None and token.pos in ("副詞", "接続詞", "連体詞", "代名詞"):
            word = word_at([token], index, "fixed", FIXED + NOUNS)
            word = with_suru(self, word, known=True) or word
        return iter([word] if word else []), index + 1

    def _run_end(self, first: int) -> int:
        end = first + 1
        while end < len(self.tokens) and is_nominal(self.tokens[end]):
            if self.is_spaced(end) or honorific(self, end):
                break
            inner = set_phrase(self, end)
            if inner and (inner.word_class == "term" or self.tokens[end - 1].usage == "副詞可能"):
                break
            end += 1
        return end

    def _nouns(self, first: int, last: int) -> Iterator[Word]:
        if self.text.startswith(NAMING, self.tokens[last - 1].end):
            return
        words = noun_words(self.tokens, first, last, self._among_terms)
        final = words.pop() if words and words[-1].last == last else None
        yield from words
        if final and (verb := with_suru(self, final)):
            yield verb
        elif (
            final
            and final.word_class == "noun"
            and (not final.parts or takes_na(self.tokens[last - 1]))
        ):
            yield with_copula(self, final, stands_alone=final.first == first == last - 1)
        else:
            # A name, a term or a compound stays; only the grammar after it can be made easier.
            yield from [final] if final else []
            if last < len(self.tokens):
                ending = inflected(self, Word(last, last, "", "noun", 0.0), _COPULA)
                yield from [ending] if ending.has_hard_grammar else []

    def _has_possible_terms(self) -> bool:
        """Whether a word that was read in its everyday sense is also a term."""
        nouns = (
            p for word in self.words if word.word_class != "term" for p in word.parts or [word]
        )
        return any(entry.pos == "term" for noun in nouns for entry in lexicon().spelled(noun.base))


@per_sentence
def analyse(sentence: str) -> Analysis:
    return Analysis(sentence)


def _is_architectural(word: Word) -> bool:
    categories = (entry.cues for entry in word.entries if word.word_class == "term")
    return any(category in ("part", "roof", "technique") for category in categories)
