import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.comparison import changed, differences, losses, with_new_sentences
from core.edits import apart, apply_edits, composed
from core.engine import JAPANESE
from core.text import Edit, Span

ORIGINAL = (
    "本堂は慶長十二年（一六〇七）の再建と伝えられる。高さは約12メートル。空海は法隆寺に来なかった。"
)


def lost(old, new, original=ORIGINAL):
    assert old in original
    found = losses(JAPANESE, original, original.replace(old, new))
    return [(loss.fact.kind, loss.is_added) for loss in found]


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("12メートル", "21メートル", "number"),
        ("12メートル", "12センチ", "number"),
        ("十二年", "十三年", "date"),
        ("一六〇七", "一六〇八", "date"),
        ("慶長十二年（一六〇七）", "昔", "date"),
        ("と伝えられる", "です", "hedge"),
        ("約12", "12", "hedge"),
        ("法隆寺", "寺", "name"),
        ("空海は", "", "name"),
        ("来なかった", "来た", "negation"),
    ],
)
def test_a_lost_fact_is_named(old, new, kind):
    assert (kind, False) in lost(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("慶長十二年（一六〇七）", "1607年"),
        ("の再建と伝えられる", "に建て直されたと言われています"),
        ("約12メートル", "１２ｍくらいです"),
        ("来なかった", "来ませんでした"),
        ("法隆寺", "法隆寺(ほうりゅうじ)＜＝古くない寺＞"),
        ("本堂は慶長", "本堂があります。慶長"),
        ("。高さは", "、高さは"),
    ],
)
def test_a_faithful_rewrite_is_quiet(old, new):
    assert lost(old, new) == []


def test_a_negation_may_be_spelled_out_but_not_added():
    assert lost("不明だ", "わからない", "作者は不明だ。") == []
    assert lost("焼けた", "焼けなかった", "寺は焼けた。") == [("negation", True)]


def test_a_fact_in_another_sentence_is_no_excuse():
    assert lost("門は3本", "門は2本", "門は3本だ。庭は3本だ。") == [("number", False)]


def test_a_deleted_sentence_is_noticed():
    assert lost("高さは約12メートル。", "") == [("number", False), ("hedge", False)]


def test_a_typed_draft_is_compared_with_each_sentence_as_first_finished():
    original = previous = ""
    for text in (
        "門は3",
        "門は3本ある。",
        "門は3本ある。庭",
        "門は2本ある。庭",
        "門は2本ある。庭は5つ。",
    ):
        original, previous = with_new_sentences(JAPANESE, original, previous, text), text
    assert original.split() == ["門は3本ある。", "庭は5つ。"]
    assert with_new_sentences(JAPANESE, original, "", "きょうはいい天気ですね。").split() == [
        "きょうはいい天気ですね。"
    ]


def test_each_change_has_its_source():
    before, after = "寺だ。古い像を安置する。", "寺だ。大きな像を置く。"
    ((old, new),) = changed(JAPANESE, before, after)
    known = [Edit(Span(4, 7), "を安置する", "を置く", "lexicon")]
    found = differences(old.of(before), new.of(after), known)
    assert [(e.original, e.replacement, e.source) for e in found] == [
        ("古い", "大きな", "typed"),
        ("を安置する", "を置く", "lexicon"),
    ]


def edits_of(text, data):
    spans = data.draw(st.lists(st.tuples(st.integers(0, len(text)), st.integers(0, 3)), max_size=4))
    spans = [Span(start, min(start + length, len(text))) for start, length in spans]
    return apart(Edit(s, s.of(text), data.draw(st.text("XY", max_size=3)), "") for s in spans)


@given(st.text("abc", max_size=12), st.data())
def test_composed_edits_do_what_both_rounds_do(text, data):
    first = edits_of(text, data)
    second = edits_of(middle := apply_edits(text, first), data)
    assert apply_edits(text, composed(text, first, second)) == apply_edits(middle, second)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("不動堂は公開していません。", "不動堂は公開しています。"),
        ("入場は無料です。", "入場は無料ではありません。"),
        ("高さ3m、幅5m。", "高さ5m、幅3m。"),
        ("長さは3尺。", "長さは3間。"),
        ("1650年以前の門。", "1650年以後の門。"),
        ("高さ約3m、幅約5m。", "高さ約3m、幅5m。"),
    ],
)
def test_a_small_change_of_fact_is_noticed(before, after):
    assert losses(JAPANESE, before, after)


def test_a_pasted_line_stays_the_original_however_it_is_reworded():
    pasted = "本堂は1650年に再建されたと伝えられる"
    original = with_new_sentences(JAPANESE, "", "", pasted)
    assert (
        with_new_sentences(JAPANESE, original, pasted, "このお寺を、もう一度 建てました。").strip()
        == pasted
    )
