"""A study's plain data, and freezing the candidates that it compares."""

import hashlib
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from ..engine import METHODS, Engine
from ..engines import Engines
from ..files.reading import Record
from ..glossary import Glossary
from ..learning import Learned
from ..text import Finding, InputError, Span

# What an annotator can say of a whole item. "done" is all its candidates judged.
FLAGS = ("done", "none", "not-hard", "wrong-span", "skip")
# Kato's Table 15.
ERROR_CLASSES = ("span", "name-or-compound", "generation", "function-part", "structure")
_DOMAIN_FIELDS = ("domain", "分野", "ドメイン")


class Study(NamedTuple):
    id: str
    name: str
    methods: Sequence[str]
    # How many people judge each item.
    judges: int


# Where judgements go that come in without a study.
IMPORTED = Study("imported", "imported", (), 2)


class Offer(NamedTuple):
    candidate: str
    method: str
    rank: int
    level: str = ""
    source: str = ""


@dataclass(frozen=True)
class Item:
    study: str
    text: str
    start: int
    end: int
    language: str
    domain: str
    offers: Sequence[Offer]
    references: Sequence[str]
    # The engine's, by method; it also says which methods were asked.
    signatures: Mapping[str, str]

    @property
    def id(self) -> str:
        return digest(self.study, self.text, self.start, self.end)

    def candidates(self, annotator: str) -> list[str]:
        """Each once, in an order that is this person's and says nothing."""
        texts = sorted({offer.candidate for offer in self.offers})
        random.Random(self.id + annotator).shuffle(texts)
        return texts


class Judgement(NamedTuple):
    """Of one candidate; or, with a `flag` and no candidate, of the whole item."""

    item: str
    annotator: str
    created_at: datetime
    candidate: str = ""
    fluency: int | None = None
    adequacy: int | None = None
    # The quick mode's answer, in place of the two ratings.
    accepted: bool | None = None
    flag: str = ""
    wording: str = ""

    @property
    def is_fluent(self) -> bool:
        return self.fluency == 1 or bool(self.accepted)

    @property
    def is_adequate(self) -> bool:
        return self.adequacy == 1 or bool(self.accepted)


class Decision(NamedTuple):
    """The lead's verdict on a candidate; or, with no candidate, the item's error classes."""

    item: str
    candidate: str
    lead: str
    created_at: datetime
    acceptable: bool | None = None
    tags: Sequence[str] = ()


class Place(NamedTuple):
    """A finding that is to become an item."""

    sentence: str
    finding: Finding
    engine: Engine
    domain: str
    references: Sequence[str]


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


def places(
    records: Iterable[Record], engines: Engines, domain: str, only_predicates: bool, most: int
) -> list[Place]:
    """A seeded sample of the findings. Nothing that a team has taught the engine takes part."""
    found: dict[tuple[str, Span], Place] = {}
    for record in records:
        if record.error:
            raise InputError(record.error)
        engine = engines.for_text(record.text)
        engine = replace(
            engine, known=frozenset(), glossary=Glossary(), learned=Learned(), chat=None
        )
        own = next((str(record.fields[n]) for n in _DOMAIN_FIELDS if record.fields.get(n)), domain)
        given = record.fields.get("references") if record.selected else None
        references = (
            [text for text in given if isinstance(text, str)] if isinstance(given, list) else []
        )
        if record.selected:
            findings = [engine.select(record.text, record.selected)]
        else:
            findings = [f for f in engine.check(record.text) if f.kind != "term"]
            if only_predicates and engine.language.code == "ja":
                findings = [finding for finding in findings if finding.kind == "predicate"]
        for finding in findings:
            sentence, moved = (
                finding.sentence.of(record.text),
                finding.shifted(-finding.sentence.start),
            )
            found.setdefault(
                (sentence, moved.span), Place(sentence, moved, engine, own, references)
            )
    if not found:
        raise InputError("nothing in these texts is hard at this level")
    chosen = sorted(random.Random(0).sample(range(len(found)), min(most, len(found))))
    return list(map(list(found.values()).__getitem__, chosen))


def frozen(study: Study, place: Place) -> Item:
    offers, signatures = [], {}
    for name in study.methods:
        engine = replace(place.engine, method=METHODS[name])
        signatures[name] = engine.signature
        for rank, c in enumerate(engine.candidates(place.sentence, place.finding), 1):
            offers.append(Offer(c.text, name, rank, c.level.name, c.source))
    start, end = place.finding.span
    language = place.engine.language.code
    return Item(
        study.id,
        place.sentence,
        start,
        end,
        language,
        place.domain,
        offers,
        place.references,
        signatures,
    )
