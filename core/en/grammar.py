"""Finding the constructions of assets/en/grammar.tsv."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from ..assets import read_table
from ..text import SENTENCES_KEPT, Span
from .tagger import tokenize

YEARS = {1: "中1", 2: "中2", 3: "中3", 4: "高校"}
RELATIVE = "relative-pronoun"
_NOUN = (
    "(?:<:PNP|PNI|PNX>|<this|that>|(?:<:AT0|DPS|DT0>)?(?:<:AJ.|CRD|ORD>){0,2}(?:<:NN.|NP0>){1,2})"
)
_NAMED = {
    "GAP": "(?:<:AV0|XX0>){0,2}",
    # The subject that a question puts after its first verb.
    "ASKED": f"(?:(?:<n't>)?{_NOUN}(?=.*<\\?>))?",
    "SUBJECT": f"(?:{_NOUN}|<there>)",
    "NOUN": _NOUN,
}
# Patterns look ahead to a sentence's end, so an endless one is taken in pieces.
_PIECE = 120


class Construction(NamedTuple):
    span: Span
    name: str


class Described(NamedTuple):
    year: int
    japanese: str
    pattern: re.Pattern[str]


@cache
def constructions() -> dict[str, Described]:
    rows = read_table("en/grammar.tsv")
    return {name: Described(int(year), ja, _compiled(pattern)) for name, year, ja, pattern in rows}


def years_with(changes: Mapping[str, int]) -> dict[str, int]:
    return {name: changes.get(name, row.year) for name, row in constructions().items()}


@lru_cache(maxsize=SENTENCES_KEPT)
def find(sentence: str) -> tuple[Construction, ...]:
    """All but the relative that, which tags do not tell from the conjunction."""
    return tuple(sorted(_found(sentence)))


def _found(sentence: str) -> Iterator[Construction]:
    everything = [token for token in tokenize(sentence) if token.word not in "\"'‘’“”"]
    for start in range(0, len(everything), _PIECE):
        tokens = everything[start : start + _PIECE]
        # Each token is "word lemma tag" and a semicolon.
        line = "".join(f"{t.word} {t.lemma} {t.tag}".replace(";", ":") + ";" for t in tokens)
        for name, (_, _, pattern) in constructions().items():
            for match in pattern.finditer(line):
                group = next((key for key, text in match.groupdict().items() if text), 0)
                first, last = (line.count(";", 0, edge) for edge in match.span(group))
                yield Construction(Span(tokens[first].start, tokens[last - 1].end), name)


def _compiled(pattern: str) -> re.Pattern[str]:
    for name, meaning in _NAMED.items():
        pattern = re.sub(rf" ?\b{name}\b ?", lambda _, m=meaning: m, pattern)  # type: ignore[misc]
    return re.compile("(?:^|(?<=;))(?:" + re.sub(r"(?<!\?P)<([^<>]*)>", _token, pattern) + ")")


def _token(match: re.Match[str]) -> str:
    tests = ""
    for test in match[1].split():
        negation, kind, choices = re.fullmatch("(!?)([=:]?)(.+)", test).groups()  # type: ignore[union-attr]
        fields = {"": "({}) ", "=": "[^ ;]+ ({}) ", ":": "[^ ;]+ [^ ;]+ ({});"}[kind]
        tests += f"(?{negation or '='}{fields.replace('(', '(?:').format(choices)})"
    return f"(?:{tests}[^;]*;)"
