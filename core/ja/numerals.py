"""Numbers in digits or kanji: their value, and how they are read before a counter."""

import re
from functools import cache
from typing import NamedTuple

from ..assets import read_table

_DIGITS = dict(zip("〇一二三四五六七八九", range(10), strict=True)) | {
    "○": 0,
    "壱": 1,
    "弐": 2,
    "参": 3,
}
_UNITS = {"十": 10, "拾": 10, "廿": 20, "卅": 30, "百": 100, "千": 1000}
_MYRIADS = {"兆": 10**12, "億": 10**8, "万": 10**4}
_KANJI = "〇一二三四五六七八九十廿卅百千"
# In normalised text, where a comma is 、.
_ARABIC = r"\d{1,3}(?:、\d{3}){1,5}(?!\d)|\d{1,16}(?:\.\d{1,9})?"
# 三・五メートル is a decimal; 二・三階 are two floors.
_DECIMALS = f"・[{_KANJI[:10]}]{{1,3}}(?=[ァ-ヺa-z%]|平方)"
_PART = f"(?:{_ARABIC}|[{_KANJI}][{_KANJI}○]{{0,15}}(?:{_DECIMALS})?)"
NUMBER = re.compile(rf"(?:{_PART}[万億兆]){{0,3}}{_PART}[万億兆]?")

_ONES = ("", "いち", "に", "さん", "よん", "ご", "ろく", "なな", "はち", "きゅう")
_PLACES = ((1000, "せん"), (100, "ひゃく"), (10, "じゅう"))
_MYRIAD_NAMES = ("ちょう", "おく", "まん")
_SOUND_CHANGES = {
    "さんひゃく": "さんびゃく",
    "ろくひゃく": "ろっぴゃく",
    "はちひゃく": "はっぴゃく",
    "さんせん": "さんぜん",
    "はちせん": "はっせん",
    "いちちょう": "いっちょう",
}
_CHANGING = re.compile("|".join(_SOUND_CHANGES))


class Counter(NamedTuple):
    reading: str
    after_stop: str
    after_n: str
    stops: list[str]
    irregular: dict[str, str]


def value_of(number: str) -> float:
    """Of a match of NUMBER: 1、200, 三万五千, 十二 or 一六〇七."""
    total = 0.0
    for name, myriad in _MYRIADS.items():
        if name in number:
            before, number = number.split(name, 1)
            total += _below_myriad(before) * myriad
    return total + _below_myriad(number)


def read_number(value: int) -> str:
    kana = ""
    for name, myriad in zip(_MYRIAD_NAMES, _MYRIADS.values(), strict=True):
        count, value = divmod(value, myriad)
        kana += read_number(count) + name if count else ""
    for place, name in _PLACES:
        count, value = divmod(value, place)
        kana += (_ONES[count] if count > 1 else "") + name if count else ""
    return _CHANGING.sub(lambda match: _SOUND_CHANGES[match[0]], kana + _ONES[value]) or "れい"


def read_decimal(number: str) -> str:
    whole, _, decimals = number.partition("・")
    kana = re.sub("(?<=い)ち$|(?<=は)ち$|(?<=じゅ)う$", "っ", read_number(int(value_of(whole))))
    return kana + "てん" + "".join(read_number(_DIGITS.get(digit, 0)) for digit in decimals)


def read_counted(value: int, name: str) -> str:
    counter = counters()[name]
    kana, last = read_number(value), value % 10
    if irregular := counter.irregular.get(str(value)):
        return irregular
    if irregular := counter.irregular.get(f"*{last}"):
        return kana.removesuffix(_ONES[last]) + irregular
    ending = last or (10 if value % 100 else 100 if value % 1000 else 0)
    if str(ending) in counter.stops:
        return kana[:-1] + "っ" + (counter.after_stop or counter.reading)
    is_voiced = kana.endswith("ん") and last != 4
    return kana + ((is_voiced and counter.after_n) or counter.reading)


@cache
def counters() -> dict[str, Counter]:
    rows = ((*row, "", "", "", "") for row in read_table("ja/counters.tsv"))
    return {
        row[0]: Counter(
            row[1], row[2], row[3], row[4].split(), dict(form.split("=") for form in row[5].split())
        )
        for row in rows
    }


def _below_myriad(number: str) -> float:
    if number[:1].isdigit():
        return float(re.split(r"[^\d.]", number.replace("、", ""))[0])
    number, _, decimals = number.partition("・")
    if decimals:
        return _below_myriad(number) + _below_myriad(decimals) / float(10 ** len(decimals))
    total = digits = 0
    for character in number:
        if character in _UNITS:
            total, digits = total + (digits or 1) * _UNITS[character], 0
        elif character in _DIGITS:
            digits = digits * 10 + _DIGITS[character]
    return total + digits
