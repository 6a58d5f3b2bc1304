"""Writers' everyday choices."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime, time
from typing import Any

from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import Session

from core.evaluation.verdicts import Filter

from . import learning
from .database import Database, naive, stamped
from .records import ChoiceMade, ChoiceUndone, Shown
from .tables import Choice

EXAMPLE = "example"
_EVERYTHING = Filter()


class Choices(Database):
    def choosers(self) -> list[str]:
        with self._session() as session:
            return sorted(session.scalars(select(Choice.annotator).distinct()))

    def choice_counts(self, chosen: Filter = _EVERYTHING) -> list[tuple[str, int | None, str, int]]:
        """How often each action stands, with its rank and the sources that were shown."""
        kind = Choice.action, Choice.rank, Choice.sources
        query = select(*kind, func.count()).where(*_conditions(chosen)).group_by(*kind)
        with self._session() as session:
            return [
                (action, rank, sources, n) for action, rank, sources, n in session.execute(query)
            ]

    def most_typed(self, chosen: Filter = _EVERYTHING) -> list[tuple[str, int, int]]:
        """Words, how often people typed their own wording, and how often they met the word."""
        typed = func.sum(case((Choice.action == "type", 1), else_=0))
        query = select(Choice.word, typed, func.count()).where(
            Choice.word != "", *_conditions(chosen)
        )
        query = query.group_by(Choice.word).having(typed > 0).order_by(typed.desc(), Choice.word)
        with self._session() as session:
            return [(word, times, met) for word, times, met in session.execute(query.limit(20))]


def _conditions(chosen: Filter) -> Iterator[ColumnElement[bool]]:
    yield ~Choice.undone
    yield Choice.kind != EXAMPLE
    for column, wanted in ((Choice.annotator, chosen.people), (Choice.language, chosen.languages)):
        if wanted:
            yield column.in_(wanted)
    if chosen.since:
        yield Choice.created_at >= naive(datetime.combine(chosen.since, time.min))
    if chosen.until:
        yield Choice.created_at <= naive(datetime.combine(chosen.until, time.max))


def exported(session: Session, owner: str) -> list[dict[str, Any]]:
    """A row for each current choice, with undone answers to its finding as `history`."""
    query = select(Choice).order_by(Choice.created_at)
    rows = []
    undone: dict[tuple[object, ...], list[dict[str, Any]]] = defaultdict(list)
    for c in session.scalars(query.filter_by(owner=owner) if owner else query):
        finding = (c.draft_id, c.annotator, c.sentence, c.start, c.end)
        if c.undone:
            undone[finding].append(_exported(c))
        else:
            rows.append(_exported(c) | {"history": undone.pop(finding, [])})
    rows += [last | {"history": earlier} for *earlier, last in undone.values()]
    return sorted(rows, key=lambda row: row["created_at"])


def record(
    session: Session, event: ChoiceMade | ChoiceUndone, draft_id: str | None, owner: str
) -> bool:
    """False if it changes nothing."""
    choice = session.get(Choice, event.id)
    if isinstance(event, ChoiceUndone):
        if choice is None or choice.undone == event.undone:
            return False
        choice.undone = event.undone
    elif choice is None:
        fields = asdict(event) | {
            "shown": [list(candidate) for candidate in event.shown],
            "sources": " ".join(candidate.source for candidate in event.shown),
            "created_at": naive(event.created_at),
        }
        session.add(choice := Choice(draft_id=draft_id, owner=owner, undone=False, **fields))
    else:
        return False
    learning.count(session, choice, -1 if choice.undone else 1)
    return True


def forget_choices(session: Session, draft_id: str) -> None:
    for choice in session.scalars(select(Choice).filter_by(draft_id=draft_id)).all():
        if not choice.undone:
            learning.count(session, choice, -1)
        session.delete(choice)
    learning.drop_unused(session)


def _exported(choice: Choice) -> dict[str, Any]:
    return {
        "type": "choice",
        "id": choice.id,
        "annotator": choice.annotator,
        "created_at": stamped(choice.created_at),
        "language": choice.language,
        "text": choice.sentence,
        "start": choice.start,
        "end": choice.end,
        "original": choice.sentence[choice.start : choice.end],
        "kind": choice.kind,
        "action": choice.action,
        "candidate": choice.replacement,
        "rank": choice.rank,
        "word": choice.word,
        "entry": choice.entry,
        "undone": choice.undone,
        "candidates": [
            {"rank": rank} | Shown(*shown)._asdict() for rank, shown in enumerate(choice.shown, 1)
        ],
        "draft": choice.draft_id,
        "signature": choice.signature,
    }
