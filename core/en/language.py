"""English as the engine sees it."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache

from ..glossary import Glossary
from ..models.interface import LanguageModel
from ..profile import Profile
from ..text import Advice, Edit, Finding, Level, Odds, Option, Slot, Span
from . import candidates, detect, wordnet
from .facts import facts
from .forms import all_forms, lemmas_of
from .grading import quick_grade
from .levels import LEVELS, Ages, is_age, is_listed, listed_words
from .profile import profile
from .sentences import split_sentences
from .tagger import EXPLANATION, tokenize

_LATIN_WORD = re.compile(r"[A-Za-zÀ-ɏ]+(?:['’-][a-z]+)?")
_OTHER_LETTER = re.compile(r"[^\W\dA-Za-zÀ-ɏ_]")
# Frequent in the languages that share the alphabet, and listed as English for other reasons.
_FOREIGN = frozenset(
    re.findall(
        r"\w+",
        "de la le les el los las en et est un une und der das ist du des di il se y es",
    )
)
_ENGLISH = frozenset({"the", "of", "and", "is", "was", "to", "are", "we", "with", "by", "for"})
_ENGLISH_SHARE = 0.6


@dataclass(frozen=True)
class English:
    ages: Ages

    code = "en"
    brackets = (" (= ", ")")
    most_rounds = 5
    # Its masked LM also rates the other sources' wordings.
    last_resorts = frozenset[str]()
    sentences = staticmethod(split_sentences)
    facts = staticmethod(facts)
    grade = staticmethod(quick_grade)

    @property
    def signature(self) -> str:
        return f"en|ages:{self.ages.signature}"

    def is_language_of(self, text: str) -> bool:
        sample = text[:5000]
        words = _LATIN_WORD.findall(sample)
        if len(words) <= len(_OTHER_LETTER.findall(sample)) / 2:
            return False
        lower = [word.lower() for word in words]
        ours, theirs = (sum(map(own.__contains__, lower)) for own in (_ENGLISH, _FOREIGN))
        if theirs > 1 + 2 * ours or (ours and not theirs):
            return ours > theirs
        # Names say nothing about the language.
        common = [re.sub("['’-].*", "", word) for word in words if word.islower()] or [
            w.lower() for w in words
        ]
        if not any(map(str.islower, words)) and any(map(_is_known, common)):
            return not theirs
        known = sum(word not in _FOREIGN and _is_known(word) for word in common)
        return known >= _ENGLISH_SHARE * len(common) or (
            len(common) < 3 and sample.isascii() and not _FOREIGN & set(common)
        )

    def detect(
        self, text: str, reader: Level, known: frozenset[str], glossary: Glossary
    ) -> list[Finding]:
        return detect.detect(text, reader, known, glossary, self.ages)

    def select(self, text: str, span: Span) -> Finding | None:
        return detect.select(text, span, self.ages)

    def words(self, text: str) -> list[Span]:
        return [
            Span(t.start, t.end).shifted(s.start)
            for s in split_sentences(text)
            for t in tokenize(s.of(text))
            if t.is_word
        ]

    def profile(self, text: str, reader: Level, known: frozenset[str]) -> Profile:
        return profile(text, reader, known, self.ages)

    def highest_age(self, sentence: str) -> float:
        return detect.rating_of(tokenize(sentence), self.ages).age

    def legend(self, reader: Level) -> list[str]:
        return [level.name for level in LEVELS[1:] if is_age(reader) or level > reader]

    def odds(self, finding: Finding) -> Odds:
        # Someone who asks about one word wants to see a choice.
        return Odds(0.04, 0, 0.5) if finding.target.selected else Odds(0.3, 0.15, 0.42)

    def explained_terms(self, sentence: str) -> set[str]:
        tokens = tokenize(sentence) if EXPLANATION.search(sentence) else ()
        return {token.lemma for token in tokens if EXPLANATION.match(sentence, token.end)}

    def word_of(self, finding: Finding) -> str:
        return str(finding.target.base)

    def core_of(self, finding: Finding) -> Span:
        target = finding.target
        span: Span = target.span(target.first, target.last)
        return span.shifted(finding.sentence.start)

    def are_opposites(self, one: str, other: str) -> bool:
        return other in wordnet.opposites(one)

    def words_beyond(self, reader: Level) -> frozenset[str]:
        return _words_beyond(self.ages, reader)

    def spellings(self, finding: Finding) -> Sequence[str]:
        return list(finding.target.spellings)

    def wording_of(self, finding: Finding, replacement: str) -> str:
        target = finding.target
        words = replacement.lower().split()
        words = (
            words[1:] if target.opening < target.first and words[:1] in (["a"], ["an"]) else words
        )
        nouns = [token.word for token in target.tokens[target.last : target.closing]]
        if nouns and words[: len(nouns)] == nouns:
            return ">" + " ".join(words[len(nouns) :])
        words = words[: -len(nouns)] if nouns and words[-len(nouns) :] == nouns else words
        if words and target.head.pos in ("n", "v") and target.head.word != target.head.lemma:
            head = 0 if target.head.pos == "v" else -1
            lemmas = [one for one in lemmas_of(words[head], target.head.pos) if one != words[head]]
            words[head] = (*lemmas, words[head])[0]
        return " ".join(words)

    def content_words(self, text: str) -> list[str]:
        return [token.lemma for token in tokenize(text) if token.pos != "other"]

    def advise(self, text: str, sentences: Sequence[Span], rules: Set[str]) -> Iterable[Advice]:
        """The rule sets are all for Japanese."""
        return ()

    def explaining(self, text: str, finding: Finding) -> Edit | None:
        if not finding.explanation or finding.target.closing > finding.target.last:
            return None
        explained = finding.text + finding.explanation.join(self.brackets)
        return Edit(finding.span, finding.text, explained, "explanation")

    def options(
        self,
        finding: Finding,
        reader: Level,
        sources: Sequence[str],
        model: LanguageModel | None,
        offered: Mapping[str, Sequence[str]],
    ) -> list[Option]:
        if finding.kind == "term":
            return []
        found = candidates.options(finding.target, reader, sources, model, offered, self.ages)
        return [option for option in found if option.text.lower() != finding.text.lower()]

    def is_selected(self, finding: Finding) -> bool:
        return bool(finding.target.selected)

    def slot(self, finding: Finding) -> Slot:
        target = finding.target
        text, (start, end) = target.sentence, target.span(target.opening, target.closing)
        return Slot(text[:start], text[start:end], text[end:], target.base)

    def plain(self, text: str) -> str:
        return " ".join(EXPLANATION.sub("", text).split())


@lru_cache(maxsize=2)
def _words_beyond(ages: Ages, reader: Level) -> frozenset[str]:
    hard = {word for word in listed_words() if not ages.rate(word).is_within(reader)}
    forms = {form for word in hard for form in all_forms(word)}
    return frozenset(form for form in forms if form in hard or not is_listed(form))


def _is_known(word: str) -> bool:
    stems = (word, word[:-1], word[:-2], word[:-3], word[:-3] + "e", word[:-3] + "y", word[:-4])
    is_inflected = word.endswith(("s", "ed", "ing", "er", "est", "n"))
    return (
        is_listed(word)
        or (is_inflected and any(len(s) > 1 and is_listed(s) for s in stems))
        or bool(lemmas_of(word, "v"))
    )
