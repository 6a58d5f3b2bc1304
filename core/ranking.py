"""Step 4: order candidates, by our fitted ranker or by the paper's mean rank."""

import math
from collections.abc import Collection, Sequence
from functools import cache

from .assets import read_table
from .text import Option

# The paper's three features: LM likelihood, similarity of meaning, and fluency.
_PAPER_FEATURES = ("masked_lm_likelihood", "word_similarity", "fluency")


def acceptability(
    option: Option, language: str, with_model: bool, without: Collection[str] = ()
) -> float:
    """The chance that a writer accepts the option: logistic, fitted by scripts/fit_ranker.py."""
    if option.source == "glossary":
        return 1 - option.features.get("offered_position", 0) / 1000
    weights, centres = _column(language, 2 if with_model else 1), _column(language, 3)
    # The model's features are centred, so one that is not known yet counts as average.
    total = weights["bias"] + sum(
        weights[name] * (value - centres[name])
        for name, value in option.features.items()
        if name in weights and name not in without
    )
    return 1 / (1 + math.exp(-total))


def mean_rank_order(options: Sequence[Option]) -> list[Option]:
    """Kato's ranking; ties go to the likelier candidate."""

    def values(option: Option) -> list[float]:
        features = option.features
        own = features.get("dictionary_nearness", 0.0)
        return [features.get(name, own) for name in _PAPER_FEATURES]

    table = [values(option) for option in options]

    def key(index: int) -> tuple[int, float]:
        ours = table[index]
        better = sum(a > b for theirs in table for a, b in zip(theirs, ours, strict=True))
        return better, -ours[0]

    return [options[index] for index in sorted(range(len(options)), key=key)]


@cache
def _column(language: str, index: int) -> dict[str, float]:
    return {row[0]: float(row[index]) for row in read_table(f"{language}/ranker.tsv")}
