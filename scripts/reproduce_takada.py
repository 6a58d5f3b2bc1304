"""Takada, Kajiwara and Okumura's word difficulty: an RBF SVM on length, script and frequency.

Prints their Tables 3 and 4 by 10-fold cross-validation. Nothing is random but the seeded folds.
"""

import csv
import math
import re
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from core.ja.characters import HIRAGANA, KANJI, KATAKANA
from core.ja.tagger import tokenize

from .common import parser, print_table
from .word_features import WordSources, read_counts
from .word_labels import WordLabels, pair_accuracy

_BASIC_1, _BASIC_2 = ("wikipedia", "length", "has_script"), ("wikipedia", "length", "scripts")
FEATURE_SETS = {
    "baseline 1": ("wikipedia",),
    "baseline 2": _BASIC_1,
    "method 1": _BASIC_2,
    "method 2": (*_BASIC_1, "characters"),
    "method 3": (*_BASIC_2, "characters"),
    "method 4": ("wikipedia", "genres"),
    "method 5": (*_BASIC_1, "genres"),
    "method 6": (*_BASIC_2, "genres"),
    "method 7": (*_BASIC_1, "characters", "genres"),
    "method 8": (*_BASIC_2, "characters", "genres"),
}
_TUBELEX_GENRES = (
    "howto science entertainment education people music autos comedy film gaming sports news travel"
)
_GRID = {"C": (0.3, 3), "gamma": (0.03, 0.2)}
_GRID_WORDS = 1500


def genre_counts(data: Path, bccwj: Path | None) -> dict[str, list[int]]:
    """A word's count overall and in each of 13 genres."""
    if bccwj is None:
        columns = ("count", *(f"count:{genre}" for genre in _TUBELEX_GENRES.split()))
        return read_counts(data / "ja" / "tubelex-ja-lemma-pos.tsv.xz", columns)
    with bccwj.open(encoding="utf-8-sig") as file:
        header = next(csv.reader(file, delimiter="\t"))
    columns = tuple(name for name in header if re.fullmatch("([A-Z]{2}_)?frequency", name))
    return read_counts(bccwj, columns, key="lemma")


def feature_groups(
    words: list[str], sources: WordSources, genres: dict[str, list[int]]
) -> dict[str, np.ndarray]:
    characters: Counter[str] = Counter()
    for word, (count, _) in sources.wikipedia.items():
        for character in word:
            characters[character] += count

    def logs(counts: list[float] | list[int]) -> list[float]:
        return [math.log(count) if count else 0 for count in counts]

    def groups(word: str) -> dict[str, list[float]]:
        scripts = [float(len(re.findall(f"[{s}]", word))) for s in (HIRAGANA, KATAKANA, KANJI)]
        own = [characters[character] for character in word]
        lemma = "".join(token.lemma for token in tokenize(word))
        absent = [0] * len(next(iter(genres.values())))
        return {
            "wikipedia": logs(sources.wikipedia.get(word, [0])[:1]),
            "length": [len(word)],
            "has_script": [count > 0 for count in scripts],
            "scripts": scripts,
            "characters": logs([sum(own), sum(own) / len(own), max(own), min(own)]),
            "genres": logs(genres.get(word) or genres.get(lemma, absent)),
        }

    rows = [groups(word) for word in words]
    return {name: scale(np.array([row[name] for row in rows], dtype=float)) for name in rows[0]}


def predict(features: np.ndarray, labels: np.ndarray) -> np.ndarray:
    # The grid is searched on a part of the words, which saves most of the time.
    part = slice(None, None, max(1, len(labels) // _GRID_WORDS))
    best = GridSearchCV(SVC(), _GRID, cv=3).fit(features[part], labels[part]).best_params_
    folds = KFold(10, shuffle=True, random_state=0)
    # The paper names SVC and one-versus-rest, which is this default setting of it.
    model = SVC(**best, decision_function_shape="ovr")
    return np.asarray(cross_val_predict(model, features, labels, cv=folds, n_jobs=-1))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--bccwj", type=Path, help="BCCWJ's word list (TSV), instead of TUBELEX")
    arguments.add_argument("--every", type=int, default=1, help="use every nth word only")
    options = arguments.parse_args()
    sources = WordSources(options.data)
    labels = WordLabels(options.data, sources, options.every)
    groups = feature_groups(labels.words, sources, genre_counts(options.data, options.bccwj))
    pairs = labels.pairs()

    def row(name: str) -> list[object]:
        features = np.hstack([groups[group] for group in FEATURE_SETS[name]])
        results = [(predict(features, truth), truth) for truth in (labels.three, labels.six)]
        accuracies = [np.mean(predicted == truth) for predicted, truth in results]
        return [
            name,
            *(f"{x:.3f}" for x in (*accuracies, *(pair_accuracy(pairs, *r) for r in results))),
        ]

    header = (
        "features",
        f"three levels (n={len(labels.words)})",
        "six",
        f"pairs by three (n={len(pairs)})",
        "by six",
    )
    print_table(header, map(row, FEATURE_SETS))
    features = np.hstack([groups[group] for group in FEATURE_SETS["method 8"]])
    runs = {predict(features, labels.three).tobytes() for _ in range(5)}
    print("Five runs of method 8 agree." if len(runs) == 1 else "Five runs of method 8 DIFFER.")


if __name__ == "__main__":
    main()
