from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.assets import strings
from core.files.glossary_file import read_glossary, write_glossary
from core.glossary import Term
from core.simplify import simplify
from core.text import InputError
from tests.helpers import engine, glossary, selected


def simplified(text, *terms):
    return simplify(replace(engine(), glossary=glossary(*terms)), text).text


@pytest.mark.parametrize(
    ("term", "text", "expected"),
    [
        (Term("安置", "まつる"), "像が安置されていました。", "像がまつられていました。"),
        (Term("見る", "ながめる"), "庭を見なかった。", "庭をながめなかった。"),
        (Term("本堂", "お堂"), "本堂は古い。", "お堂は古い。"),
        (Term("山田家住宅", "山田さんの家"), "山田家住宅は古い。", "山田さんの家は古い。"),
        (Term("設置", "用意"), "水を設置した。", "水を用意した。"),
        (Term("文化", "くらし"), "京都の文化。", "京都のくらし。"),
        (Term("京都", "みやこ"), "東京都の門。", "東京都の門。"),
        (Term("建立", protected=True), "寺を建立した。", "寺を建立した。"),
        (Term("門", explanation="入口"), "門は古い。門だ。", "門＜＝入口＞は古い。門だ。"),
        (Term("檜皮葺", explanation="木の屋根"), "檜皮葺だ。", "檜皮葺＜＝木の屋根＞だ。"),
    ],
)
def test_the_glossary_decides(term, text, expected):
    assert simplified(text, term) == expected


@pytest.mark.parametrize(
    ("marked", "typed", "wording"),
    [
        ("像が【安置】されていました。", "がまつられていました", "まつる"),
        ("窓を【設け】ている。", "がある", "[を>が]ある"),
        ("寺は【焼失】しなかった。", "火事でなくならなかった", "火事でなくなる"),
        ("【景観】がよい。", "ながめ", "ながめ"),
    ],
)
def test_what_a_writer_types_becomes_a_dictionary_form(marked, typed, wording):
    assert engine().language.wording_of(selected(marked)[1], typed) == wording


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
@pytest.mark.parametrize("language", ["ja", "en"])
def test_a_glossary_comes_back_from_its_spreadsheet(suffix, language):
    terms = [
        Term("007", "=1+1"),
        Term("安置", "置く|まつる", "", "あんち"),
        Term("髙橋家", protected=True),
    ]
    assert read_glossary(write_glossary(terms, suffix, strings(language)), "a" + suffix) == terms


def test_a_glossary_as_people_type_it():
    content = "館の用語\r\n用語;フリガナ;意味\r\n 伽藍 ;ｶﾞﾗﾝ;＝寺の建物\r\n\r\n国宝;;\r\n".encode(
        "cp932"
    )
    expected = [Term("伽藍", "", "寺の建物", "がらん"), Term("国宝", protected=True)]
    assert read_glossary(content, "a.csv") == expected


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("語,読み\n門,mon", "門 must be in kana"),
        ("語,説明\n門,a\n門,b", "twice"),
        ("語,説明\n,a", "no word"),
        ("語,やさしく\n安置,置く", "column やさしく"),
    ],
)
def test_a_bad_row_is_named(table, cause):
    with pytest.raises(InputError, match=cause):
        read_glossary(table.encode(), "a.csv")


CELLS = st.text("寺𠮷a07=+-@,;\"'| ", max_size=6)
READINGS = st.text("あんち", max_size=3)
TERMS = st.builds(Term, CELLS.filter(str.strip), CELLS, CELLS, READINGS, st.booleans()).map(
    Term.cleaned
)


@pytest.mark.parametrize("suffix", [".xlsx", ".csv"])
@settings(max_examples=50)
@given(st.lists(TERMS.filter(lambda t: any(t[1:])), max_size=4, unique_by=lambda t: t.word))
def test_any_glossary_survives_a_round_trip(suffix, terms):
    assert read_glossary(write_glossary(terms, suffix, strings("ja")), "a" + suffix) == sorted(
        terms
    )
