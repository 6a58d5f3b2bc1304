"""A study's judgements, gathered by item and candidate, and the paper's verdicts on them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from .study import Decision, Item, Judgement, Offer


class Filter(NamedTuple):
    """An empty part lets everything through. Days are local, and both are included."""

    studies: Sequence[str] = ()
    methods: Sequence[str] = ()
    domains: Sequence[str] = ()
    languages: Sequence[str] = ()
    people: Sequence[str] = ()
    since: date | None = None
    until: date | None = None

    def takes_item(self, item: Item) -> bool:
        pairs = (
            (self.studies, item.study),
            (self.domains, item.domain),
            (self.languages, item.language),
        )
        return all(not wanted or value in wanted for wanted, value in pairs)

    def takes(self, judgement: Judgement) -> bool:
        day = judgement.created_at.astimezone().date()
        is_theirs = not self.people or judgement.annotator in self.people
        return is_theirs and (self.since or day) <= day <= (self.until or day)


@dataclass
class Judged:
    item: Item
    # By candidate; a candidate that nobody has seen is absent.
    ratings: dict[str, list[Judgement]] = field(default_factory=lambda: defaultdict(list))
    answers: list[Judgement] = field(default_factory=list)
    decided: dict[str, bool] = field(default_factory=dict)
    tags: Sequence[str] = ()
    uses_decisions: bool = False

    @property
    def methods(self) -> list[str]:
        return list(dict.fromkeys([*self.item.signatures, *(o.method for o in self.item.offers)]))

    @property
    def references(self) -> list[str]:
        return [*self.item.references, *(a.wording for a in self.answers if a.wording)]

    def offers(self, method: str) -> list[Offer]:
        return [offer for offer in self.item.offers if offer.method == method]

    def is_good(self, candidate: str) -> bool:
        """A 1 on both scales from everyone."""
        if self.uses_decisions and candidate in self.decided:
            return self.decided[candidate]
        return all(j.is_fluent and j.is_adequate for j in self.ratings[candidate])

    def is_acceptable(self, candidate: str) -> bool:
        """A 1 on each scale from someone."""
        if self.uses_decisions and candidate in self.decided:
            return self.decided[candidate]
        ratings = self.ratings[candidate]
        return any(j.is_fluent for j in ratings) and any(j.is_adequate for j in ratings)

    def hit(self, method: str, k: int, good: bool = False) -> bool | None:
        """Whether one of the first k passes; None if that turns on a candidate nobody has seen."""
        passes = self.is_good if good else self.is_acceptable
        offers = self.offers(method)
        seen = [offer for offer in offers if offer.rank <= k and offer.candidate in self.ratings]
        if any(passes(offer.candidate) for offer in seen):
            return True
        is_answered = self.ratings or any(a.flag in ("done", "none") for a in self.answers)
        shown = min(k, max((offer.rank for offer in offers), default=0))
        is_complete = len({offer.rank for offer in seen}) == shown
        return False if is_answered and is_complete and method in self.methods else None

    def disputed(self) -> list[str]:
        return [
            candidate
            for candidate, ratings in self.ratings.items()
            if len({j.is_fluent and j.is_adequate for j in ratings}) > 1
        ]


def gathered(
    items: Iterable[Item],
    judgements: Iterable[Judgement],
    decisions: Iterable[Decision],
    chosen: Filter,
    uses_decisions: bool = False,
) -> list[Judged]:
    by_id = {i.id: Judged(i, uses_decisions=uses_decisions) for i in items if chosen.takes_item(i)}
    for judgement in judgements:
        if (judged := by_id.get(judgement.item)) and chosen.takes(judgement):
            offers = (o for o in judged.item.offers if o.candidate == judgement.candidate)
            if judgement.flag:
                judged.answers.append(judgement)
            elif not chosen.methods or any(offer.method in chosen.methods for offer in offers):
                judged.ratings[judgement.candidate].append(judgement)
    for decision in decisions:
        if (judged := by_id.get(decision.item)) and not decision.candidate:
            judged.tags = decision.tags
        elif judged and decision.acceptable is not None:
            judged.decided[decision.candidate] = decision.acceptable
    return list(by_id.values())
