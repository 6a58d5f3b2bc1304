"""Writers' everyday choices."""

from collections import defaultdict
from dataclasses import asdict
from datetime import UTC
from typing import Any

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from .database import Database, naive
from .records import ChoiceMade, ChoiceUndone, RankCount, Shown
from .tables import Choice


class Choices(Database):
    def actions(self) -> dict[str, int]:
        """How often each action stands; undone choices do not count."""
        query = select(Choice.action, func.count()).where(~Choice.undone).group_by(Choice.action)
        with self._session() as session:
            return dict(session.execute(query).all())

    def acceptance_by_rank(self) -> list[RankCount]:
        with self._session() as session:
            rows = session.execute(select(Choice.sources, Choice.rank).where(~Choice.undone)).all()
        counts = [
            RankCount(
                rank,
                sum(len(sources.split()) >= rank for sources, _ in rows),
                sum(chosen == rank for _, chosen in rows),
            )
            for rank in range(1, 6)
        ]
        return [count for count in counts if count.shown]

    def export(self) -> list[dict[str, Any]]:
        """A row for each current choice, with undone answers to its finding as `history`."""
        rows = []
        undone: dict[tuple[object, ...], list[dict[str, Any]]] = defaultdict(list)
        with self._session() as session:
            for c in session.scalars(select(Choice).order_by(Choice.created_at)):
                finding = (c.draft_id, c.annotator, c.sentence, c.start, c.end)
                if c.undone:
                    undone[finding].append(_exported(c))
                else:
                    rows.append(_exported(c) | {"history": undone.pop(finding, [])})
        rows += [last | {"history": earlier} for *earlier, last in undone.values()]
        return sorted(rows, key=lambda row: row["created_at"])


def record(session: Session, event: ChoiceMade | ChoiceUndone, draft_id: str | None) -> bool:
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
        session.add(choice := Choice(draft_id=draft_id, undone=False, **fields))
    else:
        return False
    return True


def forget_choices(session: Session, draft_id: str) -> None:
    session.execute(delete(Choice).filter_by(draft_id=draft_id))


def _exported(choice: Choice) -> dict[str, Any]:
    return {
        "type": "choice",
        "id": choice.id,
        "annotator": choice.annotator,
        "created_at": choice.created_at.replace(tzinfo=UTC).isoformat(timespec="milliseconds"),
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
