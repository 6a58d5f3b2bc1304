"""What a grade rests on, counted once for each kind of token and then only added up."""

import re
import struct
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from ..text import SENTENCES_KEPT
from .characters import is_japanese_word, kanji_of
from .grammar import all_steps
from .kanji import NOT_TAUGHT, kanji_facts
from .levels import BY_NAME, token_difficulty
from .lexicon import lexicon
from .tagger import is_content, read_tag, tag

STOPS = ("。", "？", "！", "．")
_HARD_AUXILIARIES = ("れる", "られる", "せる", "させる", "べし", "まい", "ごとし")


class Counts(NamedTuple):
    """The two difficulties are sums of hundredths."""

    sentences: int = 0
    tokens: int = 0
    stops: int = 0
    kango: int = 0
    wago: int = 0
    verbs: int = 0
    particles: int = 0
    words: int = 0
    word_difficulty: int = 0
    beyond_n4: int = 0
    beyond_n2: int = 0
    kanji: int = 0
    kanji_difficulty: int = 0
    polite: int = 0
    hard_grammar: int = 0


# Counts stand side by side in one integer, so that a single addition sums them all: several times
# faster than tuples. After the fields of Counts come the kanji of each school year.
_FIELDS = struct.Struct(f"<{len(Counts._fields)}I")
_YEARS = struct.Struct(f"<{NOT_TAUGHT}I")


def _packed(counts: Iterable[int]) -> int:
    return int.from_bytes(_FIELDS.pack(*counts), "little")


_A_SENTENCE, _A_PATTERN = _packed(Counts(sentences=1)), _packed(Counts(hard_grammar=1))


@lru_cache(maxsize=SENTENCES_KEPT)
def counted(sentence: str, is_first: bool) -> int:
    """The sum of several is that of their text."""
    # After a full stop, the tagger reads a sentence as it would within the whole text.
    lines = tag(sentence) if is_first else tag("。" + sentence)[1:]
    patterns = len(_hard_patterns().findall(sentence))
    return sum(map(_of_token, lines or tag("。")), _A_SENTENCE + patterns * _A_PATTERN)


def counts_in(total: int) -> Counts:
    return Counts._make(_FIELDS.unpack_from(_bytes(total)))


def kanji_by_year(total: int) -> tuple[int, ...]:
    return _YEARS.unpack_from(_bytes(total), _FIELDS.size)


def _bytes(total: int) -> bytes:
    return total.to_bytes(_FIELDS.size + _YEARS.size, "little")


@lru_cache(maxsize=100_000)
def _of_token(line: str) -> int:
    token = read_tag(line)
    is_word = is_content(token) and bool(is_japanese_word(token.surface))
    # A name has to be read, but not to be known.
    difficulty = token_difficulty(token) if is_word and token.subpos != "固有名詞" else 0.0
    is_auxiliary = token.pos == "助動詞"
    counts = Counts(
        tokens=1,
        stops=token.surface in STOPS,
        kango=token.origin == "漢",
        wago=token.origin == "和",
        verbs=token.pos == "動詞" and token.subpos != "非自立可能",
        particles=token.pos == "助詞",
        words=is_word,
        word_difficulty=round(100 * difficulty),
        beyond_n4=difficulty > BY_NAME["N4"].limit,
        beyond_n2=difficulty > BY_NAME["N2"].limit,
        polite=token.lemma in ("ます", "です", "下さる"),
        hard_grammar=is_auxiliary and (token.lemma in _HARD_AUXILIARIES or token.surface == "ず"),
    )
    return sum(map(_of_character, token.surface), _packed(counts))


@lru_cache(maxsize=20_000)
def _of_character(character: str) -> int:
    if not kanji_of(character):
        return 0
    facts = kanji_facts(character)
    years = _YEARS.pack(*(year == facts.year for year in range(1, NOT_TAUGHT + 1)))
    counts = Counts(kanji=1, kanji_difficulty=round(100 * facts.level.limit))
    return int.from_bytes(_FIELDS.pack(*counts) + years, "little")


@cache
def _hard_patterns() -> re.Pattern[str]:
    """Function expressions and compound particles beyond N4, as far as their spelling tells."""
    steps = (s for s in all_steps().values() if s.is_hard or s.role == "copula")
    texts = {s.stem for s in steps}
    texts |= {e.headword for e in lexicon().entries if e.pos == "particle" and int(e.rating) > 30}
    ordered = sorted((text for text in texts if len(text) > 2), key=lambda text: (-len(text), text))
    ordered[:0] = ["である", "であっ", "であり", "ており", "でおり"]
    # `re` tries every alternative in turn, so they are grouped by their first character.
    groups = groupby(sorted(ordered, key=lambda text: text[0]), lambda text: text[0])
    return re.compile(
        "|".join(f"{first}(?:{'|'.join(text[1:] for text in own)})" for first, own in groups)
    )
