"""The numbers, dates, names, negations and hedges of a sentence."""

import calendar
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from ..text import SENTENCES_KEPT, Fact
from .levels import is_listed
from .lexicon import lexicon
from .tagger import Token, tokenize

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_VALUES = (
    {word: n for n, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
    | {
        word: 10 * n
        for n, word in enumerate(
            ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2
        )
    }
    | {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
    | {
        f"{word}th": n
        for n, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())
        if n > 12
    }
    | {"twentieth": 20, "twice": 2, "dozen": 12}
)
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_MONTHS = {name.lower(): number for number, name in enumerate(calendar.month_name) if name}
_NEGATIONS = {
    "not",
    "n't",
    "no",
    "never",
    "none",
    "nor",
    "neither",
    "nobody",
    "nothing",
    "cannot",
    "without",
}
_LIKE_NEGATIVE = re.compile(
    r"(?:un|in|im|ir|il|non-?|dis)(?P<rest>.{4,})|.{3,}less|few|little|hardly|rarely|fail|lack|free|stop"
)
_HEDGES = {
    "hearsay": (
        r"\b(?:(?:said|believed|thought|reputed|rumou?red) (?:to|that)|reportedly|allegedly|supposedly|probably"
        r"|possibly|perhaps|apparently|presumably|may have|might|according to (?:legend|tradition))\b",
        r"\b(?:sa(?:y|ys|id)|believ|th(?:ink|ought)|likely|maybe|may|could|seem|appear|stor(?:y|ies)|claim|report|legend)",
    ),
    "roughly": (
        r"\b(?:about|around|approximately|roughly|nearly|almost|circa|ca?\.) ?"
        rf"(?=[\d$£]|(?:{'|'.join(_VALUES)})\b)",
        r"\b(?:about|around|approximately|roughly|nearly|almost|some|close to|or so)\b",
    ),
}


@lru_cache(maxsize=SENTENCES_KEPT)
def facts(text: str) -> tuple[Fact, ...]:
    tokens = tokenize(text)
    found = list(_numbers(tokens))
    for is_name, group in groupby(
        tokens, lambda token: token.is_name and token.word not in _MONTHS
    ):
        if is_name:
            run = list(group)
            found += (
                Fact("name", text[t.start : t.end], text[run[0].start : run[-1].end]) for t in run
            )
    for token in tokens:
        items = (entry.items for entry in lexicon().get(token.lemma, ()))
        if token.word in _NEGATIONS:
            found.append(Fact("negation", "", token.word))
        elif _is_like_negative(token.lemma) or any(
            re.search(r"\b(not?|without|never)\b", i) for i in items
        ):
            found.append(Fact("negation", "", token.word, is_implied=True))
    for value, patterns in _HEDGES.items():
        for is_implied, pattern in enumerate(patterns):
            if match := re.search(pattern, text, re.IGNORECASE):
                found.append(Fact("hedge", value, match[0].strip(), bool(is_implied)))
    return tuple(found)


def _is_like_negative(word: str) -> bool:
    """Unknown is, and institution is not."""
    match = _LIKE_NEGATIVE.fullmatch(word)
    return bool(match and (not match["rest"] or is_listed(match["rest"]) or word.startswith("un")))


def _numbers(tokens: Sequence[Token]) -> Iterator[Fact]:
    total = part = 0.0
    words: list[str] = []
    for token in (*tokens, None):
        pieces = token.word.split("-") if token else [""]
        for piece in pieces:
            digits = re.match(r"\d[\d,]*(\.\d+)?", piece)
            value = float(digits[0].replace(",", "")) if digits else _VALUES.get(piece)
            continues = piece in _SCALES or (
                piece in _VALUES and part % 10 == 0 and words and not words[-1][0].isdigit()
            )
            if words and not continues:
                # "One" and "first" are as often not numbers at all.
                yield Fact(
                    "number",
                    f"{total + part:.12g}",
                    " ".join(words),
                    words in (["one"], ["first"], ["second"]),
                )
                total, part, words = 0.0, 0.0, []
            if piece in _SCALES:
                part = (part or 1) * _SCALES[piece]
                total, part = (total, part) if piece == "hundred" else (total + part, 0.0)
            part += value or 0
            words += [piece] if value is not None or piece in _SCALES else []
        if token and token.word in _MONTHS and token.is_name:
            yield Fact("date", f"{_MONTHS[token.word]}月", token.word.title())
        if token and token.word in ("a", "an", "single", "both", "pair"):
            yield Fact(
                "number",
                "2" if token.word in ("both", "pair") else "1",
                token.word,
                is_implied=True,
            )
