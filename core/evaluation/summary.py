"""The figures as lines for people."""

from collections.abc import Iterator
from typing import Any

from .statistics import Estimate


def summary(figures: dict[str, Any]) -> str:
    return "".join(f"{line}\n" for line in _lines(figures))


def _lines(figures: dict[str, Any]) -> Iterator[str]:
    yield f"{figures['judgements']:,} judgements of {figures['items']:,} items; 95% intervals in brackets"
    groups = dict(figures["methods"])
    groups |= {f"Acceptable@5 in {name}": own for name, own in figures["domains"].items() if name}
    groups |= {f"kappa, {' and '.join(pair['people'])}": pair for pair in figures["kappa_by_pair"]}
    groups["Krippendorff's alpha"] = figures["alpha"]
    choices = figures["choices"]
    groups["writers' choices, accepted by rank"] = choices["by_rank"]
    groups["writers' choices, accepted by source"] = choices["by_source"]
    groups["writers' choices, own wording typed"] = choices["typed"]
    for title, group in groups.items():
        known = {name: e for name, e in group.items() if isinstance(e, Estimate) and e.n}
        yield from [title] if known else []
        yield from (f"  {name}: {estimate}" for name, estimate in known.items())
    for test in figures["mcnemar"]:
        counts = f"{test['only_first']} against {test['only_second']} of {test['n']}"
        yield f"McNemar, {' and '.join(test['methods'])}: {counts}, p = {test['p']:.3g}"
