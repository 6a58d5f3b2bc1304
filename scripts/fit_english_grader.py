"""Fits assets/en/grader.tsv and grading_model.tsv, and measures them on what they were not fitted on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import spearmanr
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import f1_score

from core.assets import read_table
from core.en import grammar
from core.en.grading import features, length_of, quick_grade, worded_sentences
from core.en.grading_model import ENCODER, LAYERS, grade, sentence_vector, that_vectors
from core.models.interface import Encoder, Vector
from core.models.loading import load_encoder
from core.text import Span

from .common import is_held_out, parser, print_table, read_jsonl, write_table
from .english_verdicts import detokenized, training_sentences

SCHOOL_YEARS = Path(__file__).with_name("passages") / "school_years.tsv"
_THATS = Path(__file__).with_name("judgements") / "relative_that.tsv"
# The features before the encoder's are few and sure, so they are hardly held back.
_PLAIN = 16
# How far apart an article's versions should be, in CEFR levels, and how much that matters.
_STEP, _STEP_WEIGHT = 0.3, 5


def vectors(encoder: Encoder, sentences: Sequence[str]) -> Vector:
    states = encoder.encode(sentences, LAYERS)
    return np.array([sentence_vector(s, e) for s, e in zip(sentences, states, strict=True)])


def ridge(
    table: Vector, labels: Sequence[float], penalty: float, has_intercept: bool = True
) -> Vector:
    scales = np.where(np.arange(table.shape[1]) < _PLAIN, 20.0 if has_intercept else 1.0, 1.0)
    fitted = Ridge(penalty, fit_intercept=has_intercept).fit(table * scales, labels)
    weights: Vector = fitted.coef_ * scales
    weights[0] += fitted.intercept_
    return weights


def rated(data: Path, name: str, source: str = "") -> tuple[list[str], list[float]]:
    rows = [row for row in read_jsonl(data / "en" / f"cefr_sp_{name}.jsonl") if source in row["id"]]
    return [detokenized(row["text"]) for row in rows], [
        float(np.mean(row["levels"])) for row in rows
    ]


def school_years(held_out: bool) -> list[list[str]]:
    return [row for row in read_table(SCHOOL_YEARS) if is_held_out(row[2]) == held_out]


def treebank_thats(data: Path) -> Iterator[tuple[str, int, bool]]:
    for block in (data / "en" / "en_ewt-ud-dev.conllu").read_text("utf-8").strip().split("\n\n"):
        text = next(line for line in block.splitlines() if line.startswith("# text = "))[9:]
        position = 0
        for cells in (
            line.split("\t") for line in block.splitlines() if line.split("\t")[0].isdigit()
        ):
            start = text.find(cells[1], position)
            position = max(position, start + len(cells[1]))
            if cells[1].lower() == "that":
                yield text, start, "PronType=Rel" in cells[5]


def openings(data: Path) -> Iterator[list[str]]:
    """Each OneStop article's first 1,800 characters or so, at its three levels."""
    articles: dict[str, dict[str, str]] = defaultdict(dict)
    for row in read_jsonl(data / "en" / "onestop.jsonl"):
        articles[row["article"]][row["level"]] = row["text"][: row["text"].rfind(".", 0, 1800) + 1]
    return ([own[level] for level in ("ele", "int", "adv")] for own in articles.values())


def correction(articles: Vector, level: Vector) -> Vector:
    """Weights that set an article's versions apart, and leave its mean where it is."""
    steps = np.diff(articles, axis=1).reshape(-1, articles.shape[2])
    table = np.vstack([steps * _STEP_WEIGHT, articles.mean(1)])
    wanted = np.concatenate([(_STEP - steps @ level) * _STEP_WEIGHT, np.zeros(len(articles))])
    return ridge(table, list(wanted), 1, has_intercept=False)


def in_order(articles: Vector, level: Vector) -> float:
    """By ten-fold cross-validation, since the shipped correction has seen them all."""
    folds = np.arange(len(articles)) % 10
    values = [
        articles[folds == n] @ (level + correction(articles[folds != n], level)) for n in range(10)
    ]
    return float((np.diff(np.vstack(values)) > 0).all(1).mean())


def fit(data: Path, encoder: Encoder) -> None:
    sentences, levels = rated(data, "train", "Wikiauto")
    years = school_years(held_out=False)
    year_table = vectors(encoder, [row[2] for row in years])
    table = vectors(encoder, sentences)
    quick = ridge(table[:, : _PLAIN - 3], levels, 1)
    write_table(
        "en/grader.tsv",
        "Fitted by scripts/fit_english_grader.py.",
        zip(features("a"), quick.round(4), strict=True),
    )
    texts = training_sentences(data)
    labelled = [(texts[int(n)], int(start), mark == "1") for n, start, mark in read_table(_THATS)]
    states = encoder.encode([text for text, _, _ in labelled], LAYERS)
    thats = [
        that_vectors(t, e).get(Span(s, s + 4))
        for (t, s, _), e in zip(labelled, states, strict=True)
    ]
    known = [
        (vector, row[2]) for vector, row in zip(thats, labelled, strict=True) if vector is not None
    ]
    probe = LogisticRegression(C=0.05, fit_intercept=False, max_iter=1000).fit(
        *zip(*known, strict=True)
    )

    def mean_vector(text: str) -> Vector:
        own = [span.of(text) for span in worded_sentences(text)]
        mean: Vector = np.average(vectors(encoder, own), 0, list(map(length_of, own)))
        return mean

    level = ridge(table, levels, 100)
    articles = np.array([list(map(mean_vector, own)) for own in openings(data)])
    print(f"OneStop articles in order, cross-validated: {in_order(articles, level):.3f}")
    weights = {
        "level": level,
        "text": correction(articles, level),
        "year": ridge(year_table, [int(row[0]) for row in years], 30),
        "relative": probe.coef_[0],
    }
    write_table(
        "en/grading_model.tsv",
        f"Fitted by scripts/fit_english_grader.py, on layers {LAYERS} of {ENCODER}. CC BY-SA 3.0.",
        ((name, " ".join(f"{w:.4g}" for w in own)) for name, own in weights.items()),
    )


def measures(data: Path, encoder: Encoder) -> Iterator[tuple[Any, ...]]:
    table = grammar.years_with({})

    def scores(text: str) -> tuple[float, float, float]:
        graded = grade(text, encoder, table)
        return graded.difficulty, quick_grade(text).difficulty, graded.scores["fkgl"]

    sentences, levels = rated(data, "dev")
    columns = zip(*map(scores, sentences), strict=True)
    yield (
        "Spearman with CEFR-SP's raters",
        len(levels),
        *(f"{spearmanr(c, levels)[0]:.3f}" for c in columns),
    )
    quick = np.array(
        [
            [(g := quick_grade(text)).difficulty, g.scores["fkgl"]]
            for own in openings(data)
            for text in own
        ]
    )
    ordered = (np.diff(quick.reshape(-1, 3, 2), axis=1) > 0).all(1).mean(0)
    yield (
        "OneStop articles in order",
        len(quick) // 3,
        "printed by the fit",
        *(f"{x:.3f}" for x in ordered),
    )
    thats = list(treebank_thats(data))
    found = (
        [
            any(
                g.span.start == s and g.name == grammar.RELATIVE for g in grade(t, e, table).grammar
            )
            for t, s, _ in thats
        ]
        for e in (encoder, None)
    )
    yield (
        "relative that in EWT, F1",
        len(thats),
        *(f"{f1_score([t[2] for t in thats], own):.3f}" for own in found),
        "",
    )
    rows = school_years(held_out=True)
    graded = ([grade(row[2], e, table) for row in rows] for e in (encoder, None))
    right = [
        [round(g.scores["school_year"]) == int(r[0]) for g, r in zip(own, rows, strict=True)]
        for own in graded
    ]
    yield (
        "school year of model-written sentences",
        len(rows),
        *(f"{np.mean(own):.3f}" for own in right),
        "",
    )
    shown = [row for row in rows if row[1] != "-"]
    hits = [row[1] in {g.name for g in grade(row[2], encoder, table).grammar} for row in shown]
    yield (
        "the construction that each was written for, found",
        len(shown),
        f"{np.mean(hits):.3f}",
        "",
        "",
    )


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument(
        "--measure", action="store_true", help="measure the shipped weights instead"
    )
    options, bert = arguments.parse_args(), load_encoder(ENCODER)
    if options.measure:
        print_table(
            ("measure", "n", "Hiraku", "without the encoder", "FKGL"), measures(options.data, bert)
        )
    else:
        fit(options.data, bert)
