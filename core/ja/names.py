"""Names and numbers, which are never flagged."""

from collections.abc import Sequence
from functools import cache

from ..assets import read_table
from ..text import Token
from .characters import is_japanese_word, is_katakana
from .levels import listed

# What stands before these is a name.
NAMING = ("と名付", "と名づ", "と命名", "と改称", "と改名", "と号")


def is_number(token: Token) -> bool:
    return token.subpos == "数詞" or token.surface[0].isdigit()


def is_name(token: Token) -> bool:
    if token.subpos == "固有名詞":
        return True
    # Latin script, and katakana that no dictionary knows, is almost always a name.
    unknown = listed(token.surface) is None and listed(token.lemma) is None
    return not is_japanese_word(token.surface) or (unknown and bool(is_katakana(token.surface)))


def ends_name(token: Token) -> bool:
    """Whether the token makes a name of what stands before it (浄土 + 院, 朝日 + 新聞)."""
    # The tagger finds 大寺 in 東大寺.
    return token.surface in _name_endings("any") or token.surface.endswith("寺")


def is_place(word: str) -> bool:
    """Whether a word that the lexicon lacks is named like a place (高瀬川, 南西諸島)."""
    return len(word) > 2 and word.endswith(_name_endings("place"))


def continues_name(token: Token) -> bool:
    """Whether the token belongs to a name before it (京都 + 府, 鈴木 + 家 + 住宅)."""
    return (
        token.surface in _name_endings("name") + _name_endings("place")
        or token.pos == "接尾辞"
        or len(token.surface) == 1
    )


def counts(token: Token) -> bool:
    """Whether the token, after a number, is its unit."""
    return "助数詞" in token.usage or token.pos == "接尾辞" or len(token.surface) == 1


def in_titles(tokens: Sequence[Token]) -> set[int]:
    """The tokens inside 『』, which holds the title of a work."""
    inside: set[int] = set()
    opened = None
    for index, token in enumerate(tokens):
        if token.surface == "『":
            opened = index
        elif token.surface == "』" and opened is not None:
            inside.update(range(opened, index))
            opened = None
    return inside


@cache
def _name_endings(kind: str) -> tuple[str, ...]:
    return next(
        tuple(row[1].split()) for row in read_table("ja/name_endings.tsv") if row[0] == kind
    )
