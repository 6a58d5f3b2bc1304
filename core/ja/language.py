"""Japanese as the engine sees it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..models.interface import LanguageModel
from ..text import Edit, Finding, Level, Option, Slot, Span
from . import candidates
from .advice import advise
from .analysis import analyse
from .characters import HIRAGANA, JAPANESE, KATAKANA, kanji_of
from .detect import detect, select
from .facts import facts
from .generalise import wording_of
from .grading import grade
from .levels import BY_NAME, LEVELS
from .normalise import EXPLAINED, RUBY, normalise
from .sentences import split_sentences
from .tagger import is_content, tokenize

_JAPANESE = re.compile(f"[{JAPANESE}\u2e80-\u2fdf\uff66-\uff9f]+")
_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]")
_HANGUL = re.compile("[가-힣]")
_LATIN_WORD = re.compile("[A-Za-z]+")


class Japanese:
    code = "ja"
    brackets = ("＜＝", "＞")
    sentences = staticmethod(split_sentences)
    detect = staticmethod(detect)
    select = staticmethod(select)
    grade = staticmethod(grade)
    facts = staticmethod(facts)
    advise = staticmethod(advise)

    def is_language_of(self, text: str) -> bool:
        # Chinese has no kana, and characters that Shift_JIS lacks.
        if not _KANA.search(text):
            kanji = kanji_of(normalise(text[:200]).text)
            if len(kanji) - len(kanji.encode("cp932", "ignore")) // 2 >= 2:
                return False
        sample = text[:20_000]
        foreign = len(_HANGUL.findall(sample)) + len(_LATIN_WORD.findall(sample))
        return sum(map(len, _JAPANESE.findall(sample))) > foreign / 2

    def legend(self, reader: Level) -> list[str]:
        # Grammar beyond N4 is flagged for every reader.
        return [level.name for level in LEVELS if level > min(reader, BY_NAME["N4"])]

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
        return [option for option in found if option.text != finding.text]

    def is_selected(self, finding: Finding) -> bool:
        return bool(finding.target.selected)

    def slot(self, finding: Finding) -> Slot:
        target = finding.target
        text, (start, end) = target.sentence.text, target.extent
        return Slot(text[:start], text[start:end], text[end:], target.word.base)

    def plain(self, text: str) -> str:
        return normalise(text).text
