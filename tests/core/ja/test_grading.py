import pytest
from fugashi import Tagger
from hypothesis import given
from hypothesis import strategies as st
from jreadability import compute_readability

from core.engine import Engine
from core.ja.levels import BY_NAME
from core.ja.profile import profile, report_word, taught_words
from core.text import InputError
from tests.helpers import engine, selected

EASY = "わたしは毎朝七時に起きます。パンを食べて、学校へ行きます。学校は駅の近くにあります。" * 3
MIDDLE = "最近、働き方が大きく変化している。家で仕事をする人が増えたため、通勤の時間は短くなった。"
HARD = "本堂は慶長年間の再建と伝えられ、内陣には阿弥陀如来坐像を安置しており、貴重な遺構である。"


def facts(text):
    grade = engine().grade(text)
    return grade.level, grade.difficulty, grade.scores, [s.level for s in grade.sentences]


def test_harder_text_gets_a_higher_grade():
    grades = [engine().grade(text) for text in (EASY, MIDDLE, HARD)]
    assert grades[0].level.name == "N5"
    assert grades[0].level < grades[1].level < grades[2].level
    assert grades[0].scores["kanji_year"] <= 3 < grades[2].scores["kanji_year"]


@pytest.mark.parametrize(
    ("hard", "easy"),
    [
        ("本を購入しました。", "本を買いました。"),
        ("行かざるを得ない。", "行かないといけない。"),
        ("門を見て、庭を見て、池を見ます。", "門を見ます。庭を見ます。池を見ます。"),
        ("薔薇が咲きます。", "ばらが咲きます。"),
    ],
)
def test_vocabulary_grammar_length_and_kanji_each_count(hard, easy):
    assert engine().grade(easy).difficulty < engine().grade(hard).difficulty


@pytest.mark.parametrize(
    ("laid_out", "clean"),
    [
        (
            "寺の門を見ます\n池の魚を見ます\n庭の花を見ます",
            "寺の門を見ます。池の魚を見ます。庭の花を見ます。",
        ),
        (
            "寺の門を見ます。\n池の魚を見ます。\n庭の花を見ます。",
            "寺の門を見ます\n池の魚を見ます\n庭の花を見ます",
        ),
        ("本堂(ほんどう)は江戸時代に再建されました。", "本堂は江戸時代に再建されました。"),
        ("　本堂は　江戸時代に 再建されました。\r\n\r\n", "本堂は江戸時代に再建されました。"),
        ("寺を建\n立した。", "寺を建立した。"),
        ("\u2f24きい\u2fa8を\u2f92る", "大きい門を見る。"),
        ("葛\U000e0100城の寺です。", "葛城の寺です。"),
        ("ﾊﾟﾝを食べる。", "パンを食べる。"),
    ],
)
def test_layout_never_changes_a_grade(laid_out, clean):
    assert facts(laid_out) == facts(clean)


@pytest.mark.parametrize(
    "text", [EASY, MIDDLE, HARD, "１２人が「行こう！」と言った。本当？　".strip()]
)
def test_jreadability_equals_the_package(text):
    assert engine().grade(text).scores["jreadability"] == pytest.approx(
        compute_readability(text, Tagger())
    )


def test_a_short_text_is_graded_but_not_trusted():
    assert [engine().grade(text).reliable for text in ("寺", EASY)] == [False, True]


def test_every_sentence_of_a_long_line_is_graded():
    assert len(engine().grade("門は古いです。" * 3000).sentences) == 3000


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        (" \n", "empty"),
        ("……", "wordless"),
        ("절은 산에 있습니다.", "foreign"),
        ("这个寺庙是很久以前建的。", "foreign"),
        ("The hall burned.", "foreign"),
        ("木造平屋建", None),
        ("\u2f24\u2fa8", None),
        ("iPhoneとAndroidを使う", None),
    ],
)
def test_what_cannot_be_graded_has_a_reason(text, reason):
    assert engine().refusal(text) == reason


@given(st.text(min_size=1).filter(str.strip))
def test_any_text_gets_all_its_fields(text):
    grade = engine().grade(text)
    assert grade.sentences and all(s.span.of(text).strip() for s in grade.sentences)
    assert set(grade.scores) == {"jreadability", "kanji_year"}


def test_words_are_banded_as_a_teacher_would():
    findings = [selected(f"【{word}】")[1] for word in ("水", "経験", "状態", "建立")]
    assert [(finding.band + 1) // 2 for finding in findings[::3]] == [1, 3]
    assert findings[2].band in (3, 4)
    assert sorted(findings, key=lambda finding: finding.difficulty)[::3] == findings[::3]


def test_a_word_report_says_why():
    easy, hard = report_word("買います"), report_word("購入")
    assert (easy.word, easy.list_level, easy.hardest_kanji, hard.hardest_kanji) == (
        "買う",
        "N5",
        "買",
        "購",
    )
    assert easy.band < hard.band and easy.per_million > hard.per_million
    with pytest.raises(InputError):
        report_word("buy")


def test_a_textbooks_list_is_read_as_dictionary_forms():
    entries = ["食べます", "再建（する）", "〜階", "本堂、景観", "temple", "", "安置します"]
    assert taught_words(entries) == {"食べる", "再建", "階", "本堂", "景観", "安置する"}


def test_known_words_are_not_flagged_in_any_form_but_hard_grammar_still_is():
    taught = Engine(BY_NAME["N2"], known=frozenset({"再建", "安置する", "設ける", "景観"}))
    text = "寺は再建された。人形の安置。窓をもうけた。都市景観。門を設けざるを得ない。意匠。"
    assert [finding.text for finding in taught.check(text)] == ["を設けざるを得ない", "意匠"]
    assert "known:" in taught.signature


def test_the_profile_keeps_unlisted_apart_from_hard():
    found = profile("寺の景観と景観。スマホで写真を購入する。", BY_NAME["N2"], frozenset({"購入"}))
    words = {word.word: word for word in found.words}
    assert not words["スマホ"].is_listed and words["写真"].is_listed
    hard = found.hard_words()
    assert [(word.word, word.note, word.times) for word in hard] == [("景観", "けいかん", 2)]
    assert (found.coverage(), found.known_share()) == pytest.approx((4 / 6, 1 / 6))
