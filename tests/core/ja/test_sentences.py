import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.ja.sentences import split_sentences


def sentences(text):
    return [span.of(text) for span in split_sentences(text)]


@pytest.mark.parametrize(
    "parts",
    [
        ["寺の門を見ます", "池の魚を見ます", "庭の花を見ます"],
        ["寺の門を見ます。", "池の魚を見ます。", "庭の花を見ます。"],
        ["本堂の歴史", "本堂は古い。"],
        ["𠮷野の伽藍", "古い伽藍"],
        ["見どころ", "・本堂", "・庭"],
        ["門を見ました", "でも庭は見ません"],
        ["札に「入れません。", "庭は広い。"],
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n"])
def test_each_line_is_a_sentence(parts, newline):
    assert sentences(newline.join(parts)) == parts


@pytest.mark.parametrize(
    "text",
    [
        "寺を建\n立した。",
        "寺を建立\nした。",
        "Yahoo!で調べる。",
        "寺は 山に\nあります。",
        "寺は古く、\r\n庭は広い。",
        "札に「入れません。戻ってください」と書いてあります。",
        "幅は3.5ｍ、高さは２．１ｍです。",
        "この寺は江戸時代の初めに町の人たちがお金を出し合って建てた、とても古い\n寺です。",
    ],
)
def test_one_sentence(text):
    assert sentences(text) == [text]


def test_an_unclosed_quote_does_not_swallow_what_follows():
    assert sentences("「門は古い。庭は広い。\n\n池がある。") == [
        "「門は古い。",
        "庭は広い。",
        "池がある。",
    ]


def test_a_full_width_period_ends_a_sentence():
    assert sentences("門は古い．庭は広い．") == ["門は古い．", "庭は広い．"]


def test_a_long_line_is_never_cut():
    assert sentences("門は古いです。" * 3000) == ["門は古いです。"] * 3000


@given(st.text(st.sampled_from("寺建立はに。「」（）\n\r　 a.1！")))
def test_sentences_hold_every_visible_character_once(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


WHOLE = [
    "門は古い。",
    "本当？",
    "幅は3.5ｍです。",
    "「入れません。戻って」と書く。",
    "𠮷野へ行こう！",
]


@given(
    st.lists(st.tuples(st.sampled_from(WHOLE), st.sampled_from(["", " ", "\n", "\r\n", "\n\n"])))
)
def test_joined_sentences_come_apart_again(parts):
    assert sentences("".join(map("".join, parts))) == [sentence for sentence, _ in parts]
