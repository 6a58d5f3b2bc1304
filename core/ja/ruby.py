"""Placing a word's reading on its kanji, and not on its okurigana."""

import re
from functools import lru_cache

from ..text import Reading, Span
from .characters import HIRAGANA, hiragana, is_kana

# The ケ of 霞ケ関 and the ・ of 三・五 are read as kanji are.
_KANA_RUN = re.compile(f"((?:[{HIRAGANA}ァ-ヴー]|・)+)")
_LIKE_KANJI = re.compile("(?<=[^ァ-ヴー])[ケカ](?=[^ァ-ヴーぁ-ゖ])|・(?=[〇一二三四五六七八九])")
# With more runs than this, a word is a sentence and its reading is left whole.
_MOST_RUNS = 9


@lru_cache(maxsize=50_000)
def on_kanji(word: str, reading: str) -> tuple[Reading, ...]:
    """Nothing if the word is all kana or the reading is not; the whole word if they do not fit."""
    kana = hiragana("".join(reading.split()).replace("・", ""))
    if not is_kana(kana) or not word.strip() or is_kana(word):
        return ()
    return fitted(word, kana) or (Reading(Span(0, len(word)), kana),)


@lru_cache(maxsize=50_000)
def fitted(word: str, kana: str) -> tuple[Reading, ...]:
    """Nothing unless the word's own kana are in the reading."""
    runs = _KANA_RUN.split(_LIKE_KANJI.sub("ヶ", word))
    if len(runs) > _MOST_RUNS:
        return ()
    pattern = "".join(
        re.escape(hiragana(run.replace("・", "")))
        if index % 2
        else f"(.{{{(len(run) + 1) // 2},}}?)"
        if run
        else "()"
        for index, run in enumerate(runs)
    )
    match = re.fullmatch(pattern, kana)
    readings, start = [], 0
    for index, run in enumerate(runs if match else ()):
        if match and run and not index % 2:
            readings.append(Reading(Span(start, start + len(run)), match[index // 2 + 1]))
        start += len(run)
    return tuple(readings)
