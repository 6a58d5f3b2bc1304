"""Small inputs of the kinds that similar tools get wrong, from the text to the candidate."""

from dataclasses import replace

import pytest

from core.glossary import Term
from core.ja.normalise import normalise
from core.simplify import simplify
from tests.helpers import engine, flagged, glossary, offers, selected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("【寺】は 山に\nあります。", "寺"),
        ("寺は 【山】に\nあります。", "山"),
        ("寺は 山に\n【あり】ます。", "に\nあります"),
        ("【葛】\U000e0100城の寺", "葛\U000e0100城"),
        ("葛\U000e0100【城】の寺", "葛\U000e0100城"),
    ],
)
def test_a_span_slices_back_to_the_word_as_written(marked, expected):
    text, finding = selected(marked)
    assert finding.span.of(text) == finding.text == expected


def test_radicals_are_read_as_kanji():
    assert normalise("\u2f24きい\u2fa8を\u2f92る").text == "大きい門を見る"


def test_the_writers_reading_outlasts_a_change():
    text = "本堂(ほんどう)は江戸時代に再建されました。"
    assert "本堂(ほんどう)は江戸時代に建て直されました。" in offers(text)


def test_a_verb_that_carries_voice_and_aspect_drops_them():
    assert "窓がある。" in offers("窓が設けられている。")


def test_an_idiom_after_another_predicate_is_one_finding():
    assert flagged("戸口を設けるなど異彩を放っています。") == [
        "戸口",
        "を設ける",
        "異彩を放っています",
    ]


def test_a_verb_is_replaced_and_the_term_before_it_kept():
    results = offers("本尊を祀る。")
    assert "本尊をまつる。" in results and all(result.startswith("本尊を") for result in results)


def test_one_verb_in_two_sentences_is_chosen_for_each():
    text, used = "仏像を納める。税を納める。", engine("N5")
    statue, tax = (
        [f.span.replaced(text, c.text) for c in used.candidates(text, f)]
        for f in used.check(text)
        if f.text == "を納める"
    )
    assert "仏像を入れる。税を納める。" in statue and "仏像を払う。税を納める。" not in statue
    assert tax[0] == "仏像を納める。税を払う。"


def test_a_glossary_word_across_two_words_is_no_match():
    text = "治安置き去りの町。像を安置する。"
    used = replace(engine(), glossary=glossary(Term("安置", "置く")))
    found = [c for finding in used.check(text) for c in used.candidates(text, finding)]
    assert [c.result for c in found if c.source == "glossary"] == ["像を置く。"]
    assert simplify(used, text).text.endswith("の町。像を置く。")
