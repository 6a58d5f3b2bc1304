import pytest

from core.engine import METHODS
from core.evaluation.measures import matches_expert, precision, share_at
from core.ranking import mean_rank_order
from core.text import LONGEST_TEXT, InputError, Option, Span
from tests.helpers import engine, offers

PAPERS_EXAMPLE = "1階には、半円形の窓を【配置】している。"


@pytest.mark.slow
def test_the_papers_generator_alone_finds_the_papers_example(model):
    results = offers(PAPERS_EXAMPLE, model=model, method=METHODS["kato-average-dropout"])
    assert "1階には、半円形の窓がある。" in results


@pytest.mark.slow
def test_the_three_variants_differ_and_repeat_themselves(model):
    def run():
        names = ("kato-mask", "kato-average", "kato-average-dropout")
        return [tuple(offers(PAPERS_EXAMPLE, model=model, method=METHODS[name])) for name in names]

    first = run()
    assert len(set(first)) == 3
    assert run() == first


@pytest.mark.slow
@pytest.mark.parametrize("name", METHODS)
def test_every_method_offers_a_word_for_a_noun(name, model):
    results = offers("美しい【景観】を守る。", model=model, method=METHODS[name])
    assert {"美しい景色を守る。", "美しい風景を守る。"} & set(results)


@pytest.mark.slow
def test_a_sentence_longer_than_the_models_window_is_ranked(model):
    padding = "とても古い<mask>門があり、" * 400
    assert f"{padding}像を置く。" in offers(f"{padding}像を【安置】する。", model=model)


def test_the_signature_names_what_decides_the_result():
    signature = engine("N3", method=METHODS["dictionary"]).signature
    assert "|level:N3|method:dictionary|model:none|data:" in signature


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit"):
        engine().check("あ" * (LONGEST_TEXT + 1))


def test_mean_rank_breaks_ties_by_likelihood():
    def option(name, *values):
        features = dict(
            zip(("masked_lm_likelihood", "word_similarity", "fluency"), values, strict=True)
        )
        return Option(name, name, None, "", features)

    options = [option("a", 1, 2, 2), option("b", 3, 1, 1), option("c", 2, 3, 3)]
    assert [o.text for o in mean_rank_order(options)] == ["c", "b", "a"]


def test_measures():
    assert matches_expert("像を置きます。", Span(1, 6), ["置く"])
    assert not matches_expert("像を置きます。", Span(1, 6), ["像"])
    assert not matches_expert("古い寺の広い庭に置く。", Span(0, 10), ["置く"])
    verdicts = [[False, True], [True], []]
    assert (share_at(verdicts, 1), share_at(verdicts, 5), precision(verdicts)) == (
        1 / 3,
        2 / 3,
        2 / 3,
    )


@pytest.mark.slow
def test_the_model_is_spared_only_what_would_not_be_shown(model):
    used, text = engine(model=model), "正面に窓を設け、像を安置する。"
    for finding in used.check(text):
        everything, spared = used.assessed(finding), used.assessed(finding, "showing")
        assert len(spared) < len(everything)
        best = {option.text for option, _ in used.shown(finding, everything)[:2]}
        assert best <= {option.text for option, _ in used.shown(finding, spared)}
