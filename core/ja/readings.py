"""How a sentence is read: the cheapest way to cover it with words whose reading is known."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..assets import read_table
from ..text import Token
from .analysis import Analysis
from .characters import KANJI, kanji_of
from .eras import eras
from .levels import listed
from .lexicon import lexicon
from .nouns import is_nominal
from .numerals import NUMBER, counters, read_counted, read_decimal, read_number, value_of
from .ruby import fitted
from .tagger import tokenize

_LONGEST = 10
# What a word costs, by who says how it is read. Fewer words cost less, so the longest wins.
_GIVEN, _OWN, _CORRECTED, _TERM, _COMPOUND, _TAGGED, _NUMBER, _GUESSED = (
    -1000.0,
    -10.0,
    0.8,
    0.9,
    0.95,
    1.0,
    1.05,
    1.5,
)
# For each edge that falls inside one of the tagger's words.
_CUTTING = 0.4
_COMMON = 0.6
_HAS_KANJI = re.compile(f"[{KANJI}]").search
_DATING = re.compile(rf"{NUMBER.pattern}[年（]|元年|年[間中]|期|頃|時代|[初末中前後]")


class Piece(NamedTuple):
    """Characters of the normalised sentence and their reading; empty if they need none."""

    start: int
    end: int
    kana: str
    cost: float = _GIVEN


def read(sentence: Analysis, own: Mapping[str, str], given: Sequence[Piece] = ()) -> list[Piece]:
    """`own` holds the writer's readings of words, and `given` those of certain places."""
    offers = [*_tagged(sentence), *_numbers(sentence), *_listed(sentence), *_in_context(sentence)]
    path = _cheapest(sentence.text, offers)
    if chosen := [*given, *(_own(sentence, path, own) if own else ())]:
        path = _cheapest(sentence.text, offers + chosen)
    return path


@lru_cache(maxsize=10_000)
def read_alone(text: str) -> str:
    return "".join(map(_kana, tokenize(text)))


def _cheapest(text: str, offers: Sequence[Piece]) -> list[Piece]:
    edges = sorted({0, len(text), *(edge for piece in offers for edge in piece[:2])})
    ending_at = defaultdict(list)
    for piece in (*offers, *(Piece(start, end, "", _GUESSED) for start, end in pairwise(edges))):
        ending_at[piece.end].append(piece)
    totals, best = {0: 0.0}, {}
    for edge in edges[1:]:
        best[edge] = piece = min(ending_at[edge], key=lambda p: totals[p.start] + p.cost)
        totals[edge] = totals[piece.start] + piece.cost
    path, end = [], len(text)
    while end:
        piece = best[end]
        end, word = piece.start, text[piece.start : piece.end]
        is_guess = piece.cost == _GUESSED and _HAS_KANJI(word)
        path.append(piece._replace(kana=read_alone(word)) if is_guess else piece)
    return path[::-1]


def _kana(token: Token) -> str:
    if token.kana not in ("", "*"):
        return token.kana
    rare = _table("compound_readings")
    return "".join(rare.get(f"?{character}", character) for character in token.surface)


def _tagged(sentence: Analysis) -> Iterator[Piece]:
    """The tagger's words, as corrected for where they stand."""
    corrections = _table("readings")
    terms = {
        part.first: part.reading
        for word in sentence.words
        for part in word.parts or [word]
        if part.word_class == "term" and part.last == part.first + 1
    }
    for index, token in enumerate(sentence.tokens):
        if not _HAS_KANJI(token.surface):
            yield Piece(token.start, token.end, "", _TAGGED)
            continue
        kana = _inflected(token, corrections[token.base]) if token.base in corrections else ""
        if not kana and fitted(token.surface, terms.get(index, "")):
            kana = terms[index]
        # In a run of kanji the tagger finds names and rare words across the real ones: 二階|建長|屋.
        is_doubtful = len(token.surface) == 2 and (listed(token.surface) or 1) > _COMMON
        is_doubtful = is_doubtful and not lexicon().spelled(token.surface)
        yield Piece(token.start, token.end, kana or _kana(token), _TAGGED + _CUTTING * is_doubtful)


def _inflected(token: Token, reading: str) -> str:
    """The reading of a verb's dictionary form, carried over to the form in the sentence."""
    stem = fitted(token.base, reading)[-1:]
    if not stem or not token.surface.startswith(token.base[: stem[0].span.end]):
        return ""
    end = stem[0].span.end
    return reading[: len(reading) - len(token.base[end:])] + token.surface[end:]


def _numbers(sentence: Analysis) -> Iterator[Piece]:
    text, edges = sentence.text, _edges(sentence)
    numerals = {token.start for token in sentence.tokens if token.subpos == "数詞"}
    for number in NUMBER.finditer(text):
        start, end = number.span()
        value = value_of(number[0])
        # A counter follows the last digit that is read.
        whole = int(value_of(number[0][-1]) if value % 1 else value)
        if value >= 10**16:
            continue
        is_kanji = not any(map(str.isdigit, number[0]))
        if is_kanji and "・" in number[0]:
            yield Piece(start, end, read_decimal(number[0]), _NUMBER - 0.1)
            continue
        if is_kanji and start in numerals:
            yield Piece(start, end, read_number(whole), _NUMBER - 0.1)
        for stop in range(end + 1, min(end + 2, len(text)) + 1):
            if text[end:stop] not in counters() or not (stop in edges or kanji_of(text[stop])):
                continue
            kana = read_counted(whole, text[end:stop])
            if (whole, text[end:stop], text[start - 1 : start]) == (1, "日", "月"):
                kana = "ついたち"
            cost = _NUMBER + _CUTTING * ((start not in edges) + (stop not in edges))
            # 八代 and 三重 are places unless the tagger sees a number.
            cost += _CUTTING * (is_kanji and start not in numerals)
            plain = read_number(whole)
            # Digits get a reading only where the counter changes it: 6本, but not 1607年.
            if is_kanji or (number[0].isdigit() and value < 100 and not kana.startswith(plain)):
                yield Piece(start, stop, kana, cost)
            else:
                ending = kana.removeprefix(plain) if kana.startswith(plain) else ""
                ending = ending or _counter_in(kana, text[end:stop])
                yield Piece(end, stop, ending, cost - 0.3)


def _counter_in(kana: str, name: str) -> str:
    counter = counters()[name]
    forms = (counter.after_stop, counter.after_n)
    return next((form for form in forms if form and kana.endswith(form)), counter.reading)


def _listed(sentence: Analysis) -> Iterator[Piece]:
    """Words of our own tables, which may run across the tagger's."""
    text, edges = sentence.text, _edges(sentence)
    tokens = {token[:2]: token for token in sentence.tokens}
    for start in range(len(text)):
        if not _HAS_KANJI(text[start : start + 2]) or text[start : start + 2] not in _openings():
            is_single = start in edges and text[start] in _table("readings")
            if not is_single:
                continue
        for end in range(start + 1, min(start + _LONGEST, len(text)) + 1):
            cuts = [edge for edge in (start, end) if edge not in edges]
            if any(len(kanji_of(text[edge - 1 : edge + 1])) < 2 for edge in cuts):
                continue
            word = text[start:end]
            if found := _look_up(word, tokens.get((start, end)), bool(cuts), text[end : end + 8]):
                yield Piece(start, end, found[0], found[1] + _CUTTING * len(cuts))


def _look_up(word: str, token: Token | None, cuts: bool, after: str) -> tuple[str, float] | None:
    if cuts and len(word) == 1:
        return None
    if word in eras() and _DATING.match(after):
        return eras()[word].reading, _CORRECTED - 0.1
    if kana := _table("readings").get(word):
        return kana, _CORRECTED
    if len(word) == 1 or (token and (not is_nominal(token) or token.subpos == "固有名詞")):
        return None
    entries = [e for e in lexicon().spelled(word) if fitted(word, e.reading)]
    if entries and all(entry.pos == "term" for entry in entries):
        return entries[0].reading, _TERM
    if token is None:
        nouns = [entry.reading for entry in entries if entry.pos in ("n", "na", "term")]
        kana = nouns[0] if nouns else None if cuts else _table("compound_readings").get(word)
        return (kana, _COMPOUND) if kana else None
    return None


def _in_context(sentence: Analysis) -> Iterator[Piece]:
    text, edges = sentence.text, _edges(sentence)
    ending_at = {token.end: token for token in sentence.tokens}
    starting_at = {token.start: token for token in sentence.tokens}
    for word, rows in _context_rows().items():
        for match in re.finditer(word, text) if word in text else ():
            start, end = match.span()
            neighbours = _neighbours(ending_at.get(start), starting_at.get(end))
            for kana, before, after in rows if {start, end} <= edges else ():
                fits = neighbours.get(before)
                if fits is None:
                    fits = bool(re.search(f"(?:{before})$", text[max(start - 8, 0) : start]))
                if fits and re.match(after, text[end : end + 40]):
                    yield Piece(start, end, kana, _CORRECTED - 0.05)
                    break


def _neighbours(before: Token | None, after: Token | None) -> dict[str, bool]:
    joins = [bool(token and is_nominal(token)) for token in (before, after)]
    # 今年建て is no compound, and 一通 is a count.
    is_free = before and (before.usage == "副詞可能" or before.subpos == "数詞")
    return {
        "NOUN": joins[0] and not is_free,
        "NAME": bool(before and before.subpos == "固有名詞"),
        "PERSON": bool(before and before.usage == "人名"),
        "ALONE": not any(joins),
    }


@cache
def _context_rows() -> dict[str, list[tuple[str, str, str]]]:
    rows = defaultdict(list)
    for word, kana, *patterns in read_table("ja/readings_in_context.tsv"):
        rows[word].append((kana, patterns[0], "".join(patterns[1:])))
    return rows


def _own(sentence: Analysis, path: Sequence[Piece], own: Mapping[str, str]) -> Iterator[Piece]:
    edges = sorted(_edges(sentence) | {piece.start for piece in path})
    for index, start in enumerate(edges):
        for end in edges[index + 1 : index + 2 * _LONGEST]:
            if kana := own.get(sentence.text[start:end]):
                yield Piece(start, end, kana, _OWN * (end - start) ** 1.1)
    for token in sentence.tokens:
        if token.surface != token.base and (kana := _inflected(token, own.get(token.base, ""))):
            yield Piece(token.start, token.end, kana, _OWN)


def _edges(sentence: Analysis) -> set[int]:
    return {edge for token in sentence.tokens for edge in token[:2]}


@cache
def _table(name: str) -> dict[str, str]:
    return {row[0]: row[1] for row in read_table(f"ja/{name}.tsv")}


@cache
def _openings() -> frozenset[str]:
    """The first two characters of every word that `_look_up` knows."""
    words = (*_table("readings"), *_table("compound_readings"), *eras())
    headwords = [entry.headword for entry in lexicon().entries]
    return frozenset(word[:2] for word in (*words, *headwords, *map(kanji_of, headwords)))
