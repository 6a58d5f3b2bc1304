"""Fit assets/ja/ranker.tsv on the training verdicts and on SNOW's substitutions.

There are two sets of weights: for the list shown at once, and for the one that the model ranks.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from core import settings
from core.engine import Engine
from core.ja.levels import BY_NAME, DEFAULT_READER
from core.models.interface import LanguageModel
from core.models.loading import load_model

from .common import parser, write_table
from .judgements import item_at, read_verdicts
from .substitutions import substitutions

_CENTRED = ("fluency", "slot_similarity", "context_similarity", "word_similarity")
# SNOW has one reference a row, so many of its misses are good wordings: it gets its own
# intercept, which is then dropped, and less say.
_SNOW_WEIGHT = 0.3


class Example(NamedTuple):
    features: dict[str, float]
    is_good: bool


def examples(data: Path, model: LanguageModel | None) -> Iterator[Example]:
    for place, verdicts in read_verdicts("training").items():
        if item := item_at(data, place):
            for option in Engine(BY_NAME[place.reader], model).assessed(item.finding):
                if option.text in verdicts:
                    yield Example(option.features, verdicts[option.text].is_acceptable)
    for row in substitutions(data, "snow", held_out=False):
        options = Engine(DEFAULT_READER, model).assessed(row.finding)
        matches = [row.is_matched_by(option.text) for option in options]
        if any(matches):
            yield from (
                Example(o.features | {"snow": 1.0}, m)
                for o, m in zip(options, matches, strict=True)
            )


def fit(rows: Sequence[Example]) -> tuple[dict[str, float], dict[str, float]]:
    """Weights, and the centres of the model's features."""
    names = sorted({name for row in rows for name in row.features})
    table = np.array([[row.features.get(name, 0.0) for name in names] for row in rows], dtype=float)
    centres = np.where(np.isin(names, _CENTRED), table.mean(0), 0.0)
    # Flags stay unscaled, so that the penalty holds back the rare ones.
    scales = np.where(np.isin(table, (0, 1)).all(0), 1.0, 3 * table.std(0) + 1e-9)
    say = [_SNOW_WEIGHT if "snow" in row.features else 1.0 for row in rows]
    fitted = LogisticRegression(max_iter=2000).fit(
        (table - centres) / scales, [r.is_good for r in rows], say
    )
    weights = dict(zip(names, fitted.coef_[0] / scales, strict=True)) | {
        "bias": fitted.intercept_[0]
    }
    del weights["snow"]
    return weights, dict(zip(names, centres, strict=True))


def write(instant_rows: Sequence[Example], ranked_rows: Sequence[Example]) -> None:
    (instant, _), (ranked, centres) = fit(instant_rows), fit(ranked_rows)
    write_table(
        "ja/ranker.tsv",
        "Fitted by scripts/fit_ranker.py.\nfeature\twithout the model\twith it\tcentre",
        (
            (name, *(f"{column.get(name, 0):.3f}" for column in (instant, ranked, centres)))
            for name in sorted(instant | ranked)
        ),
    )


def main() -> None:
    data = parser(__doc__).parse_args().data
    write(list(examples(data, None)), list(examples(data, load_model(settings.model_name()))))


if __name__ == "__main__":
    main()
