"""A run of nouns, taken apart into names, numbers, heritage terms and compounds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ..text import Token
from .characters import is_katakana, kanji_of
from .levels import listed
from .lexicon import ADJECTIVES, FIXED, NOUNS, lexicon
from .names import continues_name, counts, ends_name, is_name, is_number, is_place
from .words import Word, word_at

_LONGEST = 6
_TITLE_ENDINGS = ("像", "図", "絵巻", "屏風", "曼荼羅")
# Up to here a word that is also a term (妻, 腰, 間) is more often the everyday word.
_EVERYDAY = 0.6


def is_nominal(token: Token) -> bool:
    if token.pos == "接尾辞":
        return token.subpos in ("名詞的", "形状詞的")
    return token.pos in ("名詞", "接頭辞", "形状詞") and token.subpos != "助動詞語幹"


def noun_words(tokens: Sequence[Token], first: int, last: int, among_terms: bool) -> list[Word]:
    """The words of the run. `among_terms` says that the sentence is a specialist's."""
    if title := _title(tokens, first, last):
        return [title]
    words: list[Word] = []
    parts = list(_parts(tokens, first, last, among_terms))
    for is_compound, group in groupby(
        parts, key=lambda p: p is not None and p.word_class != "term"
    ):
        members = [part for part in group if part is not None]
        words += _compounds(tokens, members) if is_compound else members
    return words


def _parts(
    tokens: Sequence[Token], first: int, last: int, among_terms: bool
) -> Iterator[Word | None]:
    """The longest known words from left to right; None for each name or number."""
    index = _after_name(tokens, first, last)
    after = "name" if index > first else ""
    while index < last:
        token = tokens[index]
        end = _longest_known(tokens, index, last)
        word = _noun(tokens, index, end, among_terms)
        # The 代目 of 三代目 is listed, but as a counter.
        is_counter = after == "number" and not word.entries and all(map(counts, tokens[index:end]))
        if end > index + 1 and not is_counter:
            after = ""
        elif is_number(token) or (after == "number" and counts(token)):
            after = "number"
        elif after == "name" and continues_name(token):
            pass
        elif _in_foreign_name(tokens, index) or (
            is_name(token) and (word.word_class != "term" or token.usage in ("人名", "地名"))
        ):
            after = "name"
        else:
            after = ""
        yield None if after else word
        index = end


def _after_name(tokens: Sequence[Token], first: int, last: int) -> int:
    """Where a name made of ordinary nouns (浄土院) ends; `first` if the run opens with none."""
    for index in range(min(last, first + _LONGEST) - 1, first - 1, -1):
        run = "".join(token.surface for token in tokens[first : index + 1])
        final = tokens[index].surface
        # In 銅鉱山 the 山 belongs to an ordinary word.
        is_ordinary = len(final) > 1 and bool(lexicon().spelled(final)) and not final.endswith("島")
        if (index > first and ends_name(tokens[index])) or (is_place(run) and not is_ordinary):
            return first if lexicon().spelled(run) else index + 1
    return first


def _in_foreign_name(tokens: Sequence[Token], index: int) -> bool:
    """Whether katakana runs on, over any ・, into a name: エア・カナダ."""
    for direction in (1, -1):
        for position in range(index, index + direction * _LONGEST, direction):
            token = tokens[position] if 0 <= position < len(tokens) else None
            if token is None or not (token.surface == "・" or is_katakana(token.surface)):
                break
            if position != index and token.surface != "・" and is_name(token):
                return True
    return False


def _longest_known(tokens: Sequence[Token], first: int, last: int) -> int:
    for end in range(min(last, first + _LONGEST), first + 1, -1):
        text = "".join(token.surface for token in tokens[first:end])
        entries = lexicon().spelled(text)
        plain = not any(is_name(token) or is_number(token) for token in tokens[first:end])
        if any(entry.pos == "term" for entry in entries) or (plain and (entries or listed(text))):
            return end
    return first + 1


def _noun(tokens: Sequence[Token], first: int, last: int, among_terms: bool) -> Word:
    word = word_at(tokens[first:last], first, "noun", NOUNS + ADJECTIVES + FIXED)
    terms = tuple(entry for entry in word.entries if entry.pos == "term")
    others = tuple(entry for entry in word.entries if entry.pos != "term")
    ambiguous = bool(others) or (len(word.base) == 1 and word.difficulty <= _EVERYDAY)
    is_bound = last == first + 1 and tokens[first].pos in ("接頭辞", "接尾辞")
    if not terms or is_bound or (ambiguous and not among_terms):
        return replace(word, entries=others) if terms else word
    difficulty = max(word.difficulty, int(terms[0].rating) / 100)
    return replace(
        word, word_class="term", entries=terms, reading=terms[0].reading, difficulty=difficulty
    )


def _compounds(tokens: Sequence[Token], parts: list[Word]) -> Iterator[Word]:
    opening = tokens[parts[0].first]
    # 現在 in 現在使用 is an adverb, not the first half of a compound.
    is_adverb = opening.usage == "副詞可能" and opening.base == parts[0].base
    if len(parts) > 1 and is_adverb and not any(_is_affix(tokens, part) for part in parts[:2]):
        yield parts.pop(0)
    if len(parts) == 1:
        (word,) = parts
        if word.last > word.first + 1 or "辞" not in tokens[word.first].pos:
            yield word
        return
    free = [part for part in parts if not _is_affix(tokens, part)] or parts
    yield _joined(parts, max(part.difficulty for part in free))


def _is_affix(tokens: Sequence[Token], part: Word) -> bool:
    """Whether a compound's part cannot stand alone (再, 的, 部)."""
    return len(part.base) == 1 or (part.last == part.first + 1 and "辞" in tokens[part.first].pos)


def _joined(parts: Sequence[Word], difficulty: float) -> Word:
    base = "".join(part.base for part in parts)
    reading = "".join(part.reading for part in parts)
    return Word(parts[0].first, parts[-1].last, base, "noun", difficulty, reading, (), tuple(parts))


def _title(tokens: Sequence[Token], first: int, last: int) -> Word | None:
    """The title of a statue or picture (木造阿弥陀如来坐像) is one term, explained by its parts."""
    text = "".join(token.surface for token in tokens[first:last])
    if (
        len(text) < 5
        or not text.endswith(_TITLE_ENDINGS)
        or kanji_of(text) != text.replace("々", "")
    ):
        return None
    parts = []
    while first < last:
        end = _longest_known(tokens, first, last)
        parts.append(_noun(tokens, first, end, among_terms=True))
        first = end
    if len(parts) == 1 or not any(part.word_class == "term" for part in parts):
        return None
    return replace(_joined(parts, max(part.difficulty for part in parts)), word_class="term")
