"""Japanese as the engine sees it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..models.interface import LanguageModel
from ..text import Edit, Finding, InputError, Level, Odds, Option, Slot, Span
from . import candidates
from .advice import advise
from .analysis import analyse
from .characters import HIRAGANA, JAPANESE, KATAKANA, kanji_of
from .detect import detect, select
from .facts import facts
from .generalise import wording_of
from .grading import grade
from .levels import BY_NAME, LEVELS
from .meaning import is_opposite
from .normalise import EXPLAINED, RUBY, normalise
from .profile import profile
from .sentences import split_sentences
from .tagger import is_content, tokenize

_JAPANESE = re.compile(f"[{JAPANESE}\u2e80-\u2fdf\uff66-\uff9f]+")
_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]")
_HANGUL = re.compile("[가-힣]")
_LATIN_WORD = re.compile("[A-Za-z]+")


class Japanese:
    code = signature = "ja"
    # A Japanese sentence may hold a dozen hard words.
    most_rounds = 50
    last_resorts = frozenset({"masked-lm"})
    brackets = ("＜＝", "＞")
    sentences = staticmethod(split_sentences)
    detect = staticmethod(detect)
    select = staticmethod(select)
    grade = staticmethod(grade)
    profile = staticmethod(profile)
    facts = staticmethod(facts)
    advise = staticmethod(advise)

    def is_language_of(self, text: str) -> bool:
        # Chinese has no kana, and characters that Shift_JIS lacks.
        if not _KANA.search(text):
            # English that gives a name in kanji.
            if len(re.findall(r"\b[a-z]+\b", text[:200])) > 1:
                return False
            kanji = kanji_of(normalise(text[:200]).text)
            if len(kanji) - len(kanji.encode("cp932", "ignore")) // 2 >= 2:
                return False
        sample = text[:20_000]
        foreign = len(_HANGUL.findall(sample)) + len(_LATIN_WORD.findall(sample))
        return sum(map(len, _JAPANESE.findall(sample))) > foreign / 2

    def words(self, text: str) -> list[Span]:
        return [
            own.normalised.original(own.tokens[w.first].start, own.tokens[w.last - 1].end).shifted(
                span.start
            )
            for span in split_sentences(text)
            for own in [analyse(span.of(text))]
            for w in own.words
            if w.base
        ]

    def legend(self, reader: Level) -> list[str]:
        # Grammar beyond N4 is flagged for every reader.
        return [level.name for level in LEVELS if level > min(reader, BY_NAME["N4"])]

    def odds(self, finding: Finding) -> Odds:
        # A word can be kept and explained; a predicate cannot.
        to_be_shown = (0.45, 0.18) if finding.kind == "predicate" else (0.3, 0.25)
        return Odds(*to_be_shown, to_be_applied=0.7, sway=0.1)

    def highest_age(self, sentence: str) -> float | None:
        return None

    def explained_terms(self, sentence: str) -> set[str]:
        if not EXPLAINED.search(sentence):
            return set()
        analysed = analyse(sentence)
        return {
            word.base
            for word in analysed.words
            if word.base
            and EXPLAINED.match(
                sentence, analysed.normalised.ends[analysed.tokens[word.stop - 1].end - 1]
            )
        }

    def word_of(self, finding: Finding) -> str:
        return str(finding.target.word.base)

    def core_of(self, finding: Finding) -> Span:
        target = finding.target
        start = target.sentence.tokens[target.word.first].start
        span: Span = target.sentence.normalised.original(start, target.extent.end)
        return span.shifted(finding.sentence.start)

    def are_opposites(self, one: str, other: str) -> bool:
        return is_opposite(one, other, curated=True)

    def words_beyond(self, reader: Level) -> frozenset[str]:
        raise InputError("decoding with words banned is for English")

    def spellings(self, finding: Finding) -> Sequence[str]:
        target = finding.target
        return (
            *target.word.spellings,
            target.sentence.written(target.word.first, target.word.last),
        )

    def wording_of(self, finding: Finding, replacement: str) -> str:
        return wording_of(finding.target, replacement) if finding.target.replace_content else ""

    def content_words(self, text: str) -> list[str]:
        words = [token for token in tokenize(normalise(text).text) if is_content(token)]
        # The いる of 置いている is grammar; the ある of がある is the word.
        return [
            token.lemma for token in [t for t in words if t.subpos != "非自立可能"] or words[:1]
        ]

    def explaining(self, text: str, finding: Finding) -> Edit | None:
        word = finding.target.word
        # A list of senses or of parts is worth showing, but not worth writing into the text.
        is_plain = len(word.entries) == 1 and word.word_class == "noun" and not word.chain
        if not finding.explanation or not (is_plain or finding.kind == "term"):
            return None
        ruby = RUBY.match(text, finding.span.end)
        span = Span(finding.span.start, ruby.end() if ruby else finding.span.end)
        original = span.of(text)
        return Edit(
            span, original, original + finding.explanation.join(self.brackets), "explanation"
        )

    def options(
        self,
        finding: Finding,
        reader: Level,
        sources: Sequence[str],
        model: LanguageModel | None,
        offered: Mapping[str, Sequence[str]],
    ) -> list[Option]:
        found = candidates.options(replace(finding.target, offered=offered), reader, sources, model)
        for option in found:
            option.is_within = option.level <= reader
        return [option for option in found if option.text != finding.text]

    def is_selected(self, finding: Finding) -> bool:
        return bool(finding.target.selected)

    def slot(self, finding: Finding) -> Slot:
        target = finding.target
        text, (start, end) = target.sentence.text, target.extent
        return Slot(text[:start], text[start:end], text[end:], target.word.base)

    def plain(self, text: str) -> str:
        return normalise(text).text
