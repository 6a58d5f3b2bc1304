"""Character classes of Japanese writing."""

import re

KANJI = "㐀-䶿一-鿿々〆\uf900-\ufaff\U00020000-\U0003134f"
HIRAGANA = "ぁ-ゖ"
KATAKANA = "ァ-ヺー"
JAPANESE = KANJI + HIRAGANA + KATAKANA

# 々 only repeats a kanji.
_NOT_KANJI = re.compile(f"[^{KANJI}]+|々")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}

is_japanese_word = re.compile(f"[{JAPANESE}]+").fullmatch
is_katakana = re.compile(f"[{KATAKANA}]+").fullmatch
is_kana = re.compile(f"[{HIRAGANA}{KATAKANA}]+").fullmatch


def kanji_of(word: str) -> str:
    return _NOT_KANJI.sub("", word)


def hiragana(katakana: str) -> str:
    return katakana.translate(_TO_HIRAGANA)
