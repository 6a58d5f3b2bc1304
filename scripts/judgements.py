"""Stored verdicts on candidates (scripts/judgements), and the findings that they are about.

The files name a place in the prose sets and hold none of their sentences.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from core.assets import read_table
from core.engine import Engine
from core.ja.levels import BY_NAME
from core.text import Finding, Span

from .common import is_held_out, read_jsonl

FOLDER = Path(__file__).with_name("judgements")
_LONGEST_SENTENCE = 160


class Place(NamedTuple):
    prose: str
    id: str
    start: int
    end: int
    reader: str


class Verdict(NamedTuple):
    """Kato's Table 1: 1 is best, 3 worst."""

    fluency: int
    adequacy: int

    @property
    def is_acceptable(self) -> bool:
        return self == (1, 1)


@dataclass(frozen=True)
class Item:
    place: Place
    text: str
    finding: Finding


@cache
def texts(data: Path, prose: str) -> dict[str, str]:
    return {row["id"]: row["text"] for row in read_jsonl(data / "ja" / f"prose_{prose}.jsonl")}


def draw(
    data: Path, prose: str, kind: str, reader: str, held_out: bool, seed: str
) -> Iterator[Item]:
    """Random findings of one kind, one from each text in turn."""
    chance = random.Random(f"{seed} {prose} {kind} {reader}")
    ids = [id_ for id_ in texts(data, prose) if is_held_out(id_) == held_out]
    chance.shuffle(ids)
    for id_ in ids:
        text = texts(data, prose)[id_]
        findings = [
            finding
            for finding in Engine(BY_NAME[reader]).check(text)
            if finding.kind == kind and len(finding.sentence.of(text)) <= _LONGEST_SENTENCE
        ]
        if findings:
            finding = chance.choice(findings)
            yield Item(Place(prose, id_, *finding.span, reader), text, finding)


def item_at(data: Path, place: Place) -> Item | None:
    """None if the engine no longer finds that span."""
    text = texts(data, place.prose)[place.id]
    span = Span(place.start, place.end)
    found = (f for f in Engine(BY_NAME[place.reader]).check(text) if f.span == span)
    return next((Item(place, text, finding) for finding in found), None)


def read_verdicts(name: str) -> dict[Place, dict[str, Verdict]]:
    verdicts: dict[Place, dict[str, Verdict]] = {}
    path = FOLDER / f"{name}.tsv"
    for prose, id_, start, end, reader, *cells in read_table(path) if path.exists() else ():
        place = Place(prose, id_, int(start), int(end), reader)
        verdicts[place] = {cell[2:]: Verdict(int(cell[0]), int(cell[1])) for cell in cells}
    return verdicts


def write_verdicts(name: str, verdicts: dict[Place, dict[str, Verdict]]) -> None:
    lines = [
        "# Model-labelled, blind. Each further cell is fluency, adequacy (1 to 3) and candidate.",
        "# " + "\t".join(Place._fields),
    ]
    for place, judged in verdicts.items():
        cells = (f"{v.fluency}{v.adequacy}{text}" for text, v in sorted(judged.items()))
        lines.append("\t".join((*map(str, place), *cells)))
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{name}.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")
