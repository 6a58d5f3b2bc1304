"""Word levels, flagging and text grades against people's labels, through the product's own path."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import SupportsFloat

import numpy as np
from fugashi import Tagger
from jreadability import compute_readability
from scipy.stats import spearmanr

from core.engine import Engine
from core.ja.levels import DEFAULT_READER
from core.text import Finding, InputError, Span

from .common import PROSE, is_held_out, parser, print_table, read_jsonl
from .fit_grader import passages
from .word_features import WordSources
from .word_labels import WordLabels, pair_accuracy

ENGINE = Engine(DEFAULT_READER)
Row = tuple[str, int, *tuple[SupportsFloat, ...]]


def word_levels(data: Path) -> Iterator[Row]:
    """The table's estimates for the teachers' words are cross-validated: none saw its label."""
    labels = WordLabels(data, WordSources(data))
    six = np.array([ENGINE.select(word, Span(0, len(word))).band - 1 for word in labels.words])
    pairs = labels.pairs()
    yield "word level, three classes", len(six), np.mean(six // 2 == labels.three)
    yield "word level, six classes (our split)", len(six), np.mean(six == labels.six)
    yield "easier, same or harder", len(pairs), pair_accuracy(pairs, six // 2, labels.three)


def jalecon(path: Path) -> Iterator[tuple[Finding, float]]:
    """A sentence's line holds its tokens; each word's line, its token range and its rating."""
    tokens: list[str] = []
    for line in path.read_text(encoding="utf-8").splitlines():
        cells = line.split("\t")
        if len(cells) == 3:
            tokens = cells[2].split("|")
        elif (
            len(cells) == 8
            and cells[-1] != "-"
            and cells[1].replace(":", "", 1).isdigit()
            and cells[0].isalpha()
        ):
            span = Span(*(len("".join(tokens[: int(edge)])) for edge in cells[1].split(":")))
            # Particles and readings in brackets are no words of ours.
            with suppress(InputError):
                finding = ENGINE.select("".join(tokens), span)
                if finding.difficulty > 0:
                    yield finding, float(cells[-1])


def learners_ratings(data: Path) -> Iterator[Row]:
    trial = read_jsonl(data / "ja" / "multils_trial.jsonl")
    for name, rated in {
        "MultiLS trial": [
            (ENGINE.select(r["text"], Span(r["start"], r["end"])), r["complexity"]) for r in trial
        ],
        "JaLeCoN": list(jalecon(data / "ja" / "jalecon_non_ck.txt")),
    }.items():
        ours, theirs = zip(
            *((finding.difficulty, rating) for finding, rating in rated), strict=True
        )
        yield f"Pearson with learners' ratings, {name}", len(rated), np.corrcoef(ours, theirs)[0, 1]


def flagging(data: Path) -> Iterator[Row]:
    simple = [
        r["simple"] for r in read_jsonl(data / "ja" / "snow_pairs.jsonl") if is_held_out(r["id"])
    ]
    yield (
        "SNOW's simple sentences flagged",
        len(simple),
        np.mean([bool(ENGINE.check(text)) for text in simple]),
    )
    rows = read_jsonl(data / "ja" / "matcha_substitutions.jsonl")
    flagged = [
        any(f.span.overlaps(Span(r["start"], r["end"])) for f in ENGINE.check(r["text"]))
        for r in rows
    ]
    yield "words that MATCHA replaced, flagged", len(rows), np.mean(flagged)


def text_grades(data: Path) -> Iterator[Row]:
    tagger = Tagger()

    def ours(text: str) -> float:
        return ENGINE.grade(text).difficulty

    def theirs(text: str) -> float:
        return -float(compute_readability(text, tagger))

    pairs = [
        (r["text"], r["simple"])
        for r in read_jsonl(data / "ja" / "matcha_pairs.jsonl")
        if r["aligned"] and r["text"] != r["simple"] and len(r["text"]) >= 25
    ]
    easier = [
        np.mean([grade(simple) < grade(text) for text, simple in pairs]) for grade in (ours, theirs)
    ]
    yield "MATCHA's rewrite graded easier", len(pairs), easier[0], easier[1]
    levels, texts = zip(*passages("evaluation"), strict=True)
    ranks = [spearmanr(levels, list(map(grade, texts))).statistic for grade in (ours, theirs)]
    yield "Spearman with model-written passages", len(texts), ranks[0], ranks[1]
    registry = [row["text"] for row in read_jsonl(data / "ja" / f"prose_{PROSE[0]}.jsonl")[:2000]]
    clean = [
        t
        for t in (*texts, *registry)
        if t.endswith("。") and "".join(t.split()) == t and "（" not in t and "(" not in t
    ]
    equal = [abs(ENGINE.grade(text).scores["jreadability"] + theirs(text)) < 1e-9 for text in clean]
    yield "jReadability equal to the package's", len(clean), np.mean(equal)


def main() -> None:
    data = parser(__doc__).parse_args().data
    print(ENGINE.signature)
    rows = (
        row for part in (word_levels, learners_ratings, flagging, text_grades) for row in part(data)
    )
    print_table(
        ("measure", "n", "Hiraku", "jreadability"),
        ((name, n, *(f"{float(x):.3f}" for x in values)) for name, n, *values in rows),
    )


if __name__ == "__main__":
    main()
