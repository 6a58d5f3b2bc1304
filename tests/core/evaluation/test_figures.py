from datetime import UTC, date, datetime

import pytest
from sklearn.metrics import cohen_kappa_score

from core.evaluation.figures import ChoiceCount, choice_figures, study_figures
from core.evaluation.statistics import krippendorff_alpha, mcnemar_p, share, weighted_kappa
from core.evaluation.study import Decision, Item, Judgement, Offer
from core.evaluation.verdicts import Filter, gathered

NOON = datetime(2027, 1, 2, 12, tzinfo=UTC)


def item(number, domain="寺", references=()):
    offers = [
        Offer("を置く", "hiraku", 1, "N5"),
        Offer("がある", "hiraku", 2, "N5"),
        Offer("がある", "kato", 1),
    ]
    signatures = {"hiraku": "", "kato": "", "silent": ""}
    return Item("s", f"像を安置する。{number}", 1, 6, "ja", domain, offers, references, signatures)


def rated(of, candidate, **people):
    return [Judgement(of.id, name, NOON, candidate, *ratings) for name, ratings in people.items()]


ONE, TWO, HALF, UNSEEN = item(1, references=["に置いている"]), item(2, "町"), item(3), item(4)
JUDGEMENTS = [
    *rated(ONE, "を置く", a=(1, 1), b=(1, 1)),
    *rated(ONE, "がある", a=(3, 3), b=(2, 3)),
    *rated(TWO, "を置く", a=(2, 2), b=(3, 1)),
    *rated(TWO, "がある", a=(1, 2), b=(2, 1)),
    *rated(HALF, "がある", a=(None, None, False)),
    Judgement(TWO.id, "a", NOON, flag="done", wording="がある"),
    Judgement(UNSEEN.id, "a", NOON, flag="skip"),
]


def figures(decisions=(), uses=False, **wanted):
    judged = gathered([ONE, TWO, HALF, UNSEEN], JUDGEMENTS, decisions, Filter(**wanted), uses)
    return study_figures(judged, wanted.get("methods", ()))


def test_good_and_acceptable_follow_the_paper_and_unseen_is_not_rejected():
    found = figures()
    assert (found["judgements"], found["acceptable_at_1"], found["acceptable_at_5"]) == (
        9,
        0.5,
        1.0,
    )
    ours, theirs, silent = found["methods"].values()
    assert (ours["good_at_5"][:2], ours["acceptable"][:2]) == ((0.5, 2), (0.4, 5))
    assert (theirs["acceptable_at_5"][:2], silent["acceptable_at_5"][:2]) == ((1 / 3, 3), (0, 3))
    assert (ours["reference_exact"][:2], ours["reference_content"][:2]) == ((0.5, 2), (1.0, 2))
    assert found["mcnemar"][0] == {
        "methods": ["hiraku", "kato"],
        "n": 2,
        "only_first": 1,
        "only_second": 0,
        "p": 1.0,
    }


def test_filters():
    assert figures(domains=["町"])["acceptable_at_1"] == 0
    assert figures(people=["b"])["acceptable_at_5"] == 0.5
    assert (figures(methods=["kato"])["judgements"], figures(languages=["en"])["judgements"]) == (
        5,
        0,
    )
    assert figures(since=date(2027, 2, 1))["kappa"] == {"fluency": None, "adequacy": None}


def test_the_leads_decision_counts_only_when_asked():
    decisions = [
        Decision(TWO.id, "を置く", "lead", NOON, True),
        Decision(ONE.id, "", "lead", NOON, tags=["span"]),
    ]
    assert (figures(decisions)["acceptable_at_1"], figures(decisions, True)["acceptable_at_1"]) == (
        0.5,
        1,
    )
    assert figures(decisions)["error_classes"] == {"span": 1}


def test_mcnemar_gives_the_papers_table_10():
    assert mcnemar_p(49, 145) < 0.001
    assert [round(mcnemar_p(*pair), 3) for pair in ((18, 31), (8, 19), (32, 34))] == [
        0.085,
        0.052,
        0.902,
    ]


def test_kappa_is_scikit_learns():
    one, other = [1, 1, 2, 3, 3, 1, 2, 1], [1, 2, 2, 3, 1, 1, 3, 1]
    kappa = weighted_kappa(list(zip(one, other, strict=True)))
    assert kappa.value == pytest.approx(cohen_kappa_score(one, other, weights="quadratic"))
    assert kappa.low < kappa.value < kappa.high
    assert weighted_kappa([(1, 1)] * 3).value is None


def test_alpha_gives_krippendorffs_worked_example():
    units = [
        "111",
        "2232",
        "3333",
        "3333",
        "2222",
        "1234",
        "4444",
        "1121",
        "2222",
        "555",
        "11",
        "3",
    ]
    alpha = krippendorff_alpha([list(map(int, unit)) for unit in units])
    assert (round(alpha.value, 3), alpha.n) == (0.815, 11) and alpha.low < alpha.value <= alpha.high


def test_a_share_has_wilsons_interval():
    assert str(share(8, 10)) == "0.80 [0.49, 0.94] (n=10)"


def test_everyday_choices_by_rank_and_source():
    counts = [
        ChoiceCount("accept", 2, "lexicon dictionary", 3),
        ChoiceCount("type", None, "lexicon", 1),
    ]
    found = choice_figures(counts, [("安置する", 1, 4)])
    assert [found["by_rank"][rank][:2] for rank in (1, 2)] == [(0, 4), (1, 3)]
    assert (found["by_source"]["dictionary"].value, found["typed"]["安置する"].value) == (1, 0.25)
