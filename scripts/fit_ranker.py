"""Fit a language's ranker.tsv on its training verdicts; the Japanese one on SNOW's too.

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

from . import english_verdicts
from .common import parser, write_table
from .judgements import item_at, read_verdicts
from .substitutions import substitutions

_CENTRED = (
    "fluency",
    "neighbour_fluency",
    "slot_similarity",
    "context_similarity",
    "word_similarity",
)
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


def english_examples(data: Path, model: LanguageModel | None) -> Iterator[Example]:
    sentences, engine = (
        english_verdicts.training_sentences(data),
        english_verdicts.english(model, 25),
    )
    for (number, start), marks in english_verdicts.verdicts().items():
        found = english_verdicts.english(age=9).check(sentences[number])
        for finding in (finding for finding in found if finding.span.start == start):
            for option in engine.assessed(finding):
                if option.text in marks:
                    # What most people would give counts twice.
                    mark = marks[option.text]
                    yield from [Example(option.features, mark > 0)] * max(mark, 1)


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
    weights.pop("snow", None)
    return weights, dict(zip(names, centres, strict=True))


def write(language: str, instant_rows: Sequence[Example], ranked_rows: Sequence[Example]) -> None:
    (instant, _), (ranked, centres) = fit(instant_rows), fit(ranked_rows)
    write_table(
        f"{language}/ranker.tsv",
        "Fitted by scripts/fit_ranker.py.\nfeature\twithout the model\twith it\tcentre",
        (
            (name, *(f"{column.get(name, 0):.3f}" for column in (instant, ranked, centres)))
            for name in sorted(instant | ranked)
        ),
    )


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("language", choices=("ja", "en"))
    options = arguments.parse_args()
    language, collect = options.language, {"ja": examples, "en": english_examples}[options.language]
    model = load_model(settings.model_name(language), language=language)
    write(language, list(collect(options.data, None)), list(collect(options.data, model)))


if __name__ == "__main__":
    main()
