"""Each case holds at once, from the lexicon alone, and after the real model has ranked it."""

import re
from dataclasses import replace

import pytest

from core.glossary import Term
from core.ja.meaning import keeps_meaning
from tests.helpers import engine, glossary, offers, selected


@pytest.fixture(params=["instant", pytest.param("ranked", marks=pytest.mark.slow)])
def ranker(request):
    return request.getfixturevalue("model") if request.param == "ranked" else None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1階には、半円形の窓を配置している。", "1階には、半円形の窓がある。"),
        ("正面に下屋が設けられています。", "正面に下屋があります。"),
        ("像を安置する。", "像を置く。"),
        ("あらかじめご了承ください。", "あらかじめわかってください。"),
        ("ご協力いただければうれしい。", "協力してもらえればうれしい。"),
        ("よろしく【お願いいたします】。", "よろしくお願いします。"),
        ("その日は購入できかねます。", "その日は買えません。"),
        ("私には答えかねます。", "私には答えることができません。"),
        ("像が安置されていませんでした。", "像が置かれていませんでした。"),
        ("像が安置してある。", "像が置いてある。"),
        ("像を安置させたい。", "像を置かせたい。"),
        ("寺は焼失しなかった。", "寺は焼けなかった。"),
        ("本堂は再建された。", "本堂は建て直された。"),
        ("本堂は再建された。", "本堂はもう一度建てられた。"),
        ("本堂は1607年に再建。", "本堂は1607年にもう一度建てられた。"),
        ("筋量が【増加】する。", "筋量が増える。"),
        ("1人30グラムまで所持することができます。", "1人30グラムまで持つことができます。"),
        ("切符は購入できません。", "切符は買えません。"),
        ("この池を鏡池と名付ける。", "この池に鏡池と名前をつける。"),
        ("この門は異彩を放っています。", "この門はとても目立っています。"),
        ("下屋を設けた建物です。", "下屋がある建物です。"),
        ("門は現存しておらず、庭だけがある。", "門は残っていなくて、庭だけがある。"),
        ("行かざるを得なかった。", "行かなければならなかった。"),
        ("人が増えつつあります。", "人が増えてきています。"),
        ("この門は好例である。", "この門はよい例だ。"),
        ("この門は好例となっています。", "この門はよい例です。"),
        ("この門は好例となった。", "この門はよい例になった。"),
        ("良好な眺めです。", "よい眺めです。"),
        ("眺めは良好ではありませんでした。", "眺めはよくありませんでした。"),
        ("鉄製の釘がある。", "鉄でできた釘がある。"),
        ("ぜひお【立ち寄り】ください。", "ぜひ寄ってください。"),
        ("石が庭に落下してきた。", "石が庭に落ちてきた。"),
        ("寺は火災で焼失した。", "寺は火災でなくなった。"),
        ("港であるのみならず、町だ。", "港だけでなく、町だ。"),
        ("像を　安置する。", "像を　置く。"),
        ("像を安置(あんち)する。", "像を置く。"),
        ("寺を建\n立した。", "寺を建てた。"),
    ],
)
def test_offers(text, expected, ranker):
    assert expected in offers(text, model=ranker)


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("筋量が【増加】する。", ["減", "下が", "低"]),
        ("大工が窓を【設けた】。", ["があ"]),
        ("窓を南に【設ける】。", ["ある"]),
        ("窓を【設け】てください。", ["あって"]),
        ("窓は大工によって【設け】られた。", ["あった"]),
        ("梁が【縦横】に渡る。", ["が横に", "が縦に"]),
        ("書類は【受理】できかねます。", ["れることが", "ないです"]),
        ("よろしく【お願いします】。", ["祈"]),
        ("返事があれば【幸い】です。", ["にです"]),
        ("【関係者】以外は入れません。", ["の以外"]),
        ("【詳細】は別紙です。", ["細は"]),
        ("土壌の大きな【改良】をする。", ["こと"]),
    ],
)
def test_never_offers(text, wrong, ranker):
    results = offers(text, model=ranker)
    assert [result for result in results if any(part in result for part in wrong)] == []


def test_rareru_may_be_a_potential():
    assert "孤独に我慢できなかった。" in offers("孤独に【耐え】られなかった。")


def test_again_survives(ranker):
    results = offers("本堂は【再建】された。", model=ranker)
    assert results and all(re.search("もう一度|また|直", result) for result in results)


def test_a_tradition_does_not_become_a_fact(ranker):
    results = offers("空海が建てたと【伝承】されている。", model=ranker)
    assert results and all(any(verb in result for verb in "言伝") for result in results)


def test_the_sense_follows_the_sentence(ranker):
    assert offers("税を【納める】。", model=ranker)[0] == "税を払う。"
    statue = offers("仏像を【納める】。", model=ranker)
    assert statue[0] in ("仏像を入れる。", "仏像を置く。", "仏像をしまう。")
    assert "仏像を払う。" not in statue


def test_a_glossary_comes_first_and_matches_only_whole_words(ranker):
    text = "治安置き去りの町。像を安置した。"
    used = replace(engine(model=ranker), glossary=glossary(Term("安置", "お祭りする")))
    found = [candidates for f in used.check(text) if (candidates := used.candidates(text, f))]
    assert (found[-1][0].result, found[-1][0].source) == ("像をお祭りした。", "glossary")
    assert [c.source for candidates in found for c in candidates].count("glossary") == 1


def test_candidates_reach_the_level_where_any_can(ranker):
    text = "窓を設け、像を安置する。"
    used = engine("N4", ranker)
    found = [c for f in used.check(text) if f.kind == "predicate" for c in used.candidates(text, f)]
    assert {candidate.level.name for candidate in found} <= {"N5", "N4"} and found


@pytest.mark.parametrize(
    ("marked", "guess"),
    [
        ("人が【増加】する。", "減る"),
        ("気温が【上昇】する。", "下がる"),
        ("店を【開業】する。", "閉める"),
        ("寺を【再建】する。", "完成する"),
        ("寺を【建立】する。", "もう一度建てる"),
        ("場所は【不明】だ。", "明るい"),
        ("建てたと【推定】される。", "決める"),
    ],
)
def test_a_guess_that_changes_the_meaning_is_refused(marked, guess):
    assert not keeps_meaning(selected(marked)[1].target, guess, curated=False)


def test_a_guess_that_keeps_it_passes():
    assert keeps_meaning(selected("人が【増加】する。")[1].target, "増える", curated=False)
