"""The one adapter from fugashi and UniDic to our own tokens."""

import threading
from functools import cache, lru_cache

import fugashi
import unidic_lite

from ..text import Token
from .characters import hiragana

CONTENT = frozenset({"名詞", "動詞", "形容詞", "形状詞", "副詞", "接続詞", "連体詞", "代名詞"})
# MeCab's time is quadratic in a run of one character class, so long input goes in pieces.
_PIECE = 1000
# One tagger for all threads: Streamlit starts a thread for each run, and fugashi never frees a
# tagger's dictionary.
_lock = threading.Lock()


def tokenize(text: str) -> list[Token]:
    """Tokens of normalised text."""
    tokens = []
    position = 0
    for line in tag(text):
        token = read_tag(line)
        start = text.index(token.surface, position)
        position = start + len(token.surface)
        tokens.append(Token(start, position, *token[2:]))
    return tokens


def tag(text: str) -> list[str]:
    """MeCab's line for each token: cheap, and a key under which to cache what follows from it."""
    lines: list[str] = []
    start = 0
    while start < len(text):
        end = start + _PIECE
        if end < len(text):
            end = text.rfind("、", start + _PIECE // 2, end) + 1 or end
        with _lock:
            lines += _tagger().parse(text[start:end]).split("\n")[:-1]
        start = end
    return lines


@lru_cache(maxsize=50_000)
def read_tag(line: str) -> Token:
    """The token of one line, without its place."""
    surface, _, features = line.partition("\t")
    # Quoted commas occur only in the accent fields, after the ones read here.
    field = features.split(",", 19)
    if len(field) < 19:
        return Token(0, 0, surface, surface, surface, "", field[0], field[1], field[2])
    lemma = field[7].partition("-")[0] or surface
    reading = hiragana(field[18])
    pos, subpos, usage, _, inflection = field[:5]
    base, origin, kana = field[10], field[12], hiragana(field[17])
    return Token(0, 0, surface, base, lemma, reading, pos, subpos, usage, inflection, origin, kana)


def is_content(token: Token) -> bool:
    return token.pos in CONTENT and token.subpos not in ("数詞", "助動詞語幹")


@cache
def _tagger() -> fugashi.GenericTagger:
    # Named outright, since fugashi prefers the full UniDic where that is installed.
    folder = unidic_lite.DICDIR
    return fugashi.GenericTagger(f'-d "{folder}" -r "{folder}/mecabrc" -O ""')
