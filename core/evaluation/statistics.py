"""Shares, agreement and significance, each with its n and a 95% interval."""

import math
import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.proportion import proportion_confint

_RESAMPLES = 1000


class Estimate(NamedTuple):
    """`value` is None where the data do not define it."""

    value: float | None
    n: int
    low: float | None = None
    high: float | None = None

    def __str__(self) -> str:
        value = "–" if self.value is None else f"{self.value:.2f}"
        interval = "" if None in (self.low, self.high) else f" [{self.low:.2f}, {self.high:.2f}]"
        return f"{value}{interval} (n={self.n:,})"


def share(hits: int, n: int) -> Estimate:
    """With Wilson's interval."""
    if not n:
        return Estimate(None, 0)
    low, high = proportion_confint(hits, n, method="wilson")
    return Estimate(hits / n, n, min(float(low), hits / n), max(float(high), hits / n))


def share_of(verdicts: Sequence[bool]) -> Estimate:
    return share(sum(verdicts), len(verdicts))


def weighted_kappa(pairs: Sequence[tuple[int, int]]) -> Estimate:
    """Cohen's, with quadratic weights, for ratings from 1 to 3."""
    table = np.zeros((3, 3))
    for one, other in pairs:
        table[one - 1, other - 1] += 1
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        result = cohens_kappa(table, wt="quadratic")
    values = (result.kappa, result.kappa_low, result.kappa_upp)
    value, low, high = (max(min(float(v), 1.0), -1.0) if math.isfinite(v) else None for v in values)
    return Estimate(value, len(pairs), low, high)


def krippendorff_alpha(units: Sequence[Sequence[int]]) -> Estimate:
    """Ordinal, for any number of ratings a unit; the interval is a seeded bootstrap over units."""
    values = sorted({value for unit in units for value in unit})
    rows = [[unit.count(value) for value in values] for unit in units if len(unit) > 1]
    if not rows or len(values) < 2:
        return Estimate(None, len(rows))
    # Units with the same ratings count alike, so resampling needs only how many there are of each.
    kinds, times = np.unique(rows, axis=0, return_counts=True)
    pairs = np.array([(np.outer(k, k) - np.diag(k)) / (k.sum() - 1) for k in kinds])
    resampled = np.random.default_rng(0).multinomial(len(rows), times / len(rows), _RESAMPLES)
    observed = np.tensordot(np.vstack([times, resampled]), pairs, 1)
    totals = observed.sum(2)
    middles = totals.cumsum(1) - totals / 2
    distances = (middles[:, :, None] - middles[:, None, :]) ** 2
    expected = totals[:, :, None] * totals[:, None, :] / (totals.sum(1) - 1)[:, None, None]
    with np.errstate(invalid="ignore"):
        alphas = 1 - (observed * distances).sum((1, 2)) / (expected * distances).sum((1, 2))
    if np.isnan(alphas[0]):
        return Estimate(None, len(rows))
    low, high = np.nanquantile(alphas[1:], [0.025, 0.975])
    return Estimate(float(alphas[0]), len(rows), float(low), float(high))


def mcnemar_p(only_first: int, only_second: int) -> float:
    """The exact test, from the items on which two methods differ."""
    return float(mcnemar([[0, only_first], [only_second, 0]], exact=True).pvalue)
