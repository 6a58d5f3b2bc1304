"""A word as the writer sees it: one or more tokens, with what the lexicon knows about it."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from ..text import Level, Token
from .characters import kanji_of
from .conjugation import Phrase
from .grammar import Chain
from .levels import headword_difficulty, listed, token_difficulty
from .lexicon import Entry, lexicon
from .vocabulary import word_facts

WordClass = Literal["verb", "adjective", "noun", "fixed", "term"]


@dataclass(frozen=True, slots=True)
class Word:
    """Tokens `first` up to `last` are the content part; its function part runs on to `end`."""

    first: int
    last: int
    base: str
    word_class: WordClass
    difficulty: float
    reading: str = ""
    entries: tuple[Entry, ...] = ()
    # The members of a compound that the lexicon lacks as a whole.
    parts: tuple["Word", ...] = ()
    phrase: Phrase | None = None
    chain: Chain = ()
    end: int = 0
    lemma: str = ""

    @property
    def stop(self) -> int:
        return max(self.last, self.end)

    @property
    def spellings(self) -> tuple[str, ...]:
        written = (self.base, self.lemma, *(entry.headword for entry in self.entries[:1]))
        return tuple(form for word in written if word for form in (word, word.removesuffix("する")))

    @property
    def estimate(self) -> float:
        """Its difficulty by the estimator alone, which a JLPT list does not hold down."""
        rows = filter(None, map(word_facts, self.spellings))
        return next(
            (row.estimate for row in rows if row.difficulty == self.difficulty), self.difficulty
        )

    def is_among(self, known: Set[str], reader: Level) -> bool:
        """Whether the word, or each part of it beyond the reader's level, is known."""
        if not known:
            return False
        # A textbook's 勉強する teaches 勉強 too.
        if any(form in known or form + "する" in known for form in self.spellings):
            return True
        hard = [part for part in self.parts if part.difficulty > reader.limit]
        return bool(hard) and all(part.is_among(known, reader) for part in hard)

    @property
    def has_hard_grammar(self) -> bool:
        return any(link.is_hard for link in self.chain)

    @property
    def explanation(self) -> str:
        if self.entries:
            meanings = [entry.meaning for entry in self.entries if entry.meaning]
            return meanings[0] if self.word_class == "term" else "／".join(dict.fromkeys(meanings))
        known = (part for part in self.parts if part.difficulty > 0.45 and part.explanation)
        return "。".join(f"{part.base}は「{part.explanation}」" for part in known)


def word_at(
    tokens: Sequence[Token], first: int, word_class: WordClass, pos: tuple[str, ...]
) -> Word:
    """Look up `tokens`, which start at index `first`, as one word in its dictionary form."""
    found = _looked_up(tuple(token[2:] for token in tokens), pos)
    base, difficulty, reading, entries, lemma = found
    last = first + len(tokens)
    return Word(first, last, base, word_class, difficulty, reading, entries, lemma=lemma)


@lru_cache(maxsize=50_000)
def _looked_up(
    placeless: tuple[tuple[Any, ...], ...], pos: tuple[str, ...]
) -> tuple[str, float, str, tuple[Entry, ...], str]:
    *leading, final = tokens = [Token(0, 0, *fields) for fields in placeless]
    prefix = "".join(token.surface for token in leading)
    base = prefix + final.base
    reading = "".join(token.reading for token in tokens)
    entries = lexicon().find(base, prefix + final.lemma, reading, pos)
    if final.lemma == "為る" and len(leading) == 1:
        entries = entries or lexicon().find(base, leading[0].lemma + "する", reading, pos)
    # UniDic files 納める under 収める, which is another word to a reader.
    is_same_word = set(kanji_of(base)) <= set(kanji_of(prefix + final.lemma))
    lemma = prefix + final.lemma if is_same_word else ""
    difficulty = _difficulty(tokens, base, entries)
    reading = entries[0].reading if entries else reading
    return base, difficulty, reading, tuple(entries), lemma


def _difficulty(tokens: Sequence[Token], base: str, entries: Sequence[Entry]) -> float:
    if len(tokens) == 1:
        return token_difficulty(tokens[0])
    if entries:
        return headword_difficulty(entries[0])
    hardest = max(map(token_difficulty, tokens))
    whole = listed(base.removesuffix("する"))
    # A compound that needed no entry (子供たち) is hardly harder than its parts.
    return hardest if whole is None else min(whole, hardest + 0.1)
