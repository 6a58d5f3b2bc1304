import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.files.publishing import bracketed
from core.ja.characters import is_kana, kanji_of
from core.ja.furigana import Furigana
from core.ja.numerals import read_number, value_of
from core.text import Reading, Span


def shown(text, *options, given=(), **own):
    return bracketed(Furigana(*options, own=own).annotated(text, given))


@pytest.mark.parametrize(
    "expected",
    [
        "4月(しがつ)1日(ついたち)から3日間(みっかかん)",
        "柱(はしら)を六本(ろっぽん)",
        "入母屋造(いりもやづくり)",
        "私(わたし)は",
        "1日(にち)に3本(ぼん)、2人(ふたり)で1,200円(えん)",
        "慶長(けいちょう)十二年(じゅうにねん)",
        "取(と)り扱(あつか)う",
        "切妻造(きりづまづくり)本瓦葺(ほんがわらぶき)",
        "幅(はば)三・五(さんてんご)メートル",
        "檜皮葺(ひわだぶき)＜＝木(き)の皮(かわ)の屋根(やね)＞",
        "座敷(ざしき)に床(とこ)と棚(たな)を設(もう)ける。床(ゆか)は高(たか)い。",
        "寺(てら)を建\n立(こんりゅう)した。",
    ],
)
def test_readings(expected):
    plain = "".join(
        part.partition(")")[2] if n else part for n, part in enumerate(expected.split("("))
    )
    assert shown(plain) == expected


def test_only_above_a_level_or_a_school_year():
    text = "山の寺に伽藍と門と庭がある。"
    assert shown(text, "N2") == "山の寺に伽藍(がらん)と門と庭がある。"
    assert shown(text, "2") == "山の寺に伽藍(がらん)と門と庭(にわ)がある。"


def test_the_writers_readings_win_and_hold_throughout():
    assert shown("本堂(もとどう)と本堂", "own") == "本堂(もとどう)と本堂"
    assert shown("本堂(もとどう)と本堂") == "本堂(もとどう)と本堂(もとどう)"
    assert shown("木造坐像(ざぞう)") == "木造(もくぞう)坐像(ざぞう)"
    assert shown("寺と門", given=[Reading(Span(2, 3), "かど")]) == "寺(てら)と門(かど)"
    assert shown("本堂(ほんどう)は古い。", "none") == "本堂は古い。"


def test_a_correction_holds_for_whole_words_in_any_form():
    assert shown("東京都と京都", 京都="みやこ") == "東京(とうきょう)都(と)と京都(みやこ)"
    assert shown("門を開いた", 開く="あく") == "門(もん)を開(あ)いた"


def test_spaces_between_phrases():
    assert (
        shown("この寺は 古い門を再建しています。", "none", True)
        == "この 寺は 古い 門を 再建しています。"
    )


@pytest.mark.parametrize(
    ("number", "kana"),
    [
        ("一六〇七", "せんろっぴゃくなな"),
        ("三万八千", "さんまんはっせん"),
        ("廿三", "にじゅうさん"),
    ],
)
def test_numbers(number, kana):
    assert read_number(int(value_of(number))) == kana


@given(st.text("寺建立葺𠮷一二〇十本日月ヶ々のをるた 、。・1６\n＜＝＞《》（）", max_size=30))
def test_every_kanji_gets_one_reading_in_order(text):
    readings = Furigana().marked(text).readings
    edges = [edge for span, _ in readings for edge in span]
    assert edges == sorted(edges) and all(is_kana(kana) for _, kana in readings)
    covered = "".join(span.of(text) for span, _ in readings)
    assert kanji_of(covered) == kanji_of(text)


def test_radicals_and_selectors_are_read_and_kept():
    assert shown("\u2f24きい\u2fa8を\u2f92る") == "\u2f24(おお)きい\u2fa8(もん)を\u2f92(み)る"
    assert shown("葛\U000e0100城の寺") == "葛\U000e0100城(かつらぎ)の寺(てら)"
