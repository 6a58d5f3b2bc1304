"""Fit assets/ja/grader.tsv: passages fix the scale, and SNOW's rewrites say what is easier."""

from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from core.assets import read_table
from core.ja.grading import text_features
from core.ja.levels import BY_NAME, LEVELS

from .common import is_held_out, parser, read_jsonl, write_table

PASSAGES = Path(__file__).with_name("passages")
_PAIRS_SAY = 0.5
_SHRINKAGE = 0.1


def passages(name: str) -> list[tuple[int, str]]:
    """Each text with its level, 1 for N5 to 5 for N1."""
    return [
        (LEVELS.index(BY_NAME[level]) + 1, text)
        for level, text in read_table(PASSAGES / f"{name}.tsv")
    ]


def main() -> None:
    data = parser(__doc__).parse_args().data
    levels, texts = zip(*passages("calibration"), strict=True)
    names = list(text_features(texts[0]))

    def table(rows: list[str]) -> np.ndarray:
        return np.array([list(text_features(text).values()) for text in rows])

    pairs = read_jsonl(data / "ja" / "snow_pairs.jsonl")
    pairs = [row for row in pairs if row["text"] != row["simple"] and not is_held_out(row["id"])]
    features = table(list(texts))
    means, scales = features.mean(0), features.std(0)
    drops = (table([r["text"] for r in pairs]) - table([r["simple"] for r in pairs])) / scales
    features = (features - means) / scales

    def loss(weights: np.ndarray) -> float:
        misses = (features @ weights + np.mean(levels) - levels) ** 2
        misorders = np.logaddexp(0, -3 * drops @ weights)
        return float(misses.mean() + _PAIRS_SAY * misorders.mean() + _SHRINKAGE * weights @ weights)

    # No feature may make a text easier, so that easing a word never raises the grade.
    weights = minimize(loss, np.full(len(names), 0.1), bounds=[(0, None)] * len(names)).x / scales
    rows = {"bias": np.mean(levels) - weights @ means, **dict(zip(names, weights, strict=True))}
    write_table(
        "ja/grader.tsv",
        "Fitted by scripts/fit_grader.py.",
        ((n, f"{w:.4f}") for n, w in rows.items()),
    )


if __name__ == "__main__":
    main()
