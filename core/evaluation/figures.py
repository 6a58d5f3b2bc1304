"""The figures of Kato's sections 4.2 to 6.4, and those of writers' everyday choices."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from statistics import mean
from typing import Any, NamedTuple

from ..engine import DEFAULT_METHOD, LANGUAGES, MOST_CANDIDATES
from .statistics import Estimate, krippendorff_alpha, mcnemar_p, share, share_of, weighted_kappa
from .verdicts import Judged

SCALES = ("fluency", "adequacy")
Fields = dict[str, Any]


class ChoiceCount(NamedTuple):
    action: str
    rank: int | None
    # Those of the candidates shown, between spaces.
    sources: str
    times: int


def study_figures(judged: Sequence[Judged], methods: Sequence[str] = ()) -> Fields:
    names = [
        m for m in dict.fromkeys(m for j in judged for m in j.methods) if m in (methods or [m])
    ]
    by_method = {name: _method_figures(judged, name) for name in names}
    # The headline figures are the default method's, if it took part.
    first = DEFAULT_METHOD.name if DEFAULT_METHOD.name in names else next(iter(names), None)
    headline = by_method[first] if first else _method_figures([], "")
    pairs = _kappas(judged)
    domains = sorted({j.item.domain for j in judged})
    return {
        "judgements": sum(len(ratings) for j in judged for ratings in j.ratings.values()),
        "items": sum(bool(j.ratings or j.answers) for j in judged),
        "method": first,
        **{
            name: headline[name].value
            for name in ("acceptable_at_1", "acceptable_at_5", "good_at_5")
        },
        "kappa": {scale: _mean(pair[scale].value for pair in pairs) for scale in SCALES},
        "kappa_by_pair": pairs,
        "alpha": {
            scale: krippendorff_alpha(_units(judged, scale)) for scale in (*SCALES, "accepted")
        },
        "methods": by_method,
        "domains": {
            domain: {m: _at([j for j in judged if j.item.domain == domain], m, 5) for m in names}
            for domain in domains
        },
        "mcnemar": [_compared(judged, *pair) for pair in combinations(names, 2)],
        "flags": Counter(a.flag for j in judged for a in j.answers if a.flag != "done"),
        "error_classes": Counter(tag for j in judged for tag in j.tags),
    }


def choice_figures(counts: Sequence[ChoiceCount], typed: Sequence[tuple[str, int, int]]) -> Fields:
    """`typed` holds words, how often people typed their own for each, and how often they met it."""
    actions: Counter[str] = Counter()
    shown: Counter[str | int] = Counter()
    accepted: Counter[str | int] = Counter()
    for action, chosen, sources, times in counts:
        actions[action] += times
        for rank, source in enumerate(sources.split(), 1):
            for key in (rank, source):
                shown[key] += times
                accepted[key] += times * (rank == chosen)
    shares = {key: share(accepted[key], times) for key, times in shown.most_common()}
    return {
        "actions": actions,
        "by_rank": {rank: shares[rank] for rank in range(1, MOST_CANDIDATES + 1) if rank in shares},
        "by_source": {key: value for key, value in shares.items() if isinstance(key, str)},
        "typed": {word: share(times, met) for word, times, met in typed},
    }


def plain(value: Any) -> Any:
    """For JSON, in which an estimate would be a bare list."""
    if isinstance(value, Estimate):
        return value._asdict()
    if isinstance(value, dict):
        return {str(key): plain(inner) for key, inner in value.items()}
    return [plain(inner) for inner in value] if isinstance(value, list) else value


def _method_figures(judged: Sequence[Judged], method: str) -> Fields:
    offered = [(j, offer) for j in judged for offer in j.offers(method)]
    seen = [(j, offer.candidate) for j, offer in offered if offer.candidate in j.ratings]
    return {
        "good": share_of([j.is_good(candidate) for j, candidate in seen]),
        "acceptable": share_of([j.is_acceptable(candidate) for j, candidate in seen]),
        "acceptable_at_1": _at(judged, method, 1),
        "acceptable_at_5": _at(judged, method, 5),
        "good_at_5": _at(judged, method, 5, good=True),
        "reference_exact": _matching(
            judged, method, lambda code, text: {LANGUAGES[code].plain(text)}
        ),
        "reference_content": _matching(
            judged, method, lambda code, text: LANGUAGES[code].content_words(text)
        ),
        "levels": Counter(offer.level for _, offer in offered if offer.level),
    }


def _at(judged: Sequence[Judged], method: str, k: int, good: bool = False) -> Estimate:
    return share_of([hit for j in judged if (hit := j.hit(method, k, good)) is not None])


def _matching(
    judged: Sequence[Judged], method: str, key: Callable[[str, str], Iterable[str]]
) -> Estimate:
    """Of the items that have a reference, those where a candidate is one, as `key` sees them."""

    def keys(code: str, texts: Iterable[str]) -> set[frozenset[str]]:
        return {frozenset(key(code, text)) for text in texts} - {frozenset()}

    return share_of(
        [
            bool(
                keys(code := j.item.language, j.references)
                & keys(code, (o.candidate for o in j.offers(method)))
            )
            for j in judged
            if j.references and method in j.methods
        ]
    )


def _kappas(judged: Sequence[Judged]) -> list[Fields]:
    shared = defaultdict(list)
    for ratings in (ratings for j in judged for ratings in j.ratings.values()):
        rated = sorted((j for j in ratings if j.fluency), key=lambda j: j.annotator)
        for one, other in combinations(rated, 2):
            shared[one.annotator, other.annotator].append((one, other))
    return [
        {"people": list(people)}
        | {s: weighted_kappa([(getattr(a, s), getattr(b, s)) for a, b in pairs]) for s in SCALES}
        for people, pairs in sorted(shared.items())
    ]


def _units(judged: Sequence[Judged], scale: str) -> list[list[int]]:
    units = (ratings for j in judged for ratings in j.ratings.values())
    if scale == "accepted":
        return [[int(j.is_fluent and j.is_adequate) for j in unit] for unit in units]
    return [[getattr(j, scale) for j in unit if j.fluency] for unit in units]


def _compared(judged: Sequence[Judged], first: str, second: str) -> Fields:
    outcomes = Counter(
        (j.hit(first, MOST_CANDIDATES), j.hit(second, MOST_CANDIDATES)) for j in judged
    )
    only_first, only_second = outcomes[True, False], outcomes[False, True]
    return {
        "methods": [first, second],
        "n": sum(count for pair, count in outcomes.items() if None not in pair),
        "only_first": only_first,
        "only_second": only_second,
        "p": mcnemar_p(only_first, only_second),
    }


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return mean(known) if known else None
