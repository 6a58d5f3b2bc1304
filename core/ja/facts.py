"""The numbers, dates, names, negations and hedges of a sentence."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, islice

from ..text import SENTENCES_KEPT, Fact, Span
from .analysis import Analysis, analyse
from .eras import era_years
from .names import counts, is_name, is_number
from .nouns import is_nominal
from .numerals import NUMBER, value_of

_UNITS = {
    "メートル": "m",
    "センチ": "cm",
    "ミリ": "mm",
    "グラム": "g",
    "パーセント": "%",
    "ヶ月": "か月",
}
_UNIT = re.compile(
    "|".join(
        ("世紀|か月|[年月日時分秒円%尺寸丈坪畳]|間(?![にの])|km|cm|mm|kg|[mg](?![a-z])", *_UNITS)
    )
)
_LABEL = re.compile("([一-鿿]{1,3}さ?)[はが]?約?$")
# Each way in which a number can be a limit: as it is stated, and as easy Japanese says it.
_LIMITS = {
    "below": ("以前|以下|未満|以内", "前|まで|より(?:少|小|低|短|下)"),
    "above": ("以後|以降|以上", "後|あと|から|より(?:多|大|高|長|上)|[こ超]え"),
}
_SPELLED = {
    "ひとつ": 1,
    "ひとり": 1,
    "ふたつ": 2,
    "ふたり": 2,
    "両": 2,
    "みっつ": 3,
    "最初": 1,
    "初め": 1,
}
_BRACKETED_YEAR = re.compile(f"（({NUMBER.pattern})年?）")

HEARSAY = re.compile(
    "と[はも]?(?:伝え|伝わ|[言い]われ|[言い]い伝|され(?:る|て|ま)|考え|思われ|[み見]られ|推[定測察]|想定|[い言]う[。]?$)"
    "|らしい|かもしれ|可能性が|[るたい](?:よう|そう)(?:だ|です|である)|だろう|であろう|でしょう|おそらく|たぶん|恐らく"
)
_LIKE_HEARSAY = re.compile(
    "伝[承説え]|言い伝え|[言い]われ|と[い言]い|という|そうで|ようで|みたい|思[いうわ]|考え|はず|話[がで]|らしく|[恐おそ]+れが"
)
_ROUGHLY = re.compile(
    r"(?:約|およそ)(?=[\d〇一二三四五六七八九十百千])|(?<=[年紀代期月日時末初）])の?(?:頃|ごろ|ころ)"
    r"|(?<=[\dm人本分間年円トル個])(?:ほど|くらい|ぐらい|程度|前後|余り?)(?![一-鿿])"
)
_LIKE_ROUGHLY = re.compile(
    "約|およそ|頃|[こご]ろ|ほど|[くぐ]らい|程度|前後|だいたい|大体|ほぼ|あまり|少し多"
)
DOUBLE_NEGATIVE = re.compile(
    "(?:ない(?:(?:こと|事|わけ|訳|もの)(?:は|も|では|でも|じゃ)|でも)|なく[はも])(?:な[いかくけ]|無[いかくけ]|ありません)"
    "|ないと[はも](?:限|かぎ|言え|いえ)[らり]?(?:な[いかく]|ません)|ないわけには[い行][かき](?:な[いかく]|ません)"
    "|ずには[いお]られ(?:な[いかく]|ません)"
)
# Negative in form, but not in what they say.
_NOT_DENYING = re.compile(
    "(?:なければ|なくては|ねば|ないと|ざるを|かも|に|より)(?:な[らり]|いけ|[得え]|しれ|過ぎ|すぎ|違い|相違|他なら|ほかなら|ほか)"
    "(?:ない|なかっ|なく|ません|ず|ぬ|ありません)|だけで(?:は)?なく|のみならず|[か関拘]+わらず|[をに]問わず|に限らず"
    "|しか[^、。]{0,15}?(?:な[いかく]|ません|ず)|[間ま]もなく|ほどなく|少なからず|"
    + DOUBLE_NEGATIVE.pattern
)
_LIKE_NEGATIVE = re.compile(
    "[不未無非]|なくな|なくし|にくい|づらい|難し|だけ|のみ|やめ|以外|除|なし|少な"
)


@lru_cache(maxsize=SENTENCES_KEPT)
def facts(text: str) -> tuple[Fact, ...]:
    sentence = analyse(text)
    dated = {index for year in era_years(sentence.text) for index in range(*year.span)}
    return (
        *_dates(sentence.text),
        *_numbers(sentence, dated),
        *_names(sentence, dated),
        *_negations(sentence),
        *_hedges(sentence.text),
    )


def _dates(text: str) -> Iterator[Fact]:
    for span, western in era_years(text):
        given = _BRACKETED_YEAR.match(text, span.end)
        if given and value_of(given[1]) != western:
            yield Fact("date", f"{western} against {value_of(given[1])}", span.of(text))
        else:
            yield Fact("date", f"{western}年", span.of(text))
            yield Fact("number", str(western), "", is_implied=True)


def _numbers(sentence: Analysis, dated: set[int]) -> Iterator[Fact]:
    text = sentence.text
    starts = {token.start for token in sentence.tokens if is_number(token)}
    # 一 and 三 in 一般 and 三味線 are no numbers.
    in_words = {sentence.tokens[i].start for w in sentence.words for i in range(w.first, w.last)}
    for number in NUMBER.finditer(text):
        value, unit = f"{value_of(number[0]):.12g}", _UNIT.match(text, number.end())
        is_word = number.start() not in starts or number.start() in in_words
        is_implied = number.start() in dated or (is_word and not number[0][0].isdigit())
        yield Fact("number", value, number[0].replace("、", ","), is_implied or bool(unit))
        if not is_implied and (
            label := _LABEL.search(text, max(number.start() - 8, 0), number.start())
        ):
            yield Fact("number", f"{label[1]}={value}", label[0] + number[0], is_implied=True)
        if unit:
            written = (number[0] + unit[0]).replace("、", ",")
            value += _UNITS.get(unit[0], unit[0])
            if unit[0] in ("世紀", "年", "月", "日"):
                yield Fact("date", value, written, is_implied)
            else:
                yield Fact("number", value, written, is_implied)
    for value, (stated, implied) in _LIMITS.items():
        limit = re.search(f"{NUMBER.pattern}[^、。ぁ-ゖ]{{0,5}}?(?:{stated})", text)
        if limit or re.search(implied, re.sub("以[前後]", "", text)):
            yield Fact("number", value, limit[0] if limit else "", is_implied=not limit)
    yield from (Fact("number", str(n), word, True) for word, n in _SPELLED.items() if word in text)


def _names(sentence: Analysis, dated: set[int]) -> Iterator[Fact]:
    in_words = {index for word in sentence.words for index in range(word.first, word.stop)}
    tokens = sentence.tokens

    def is_part(index: int) -> bool:
        token = tokens[index]
        is_unit = (
            index and is_number(tokens[index - 1]) and (counts(token) or token.surface.isascii())
        )
        is_free = index not in in_words and token.start not in dated
        return is_free and is_nominal(token) and not is_number(token) and not is_unit

    for is_run, indices in groupby(range(len(tokens)), is_part):
        run = [tokens[index] for index in indices]
        name = Span(run[0].start, run[-1].end).of(sentence.text)
        if is_run and len(name) > 1 and (len(run) > 1 or is_name(run[0])):
            yield Fact("name", name, name)


def _negations(sentence: Analysis) -> Iterator[Fact]:
    text = sentence.text
    idle = {index for match in _NOT_DENYING.finditer(text) for index in range(*match.span())}
    for index, token in enumerate(sentence.tokens):
        if token.lemma in ("ない", "無い", "ず", "まい") and token.pos in ("助動詞", "形容詞"):
            start = sentence.tokens[max(index - 2, 0)].start
            yield Fact("negation", "", text[start : token.end], token.start in idle)
    for word in sentence.words:
        wordings = (
            w.text for part in (word, *word.parts) for e in part.entries for w in e.wordings
        )
        if any("ない" in wording for wording in wordings) or "ない" in word.explanation:
            yield Fact("negation", "", word.base, is_implied=True)
    yield from (Fact("negation", "", m[0], True) for m in _LIKE_NEGATIVE.finditer(text))


def _hedges(text: str) -> Iterator[Fact]:
    kinds = (("hearsay", HEARSAY, _LIKE_HEARSAY), ("roughly", _ROUGHLY, _LIKE_ROUGHLY))
    for value, stated, implied in kinds:
        for pattern in (stated, implied):
            # One 言われています can cover a sentence, but each number needs its own 約.
            for number, match in enumerate(
                islice(pattern.finditer(text), 1 if value == "hearsay" else None)
            ):
                ending = re.match("[られるてい]*", text[match.end() :])
                written = match[0] + (ending[0] if ending and value == "hearsay" else "")
                yield Fact("hedge", f"{value} {number}", written, pattern is implied)
