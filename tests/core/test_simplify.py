import pytest

from core.engine import Engine
from core.simplify import rewrite_sentence, simplify
from core.text import Candidate
from tests.helpers import engine


@pytest.mark.slow
def test_rewrites_what_is_safe_and_lists_the_rest(model):
    result = simplify(engine(model=model), "寺は焼失した。\r\n\r\n哺乳綱の本を購入しました。")
    assert result.text == "寺は焼けた。\r\n\r\n哺乳綱の本を買いました。"
    assert [edit.original for edit in result.edits] == ["焼失した", "を購入しました"]
    assert [finding.span.of(result.text) for finding in result.remaining] == ["哺乳綱"]


def test_a_term_is_kept_and_explained_once():
    result = simplify(engine(), "屋根は檜皮葺(ひわだぶき)です。あの屋根も檜皮葺です。")
    assert result.text.startswith("屋根は檜皮葺(ひわだぶき)＜＝")
    assert result.text.endswith("＞です。あの屋根も檜皮葺です。")
    assert result.remaining == []
    assert simplify(engine(), result.text).edits == []


def test_a_word_explained_earlier_is_left_alone():
    text = "建立＜＝建てること＞の話。寺の建立は古い。"
    assert simplify(engine(), text).text == text


@pytest.mark.parametrize(
    "text", ["登れないことはない。", "危ないので入れない。", "空海が建てたと伝えられる。"]
)
def test_leaves_easy_negations_and_hedges_alone(text):
    assert simplify(engine(), text).text == text


def scripted(swaps):
    """The real detector, with candidates that would go round in a circle."""

    class Scripted(Engine):
        def candidates(self, text, finding, purpose="showing"):
            swap = swaps.get(finding.text)
            result = finding.span.replaced(text, swap or "")
            return [Candidate(swap, result, finding.level, "test", 1.0)] if swap else []

    return Scripted(engine().reader)


def test_never_returns_to_a_replaced_wording():
    edits = rewrite_sentence(scripted({"景観": "意匠", "意匠": "景観"}), "景観がいい。").edits
    assert [(edit.original, edit.replacement) for edit in edits] == [("景観", "意匠")]


def test_a_second_round_joins_the_first_edit():
    swaps = {"概ね": "だいたい", "景観": "町の意匠", "意匠": "形"}
    edits = rewrite_sentence(scripted(swaps), "概ね、景観がいい。").edits
    assert [(*edit.span, edit.replacement) for edit in edits] == [
        (0, 2, "だいたい"),
        (3, 5, "町の形"),
    ]
