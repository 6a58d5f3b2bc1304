import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.ja.conjugation import Phrase, wording_phrase
from core.ja.grammar import all_steps, easy_chains, inflect, parse, step

FORMS = {
    "書く": "書いた 書かない 書きます 書いている 書かれる 書ける 書けば",
    "行く": "行った 行かない 行きます 行っている 行かれる 行ける 行けば",
    "泳ぐ": "泳いだ 泳がない 泳ぎます 泳いでいる 泳がれる 泳げる 泳げば",
    "直す": "直した 直さない 直します 直している 直される 直せる 直せば",
    "持つ": "持った 持たない 持ちます 持っている 持たれる 持てる 持てば",
    "死ぬ": "死んだ 死なない 死にます 死んでいる 死なれる 死ねる 死ねば",
    "呼ぶ": "呼んだ 呼ばない 呼びます 呼んでいる 呼ばれる 呼べる 呼べば",
    "住む": "住んだ 住まない 住みます 住んでいる 住まれる 住める 住めば",
    "切る": "切った 切らない 切ります 切っている 切られる 切れる 切れば",
    "使う": "使った 使わない 使います 使っている 使われる 使える 使えば",
    "問う": "問うた 問わない 問います 問うている 問われる 問える 問えば",
    "着る": "着た 着ない 着ます 着ている 着られる 着られる 着れば",
    "かける": "かけた かけない かけます かけている かけられる かけられる かければ",
    "用意する": "用意した 用意しない 用意します 用意している 用意される 用意できる 用意すれば",
    "愛する": "愛した 愛さない 愛します 愛している 愛される 愛せる 愛すれば",
    "来る": "来た 来ない 来ます 来ている 来られる 来られる 来れば",
    "出てくる": "出てきた 出てこない 出てきます 出てきている 出てこられる 出てこられる 出てくれば",
    "ある": "あった ない あります あっている - - あれば",
    "高い": "高かった 高くない 高いです - - - 高ければ",
    "いい": "よかった よくない いいです - - - よければ",
    "簡単だ": "簡単だった 簡単ではない 簡単です - - - 簡単なら",
}
CHAINS = [
    "past:+plain:",
    "negative:ない+plain:",
    "polite:",
    "te:いる+plain:",
    "passive:る+plain:",
    "potential:る+plain:",
    "ba:",
]


@pytest.mark.parametrize("word", FORMS)
def test_every_class_conjugates(word):
    phrase = wording_phrase(word)
    forms = [inflect(phrase, [step(key) for key in chain.split("+")]) or "-" for chain in CHAINS]
    assert forms == FORMS[word].split()


def test_the_table_has_the_papers_share_of_easy_patterns():
    assert sum(not link.is_hard for link in all_steps().values()) >= 85


@pytest.mark.parametrize("link", [s for s in all_steps().values() if s.is_hard], ids=str)
def test_every_hard_pattern_has_an_easy_form_that_conjugates(link):
    chain = (link, step("plain:")) if link.conjugation else (link,)
    heads = [Phrase("書く", "ku"), Phrase("寺だ", "noun")]
    for easy in easy_chains(chain):
        assert not any(part.is_hard for part in easy)
        assert any(inflect(head, easy) for head in heads)


links = st.sampled_from(
    [s for s in all_steps().values() if s.conjugation and s.form != "honorific"]
)
endings = st.sampled_from(
    [s for s in all_steps().values() if not s.conjugation and s.form != "honorific"]
)


@given(st.sampled_from(list(FORMS)), st.lists(links, max_size=3), endings)
def test_whatever_is_built_is_parsed_whole(word, middle, ending):
    phrase = wording_phrase(word)
    text = inflect(phrase, [*middle, ending])
    if text:
        assert text in [
            inflect(phrase, chain) for chain, end in parse(phrase, text, 0) if end == len(text)
        ]
