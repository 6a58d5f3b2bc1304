"""Tokens, cut again where the tagger has run across the end of a heritage term."""

from ..text import Token
from .lexicon import lexicon
from .nouns import is_nominal
from .tagger import tokenize


def segment(text: str) -> list[Token]:
    """切妻造本瓦葺 is 切妻造 and 本瓦葺, though UniDic finds the word 造本 in it."""
    tokens: list[Token] = []
    for token in tokenize(text):
        cut = _term_end(text, tokens[-3:], token)
        if cut is None:
            tokens.append(token)
            continue
        for start, end in ((token.start, cut), (cut, token.end)):
            surface = text[start:end]
            tokens.append(
                Token(start, end, surface, surface, surface, "", "名詞", "普通名詞", "一般", "*")
            )
    return tokens


def _term_end(text: str, before: list[Token], token: Token) -> int | None:
    if len(token.surface) != 2 or token.pos != "名詞" or not before or not is_nominal(before[-1]):
        return None
    cut = token.start + 1
    if not any(_is_term(text[earlier.start : cut]) for earlier in before):
        return None
    opens_term = any(_is_term(text[cut : cut + length]) for length in range(2, 6))
    return (
        cut
        if opens_term or (not lexicon().spelled(token.surface) and _is_term(token.surface[1]))
        else None
    )


def _is_term(text: str) -> bool:
    return any(entry.pos == "term" for entry in lexicon().spelled(text))
