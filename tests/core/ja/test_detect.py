import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from core.simplify import apply_edits, simplify
from core.text import InputError, Span
from tests.helpers import engine, flagged, selected


@pytest.mark.parametrize(
    ("text", "expected", "kind"),
    [
        ("窓を配置している。", "を配置している", "predicate"),
        ("窓が設けられています。", "が設けられています", "predicate"),
        ("窓を設け、戸を開ける。", "を設け", "predicate"),
        ("去年焼失した家を見た。", "焼失した", "predicate"),
        ("家は1607年に再建。", "に再建", "predicate"),
        ("この家は好例である。", "好例である", "predicate"),
        ("この家は簡素だった。", "簡素だった", "predicate"),
        ("行かざるを得なかった。", "行かざるを得なかった", "predicate"),
        ("家が残っております。", "が残っております", "predicate"),
        ("この家は異彩を放っています。", "異彩を放っています", "predicate"),
        ("無料でご入場いただけます。", "でご入場いただけます", "predicate"),
        ("簡素な家です。", "簡素な", "word"),
        ("これは子音である。", "子音", "word"),
        ("景観がいい。", "景観", "word"),
        ("概ね同じです。", "概ね", "word"),
        ("これは土壌改良工事。", "土壌改良工事", "word"),
        ("屋根は檜皮葺。", "檜皮葺", "term"),
        ("屋根は檜皮葺きです。", "檜皮葺き", "term"),
        ("木造阿弥陀如来坐像です。", "木造阿弥陀如来坐像", "term"),
        ("寺を建\n立した。", "を建\n立した", "predicate"),
    ],
)
def test_finds(text, expected, kind):
    assert [(f.text, f.kind) for f in engine().check(text)][-1:] == [(expected, kind)]


@pytest.mark.parametrize(
    "text",
    [
        "門は古いです。",
        "予定が決まるため、多くの人が出来ることをした。",
        "山に登れないことはない。",
        "読んでしまったかもしれません。",
        "これは古い家である。",
        "徳川家康は京都の法隆寺と浄土院に行った。",
        "慶長十二年（一六〇七）に3棟、２．５メートル。",
        "『徒然草抄録』を読む。",
        "ニュースによると、雨が降る。",
        "琵琶湖と富士山を見る。",
        "\u2f24きい\u2fa8を\u2f92る",
        "葛\U000e0100城の寺",
        "Adults $5, children $2.",
        "屋根は檜皮葺＜＝木の皮の屋根＞です。あの屋根も檜皮葺です。",
    ],
)
def test_does_not_flag(text):
    assert flagged(text) == []


def test_the_reader_decides_what_is_hard():
    assert [flagged("人が増加する。", level) for level in ("N4", "N2")] == [["が増加する"], []]


def test_registry_shorthand_comes_apart_into_explained_terms():
    findings = engine().check("木造平屋建、切妻造桟瓦葺。")
    assert [f.text for f in findings][-3:] == ["平屋建", "切妻造", "桟瓦葺"]
    assert all(f.explanation and f.kind != "predicate" for f in findings)


def test_a_title_is_read_and_explained_but_not_replaced():
    text = "木造阿弥陀如来坐像は国宝です。"
    title = engine().check(text)[0]
    assert (title.text, title.kind) == ("木造阿弥陀如来坐像", "term")
    assert title.reading == "もくぞうあみだにょらいざぞう"
    assert "仏" in title.explanation
    assert engine().candidates(text, title) == []


def test_an_everyday_word_is_a_term_only_among_terms():
    assert "腰" not in flagged("腰が痛い。")
    assert "腰" in flagged("切妻造で、腰を下見板張とする。")


@pytest.mark.parametrize(
    "text", ["本堂(ほんどう)は江戸時代に再建されました。", "本堂は　江戸時代に 再建されました。"]
)
def test_readings_and_spaces_change_no_finding(text):
    def facts(text):
        return [("".join(f.text.split()), f.kind, f.level) for f in engine().check(text)]

    assert facts(text) == facts("本堂は江戸時代に再建されました。")


def test_offsets_count_the_writers_own_code_points():
    assert [f.span for f in engine().check("𠮷野の伽藍\r\n古い伽藍")] == [(3, 5), (9, 11)]


def test_a_selected_word_is_found_even_if_easy():
    _, finding = selected("水を【飲み】ました。")
    assert (finding.text, finding.level.name) == ("を飲みました", "N5")


def test_a_selected_part_of_a_compound_stands_alone():
    assert selected("土壌【改良】工事をする。")[1].text == "改良"


@pytest.mark.parametrize("span", [(0, 0), (2, 1), (-1, 1), (0, 99), (2, 3)])
def test_a_selection_without_a_word_is_refused(span):
    with pytest.raises(InputError):
        engine().select("寺。 門。", Span(*span))


def test_a_long_sentence_is_analysed_to_its_end():
    assert len(flagged("窓を設け、" * 2000)) == 2000


PIECES = [
    *[
        "を",
        "が",
        "の",
        "に",
        "と",
        "お",
        "ご",
        "。",
        "、",
        "\n",
        "\r\n",
        " ",
        "「",
        "』",
        "『",
        "1",
    ],
    *["配置", "設け", "する", "され", "ている", "ません", "だ", "できる", "とされる", "ください"],
    *[
        "再",
        "的",
        "檜皮葺",
        "像",
        "簡素",
        "な",
        "異彩を放っ",
        "(よみ)",
        "＜＝意味＞",
        "ｶﾞ",
        "㍻",
        "𠮷",
    ],
    *["\x00", "\ud800", "\u3099", "\U000e0100", "\u200b", "\u2f24"],
]
any_text = st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=14).map("".join))


@settings(max_examples=600)
@given(any_text)
@example("㌀を設ける")
def test_every_span_slices_back_to_its_text(text):
    used, end = engine("N5"), 0
    for finding in used.check(text):
        assert finding.span.of(text) == finding.text != ""
        assert end <= finding.span.start
        end = finding.span.end
        sentence = finding.sentence
        for candidate in used.candidates(text, finding):
            expected = text[sentence.start : finding.span.start] + candidate.text
            assert candidate.result == expected + text[end : sentence.end]


@settings(max_examples=400)
@given(any_text, st.data())
def test_any_selection_gives_an_overlapping_finding_or_a_reason(text, data):
    start = data.draw(st.integers(0, len(text)))
    span = Span(start, data.draw(st.integers(start, len(text))))
    try:
        finding = engine().select(text, span)
    except InputError:
        return
    assert finding.span.of(text) == finding.text
    assert finding.span.overlaps(span)
    assert len(engine().candidates(text, finding)) <= 5


@settings(max_examples=200)
@given(any_text)
def test_simplifying_any_text_is_its_edits_applied(text):
    result = simplify(engine("N4"), text)
    assert all(edit.span.of(text) == edit.original for edit in result.edits)
    assert apply_edits(text, result.edits) == result.text


def test_a_counter_stays_with_its_number():
    assert flagged("三代目当主の家です。") == ["当主"]
