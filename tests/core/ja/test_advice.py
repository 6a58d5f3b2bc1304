from dataclasses import replace

import pytest

from core.ja.advice import DEFAULT_SETS, RULES, rule_texts, rules_of
from core.simplify import simplify
from tests.helpers import engine

OPENING = "寺です。"


def advised(rule, text):
    """Each finding as its fixed sentence, or as its passage where it has no fix."""
    text = OPENING + text
    return [
        a.fix.span.replaced(text, a.fix.replacement).removeprefix(OPENING)
        if a.fix
        else a.span.of(text)
        for a in replace(engine(), rules=frozenset({rule})).advice(text)
    ]


LONG = "外壁は漆喰塗で腰を下見板張とし、二階の正面には出格子の大きな窓を二つ並べて町並みの景観を整えている。"
CASES = [
    ("polite", "門を建(た)てた。", "門を建(た)てました。"),
    ("polite", "寺は焼けなかった。", "寺は焼けませんでした。"),
    ("polite", "国宝である。", "国宝です。"),
    ("polite", "国宝ではない。", "国宝ではありません。"),
    ("polite", "門は古い。", "門は古いです。"),
    ("polite", "再建と伝えられる。", "再建と伝えられます。"),
    ("polite", "門は古いです。本を読んだ人\n「行く。」", None),
    ("noun-ending", "屋根は檜皮葺。", "屋根は檜皮葺です。"),
    ("noun-ending", "1607年に再建。", "1607年に再建されました。"),
    ("noun-ending", "内部を改装。", "改装"),
    ("noun-ending", "本堂の屋根", None),
    ("era-year", "慶長十二年の再建。", "慶長十二年（1607年）の再建。"),
    ("era-year", "令和元年5月", "令和元年（2019年）5月"),
    ("era-year", "天平勝宝４年に。", "天平勝宝４年（752年）に。"),
    ("era-year", "慶長(けいちょう)5年(ねん)に。", "慶長(けいちょう)5年(ねん)（1600年）に。"),
    ("era-year", "慶長十二年（一六〇七）の再建。1868年（明治元年）。昭和30年代。大正40年。", None),
    (
        "period",
        "江戸時代の門。江戸時代の庭。",
        "江戸時代（1603年から1868年まで）の門。江戸時代の庭。",
    ),
    ("period", "江戸時代後期（19世紀）の門。江戸時代の庭。", None),
    ("slashed-date", "2027/4/1に開く。", "2027年4月1日に開く。"),
    ("slashed-date", "1/3が残る。", None),
    ("wave-dash", "9時～17時です。", "9時から17時までです。"),
    ("wave-dash", "2～3人です。", None),
    ("request", "手を洗いましょう。", "手を洗ってください。"),
    ("request", "一緒に行きましょう。", None),
    ("double-negative", "登れないことはない。", "登れないことはない"),
    ("double-negative", "危ないので入れない。危ないことはない。", None),
    ("one-idea", LONG, LONG.replace("とし、", "とする。")),
    ("one-idea", LONG.replace("整えている", "整えたと伝えられる"), None),
    ("over-50-characters", "あ" * 60 + "。", "あ" * 60 + "。"),
    ("over-50-characters", "あ" * 40 + "（" + "い" * 30 + "）。", None),
    (
        "over-30-morae",
        "東京都庁第一本庁舎展望室営業時間変更情報。",
        "東京都庁第一本庁舎展望室営業時間変更情報。",
    ),
    ("over-30-morae", "地震がありました。", None),
    ("passive", "寺は空海によって建てられた。", "建てられた"),
    ("passive", "寺は火事によって壊された。再建と伝えられる。", None),
    ("causative", "子どもたちに門を作らせた。", "作らせた"),
    ("causative", "屋根を反らせる。", None),
    ("honorific", "ご案内いたします。", "ご案内いたします"),
    ("honorific", "案内します。", None),
    ("many-items", "本堂、山門、鐘楼、庫裏などがある。", "本堂、山門、鐘楼、庫裏など"),
    ("many-items", "本堂、山門などがある。", None),
    ("vague", "なるべく来てください。", "なるべく"),
    ("vague", "1600年ごろです。", None),
    ("abbreviation", "ATMがあります。", "ATM"),
    ("abbreviation", "ATM（お金の機械）があります。ATMです。JRです。", None),
    ("mimetic", "家がぐらぐら動く。", "ぐらぐら"),
    ("mimetic", "だんだん暑くなる。", None),
    ("verb-as-noun", "大きな揺れがあった。", "揺れ"),
    ("verb-as-noun", "池があった。", None),
]


@pytest.mark.parametrize(("rule", "text", "expected"), CASES)
def test_rule(rule, text, expected):
    assert advised(rule, text) == [expected] * bool(expected)


def test_every_rule_is_described_and_has_both_kinds_of_case():
    assert rule_texts().keys() == RULES.keys()
    assert {(rule, bool(expected)) for rule, _, expected in CASES} == {
        (rule, flags) for rule in RULES for flags in (True, False)
    }


def test_dismissed_advice_stays_away_wherever_its_sentence_moves():
    used = replace(engine(), rules=rules_of(DEFAULT_SETS))
    text = "門は古い。庭は広い。"
    used = replace(used, dismissed=frozenset({used.advice(text)[0].key(text)}))
    moved = "寺です。\n" + text
    assert [advice.span.of(moved) for advice in used.advice(moved)] == ["広い"]


def test_simplify_makes_fixes_only_when_asked_and_leaves_a_double_negative():
    used = replace(engine(), rules=rules_of(DEFAULT_SETS))
    text = "明治5年に寺を建立した。登れないことはない。"
    assert simplify(used, text).text == "明治5年に寺を建てた。登れないことはない。"
    fixed = "明治5年（1872年）に寺を建てました。登れないことはありません。"
    assert simplify(used, text, with_advice=True).text == fixed
