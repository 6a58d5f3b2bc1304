"""Detect, generate, validate and rank: the one path that the pages and the command share."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Literal

from . import VERSION
from .assets import ASSETS
from .en.language import English
from .en.levels import Ages
from .glossary import Glossary
from .ja.characters import is_japanese_word
from .ja.language import Japanese
from .language import Language
from .learning import Learned, Tally
from .memos import Memo, memo_of, per_sentence
from .models.interface import Generator, LanguageModel
from .models.server import ChatServer
from .ranking import acceptability, mean_rank_order
from .text import (
    LONGEST_TEXT,
    Advice,
    Candidate,
    Finding,
    Grade,
    InputError,
    Level,
    Odds,
    Option,
    Slot,
    Span,
)

Purpose = Literal["showing", "applying", "fitting"]

MOST_CANDIDATES = 5
# The model assesses only this many, the best by what is known without it.
_ASSESSED = 8
# Nor one that has less than this share of the chance that it needs: the model all but never lifts it.
_WITHIN_REACH = 0.5
# With this many good options, a language's last resorts are not asked.
_ENOUGH = 2
# The ranker knows nothing of a wording that only the team offers.
_TEAMS_OWN = 0.6


@dataclass(frozen=True)
class Method:
    name: str
    sources: tuple[str, ...]
    # The paper's methods rank by mean rank, and show all that is easy enough.
    by_mean_rank: bool = False
    # Ranking features to leave out, for measuring what each is worth.
    without: frozenset[str] = frozenset()


DEFAULT_METHOD = Method(
    "hiraku",
    ("glossary", "lexicon", "derived", "compound", "dictionary", "masked-lm", "chat", "team"),
)
METHODS = {
    method.name: method
    for method in (
        DEFAULT_METHOD,
        Method("kato-mask", ("masked-lm-mask",), by_mean_rank=True),
        Method("kato-average", ("masked-lm-average",), by_mean_rank=True),
        Method("kato-average-dropout", ("masked-lm",), by_mean_rank=True),
        Method("single-dropout", ("single-dropout",), by_mean_rank=True),
        Method("single-pair", ("single-pair",), by_mean_rank=True),
        Method("dictionary", ("dictionary",), by_mean_rank=True),
    )
}
JAPANESE: Language = Japanese()
LANGUAGES = {language.code: language for language in (JAPANESE, English(Ages()))}
_NO_GLOSSARY, _NOTHING_LEARNED = Glossary(), Learned()


def language_of(text: str) -> Language:
    return next((one for one in LANGUAGES.values() if one.is_language_of(text)), JAPANESE)


@dataclass(frozen=True)
class Engine:
    """Without a model it still finds everything, and ranks the lexicon's and dictionary's words."""

    reader: Level
    model: LanguageModel | None = None
    method: Method = DEFAULT_METHOD
    language: Language = JAPANESE
    # Words that the readers have been taught, whatever their level.
    known: frozenset[str] = frozenset()
    glossary: Glossary = _NO_GLOSSARY
    learned: Learned = _NOTHING_LEARNED
    # One more source of candidates, asked whenever the model is.
    chat: ChatServer | None = None
    rules: frozenset[str] = frozenset()
    # The keys of advice that a writer has turned down.
    dismissed: frozenset[str] = frozenset()

    @property
    def signature(self) -> str:
        model = self.model.signature if self.model else "none"
        return (
            f"hiraku:{VERSION}|language:{self.language.signature}|level:{self.reader.name}"
            f"|method:{self.method.name}|model:{model}|data:{_data_digest(self.language.code)}"
            + (f"|known:{_words_digest(self.known)}" if self.known else "")
            + (f"|glossary:{self.glossary.digest}" if self.glossary else "")
            + (f"|learned:{self.learned.serial}" if self.learned.tallies else "")
            + (f"|chat:{self.chat.signature}" if self.chat else "")
        )

    def refusal(self, text: str, language_given: bool = False) -> str | None:
        """Why nothing can be said about the text: empty, wordless or foreign."""
        if not any(map(str.isalpha, text)) and not self.language.is_language_of(text):
            return "wordless" if text.strip() else "empty"
        return None if language_given or self.language.is_language_of(text) else "foreign"

    @staticmethod
    def refuse_long(text: str) -> None:
        if len(text) > LONGEST_TEXT:
            message = "the text has {length:,} characters; the limit is {limit:,}"
            raise InputError(message, length=len(text), limit=LONGEST_TEXT)

    def grade(self, text: str) -> Grade:
        self.refuse_long(text)
        return self.language.grade(text)

    def memos(self, text: str) -> list[Memo]:
        """While these are held, no sentence of the text is analysed twice."""
        self.refuse_long(text)
        return [memo_of(span.of(text)) for span in self.language.sentences(text)]

    def check(self, text: str) -> list[Finding]:
        return [f.shifted(span.start) for span, found in self.by_sentence(text) for f in found]

    def by_sentence(self, text: str) -> list[tuple[Span, list[Finding]]]:
        """Each sentence with its findings, whose spans count from the sentence's start."""
        self.refuse_long(text)
        explained: set[str] = set()
        result = []
        for span in self.language.sentences(text):
            found, newly_explained = _detect(
                span.of(text), self.language, self.reader, self.known, self.glossary
            )
            explained |= newly_explained
            result.append((span, [f for f in found if self.language.word_of(f) not in explained]))
        return result

    def advice(self, text: str) -> list[Advice]:
        found = self.language.advise(text, self.language.sentences(text), self.rules)
        return [a for a in found if not self.dismissed or a.key(text) not in self.dismissed]

    def select(self, text: str, span: Span) -> Finding:
        self.refuse_long(text)
        if not 0 <= span.start < span.end <= len(text):
            raise InputError(f"start and end must mark a word within the text (0 to {len(text)})")
        for sentence in self.language.sentences(text):
            if sentence.overlaps(span):
                finding = self.language.select(sentence.of(text), span.shifted(-sentence.start))
                if finding:
                    return finding.shifted(sentence.start)
        raise InputError("there is no word between start and end")

    def candidates(
        self, text: str, finding: Finding, purpose: Purpose = "showing"
    ) -> list[Candidate]:
        sentence = finding.sentence.of(text)
        span = finding.span.shifted(-finding.sentence.start)
        return [
            Candidate(
                o.text,
                span.replaced(sentence, o.text),
                o.level,
                _credited(o),
                score,
                o.entry,
                o.is_within,
            )
            for o, score in self.shown(finding, self.assessed(finding, purpose))
        ]

    def offered(self, finding: Finding) -> dict[str, list[str]]:
        """The wordings that people have given for the finding's word, by source."""
        term = self.glossary.find(self.language.spellings(finding)) if self.glossary else None
        teams = [entry for entry, tally in self.tallies(finding).items() if tally.is_teams]
        return {"glossary": term.wordings if term else [], "team": sorted(teams)}

    def tallies(self, finding: Finding) -> Mapping[str, Tally]:
        is_learning = "team" in self.method.sources
        return self.learned.of(self.language.word_of(finding)) if is_learning else {}

    def _without_last_resorts(self) -> "Engine":
        sources = tuple(s for s in self.method.sources if s not in self.language.last_resorts)
        return replace(self, method=replace(self.method, sources=sources))

    def assessed(self, finding: Finding, purpose: Purpose = "fitting") -> list[Option]:
        """The options that are worth ranking, with all their features.

        Except for fitting, the model is not asked what would hardly change the outcome.
        """
        offered, odds = self.offered(finding), self.language.odds(finding)
        if self.chat and self.model and "chat" in self.method.sources and finding.kind != "term":
            offered["chat"] = _asked(self.chat, self.language.slot(finding))
        sparing = purpose != "fitting" and self.model is not None and not self.method.by_mean_rank
        first = self._without_last_resorts() if sparing else self
        options = first._options(finding, offered)
        if purpose == "showing" and first.method != self.method:
            good = [o for o in options if o.is_within and self.chance(o) >= odds.to_be_shown]
            if len(good) < _ENOUGH:
                options = self._options(finding, offered)
        if not self.language.is_selected(finding):
            reaching = [
                option
                for option in options
                if option.is_within or option.source == "glossary" or option.tally.is_teams
            ]
            # Where no trusted wording reaches the level, one that is easier still helps.
            if self.method.by_mean_rank or any(
                self.chance(o) >= odds.to_be_shown for o in reaching
            ):
                options = reaching
        if not self.method.by_mean_rank:
            options = sorted(options, key=lambda option: -self.chance(option))[:_ASSESSED]
        if not (self.model and options):
            return options
        slot = self.language.slot(finding)
        (similarities,) = self.model.word_similarity([slot.word], [o.wording for o in options])
        for option, similarity in zip(options, similarities, strict=True):
            option.features["word_similarity"] = similarity
        if sparing:
            options = self._hopeful(options, odds)
        if sparing and purpose == "applying":
            options = [o for o in options if self.chance(o) >= odds.to_be_applied - odds.sway]
            if any(self.chance(o) >= odds.to_be_applied + odds.sway for o in options):
                return options
        texts = [self.language.plain(option.text) for option in options]
        assessments = self.model.assess(slot, texts) if texts else []
        for option, features in zip(options, assessments, strict=True):
            option.features |= features
        return options

    def _options(self, finding: Finding, offered: Mapping[str, list[str]]) -> list[Option]:
        sources, tallies = self.method.sources, self.tallies(finding)
        options = self.language.options(finding, self.reader, sources, self.model, offered)
        for option in options:
            option.tally = tallies.get(option.entry, Tally())
        return options

    def _hopeful(self, options: list[Option], odds: Odds) -> list[Option]:
        chances = list(map(self._chance_to_be_shown, options))
        needed = odds.to_be_shown if max(chances) >= odds.to_be_shown else odds.to_be_the_only_one
        return [o for o, own in zip(options, chances, strict=True) if own >= _WITHIN_REACH * needed]

    def _chance_to_be_shown(self, option: Option) -> float:
        """One that the team passes over sinks, but is not hidden."""
        return max(self.chance(option), self._prior(option))

    def shown(self, finding: Finding, options: list[Option]) -> list[tuple[Option, float]]:
        odds = self.language.odds(finding)
        scores = {option.text: self.chance(option) for option in options}
        if self.method.by_mean_rank:
            ranked = mean_rank_order(options)
        else:
            ranked = sorted(options, key=lambda option: -scores[option.text])
            best = {option.text: self._chance_to_be_shown(option) for option in ranked}
            good = [o for o in ranked if best[o.text] >= odds.to_be_shown]
            ranked = good or [o for o in ranked[:1] if best[o.text] >= odds.to_be_the_only_one]
        return [(option, scores[option.text]) for option in ranked[:MOST_CANDIDATES]]

    def chance(self, option: Option) -> float:
        return option.tally.adjusted(self._prior(option))

    def _prior(self, option: Option) -> float:
        if option.source == "team":
            return _TEAMS_OWN
        if option.source == "chat":
            # The ranker was fitted without this source, so it is rated as a lexicon's later wording.
            option = replace(
                option, features=option.features | {"lexicon": 1.0, "lexicon_position": 2.0}
            )
        return acceptability(
            option, self.language.code, self.model is not None, self.method.without
        )


def _asked(chat: Generator, slot: Slot) -> list[str]:
    sentence = " ".join(f"{slot.left[-200:]}【{slot.original}】{slot.right[:200]}".split())
    reply = chat.complete(
        f"次の文の「{slot.word}」を、やさしい日本語に言いかえてください。"
        f"言いかえだけを、辞書の形で、1行に1つずつ5つ書いてください。\n文: {sentence}",
        60,
    )
    lines = (re.sub(r"^[\W\d]+|\W+$", "", line) for line in re.split("[\n、,]", reply))
    return [line for line in lines if is_japanese_word(line) and len(line) < 20][:MOST_CANDIDATES]


def _credited(option: Option) -> str:
    return "team" if option.tally.is_teams and option.source != "glossary" else option.source


@per_sentence
def _detect(
    sentence: str, language: Language, reader: Level, known: frozenset[str], glossary: Glossary
) -> tuple[list[Finding], set[str]]:
    return language.detect(sentence, reader, known, glossary), language.explained_terms(sentence)


@lru_cache(maxsize=4)
def _words_digest(words: frozenset[str]) -> str:
    return hashlib.sha256(" ".join(sorted(words)).encode()).hexdigest()[:8]


@cache
def _data_digest(language: str) -> str:
    digest = hashlib.sha256()
    for path in sorted((ASSETS / language).rglob("*.tsv")):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]
