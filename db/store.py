"""The one store: drafts, choices, passages and preferences."""

import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from alembic.util import CommandError
from sqlalchemy import Engine, case, delete, func, select, update
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session, selectinload

from .connection import connect, purge_log, writing
from .records import ChoiceMade, DraftSummary, RankCount, Save, StoredDraft, StoredPassage
from .tables import Choice, Draft, Passage, Preference, ShownCandidate

_EDITORS_REMEMBERED = 50


class StorageError(Exception):
    """The database cannot be read or written; the message says why."""


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except CommandError as error:
        raise StorageError("the database was made by a newer Hiraku; please upgrade") from error
    # ImportError: the URL names a database whose driver is not installed.
    except (SQLAlchemyError, OSError, ImportError) as error:
        raise StorageError(f"database: {getattr(error, 'orig', error)}") from error


class Store:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._writer = writing(engine)

    @classmethod
    def open(cls, url: str | None = None) -> "Store":
        with _plain_errors():
            return cls(connect(url))

    @contextmanager
    def _session(self, write: bool = False) -> Iterator[Session]:
        engine = self._writer if write else self._engine
        with _plain_errors(), Session(engine) as session, session.begin():
            yield session

    def save(self, save: Save) -> str:
        """Store text and events together, however often they are sent; returns the draft's id.

        If the draft was changed or deleted elsewhere meanwhile, this becomes a draft of its own.
        """
        with self._session(write=True) as session:
            draft_id = save.draft
            while draft := session.get(Draft, draft_id):
                if draft.revisions.get(save.editor, -1) >= save.revision:
                    return draft_id
                ours = draft.version == save.base or draft.version.startswith(f"{save.editor}:")
                if ours and not draft.deleted:
                    break
                draft_id = uuid.uuid5(uuid.NAMESPACE_OID, draft_id + save.editor).hex
            else:
                draft = Draft(id=draft_id, revisions={}, deleted=False)
            recent = list(draft.revisions.items())[-_EDITORS_REMEMBERED:]
            draft.revisions = dict(recent) | {save.editor: save.revision}
            draft.text, draft.marks = save.text, list(save.marks)
            draft.version = f"{save.editor}:{save.revision}"
            draft.updated_at = _naive(datetime.now(UTC))
            session.add(draft)
            for event in save.events:
                if not isinstance(event, ChoiceMade):
                    session.execute(
                        update(Choice).filter_by(id=event.id).values(undone=event.undone)
                    )
                elif session.get(Choice, event.id) is None:
                    session.add(_choice(event, draft_id))
            return draft_id

    def draft(self, draft_id: str) -> StoredDraft | None:
        with self._session() as session:
            draft = session.get(Draft, draft_id)
            if draft is None:
                return None
            return StoredDraft(draft.text, draft.marks, draft.version, draft.level_before)

    def add_draft(self, draft_id: str, text: str, level_before: str | None) -> None:
        self.save(Save(draft_id, "copy", 0, "", text))
        with self._session(write=True) as session:
            session.execute(update(Draft).filter_by(id=draft_id).values(level_before=level_before))

    def drafts(self) -> list[DraftSummary]:
        """The newest first."""
        opening, length = func.substr(Draft.text, 1, 80), func.length(Draft.text)
        has_choices = select(Choice.id).where(Choice.draft_id == Draft.id).exists()
        query = select(Draft.id, opening, length, Draft.updated_at).where(
            (Draft.text != "") | has_choices
        )
        with self._session() as session:
            rows = session.execute(query.order_by(Draft.updated_at.desc()))
            return [DraftSummary(i, o, n, at.replace(tzinfo=UTC)) for i, o, n, at in rows]

    def delete_draft(self, draft_id: str) -> None:
        """Remove the text, and the choices too, since they quote its sentences."""
        with self._session(write=True) as session:
            session.execute(delete(Choice).filter_by(draft_id=draft_id))
            session.execute(
                update(Draft).filter_by(id=draft_id).values(text="", marks=[], deleted=True)
            )
        with _plain_errors():
            purge_log(self._engine)

    def passages(self) -> list[StoredPassage]:
        query = select(Passage.id, Passage.title, Passage.text).order_by(Passage.id)
        with self._session() as session:
            return [StoredPassage(*row) for row in session.execute(query)]

    def add_passage(self, title: str, text: str) -> int:
        with self._session(write=True) as session:
            session.add(passage := Passage(title=title, text=text))
            session.flush()
            return passage.id

    def delete_passage(self, passage_id: int) -> None:
        with self._session(write=True) as session:
            session.execute(delete(Passage).filter_by(id=passage_id))
        with _plain_errors():
            purge_log(self._engine)

    def preferences(self) -> dict[str, str]:
        with self._session() as session:
            return {row.name: row.value for row in session.scalars(select(Preference))}

    def prefer(self, name: str, value: str) -> None:
        with self._session(write=True) as session:
            session.merge(Preference(name=name, value=value))

    def actions(self) -> dict[str, int]:
        """How often each action stands; undone choices do not count."""
        query = select(Choice.action, func.count()).where(~Choice.undone).group_by(Choice.action)
        with self._session() as session:
            return dict(session.execute(query).all())

    def acceptance_by_rank(self) -> list[RankCount]:
        accepted = func.sum(case((Choice.rank == ShownCandidate.rank, 1), else_=0))
        query = (
            select(ShownCandidate.rank, func.count(), accepted).join(Choice).where(~Choice.undone)
        )
        with self._session() as session:
            rows = session.execute(
                query.group_by(ShownCandidate.rank).order_by(ShownCandidate.rank)
            )
            return [RankCount(*row) for row in rows]

    def export(self) -> list[dict[str, Any]]:
        """A row for each current choice, with undone answers to its finding as `history`."""
        query = select(Choice).options(selectinload(Choice.shown)).order_by(Choice.created_at)
        rows = []
        undone: dict[tuple[object, ...], list[dict[str, Any]]] = defaultdict(list)
        with self._session() as session:
            for choice in session.scalars(query):
                finding = (
                    choice.draft_id,
                    choice.annotator,
                    choice.sentence,
                    choice.start,
                    choice.end,
                )
                if choice.undone:
                    undone[finding].append(_exported(choice))
                else:
                    rows.append(_exported(choice) | {"history": undone.pop(finding, [])})
        rows += [last | {"history": earlier} for *earlier, last in undone.values()]
        return sorted(rows, key=lambda row: row["created_at"])


def _naive(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(tzinfo=None)


def _choice(event: ChoiceMade, draft_id: str) -> Choice:
    shown = [ShownCandidate(rank=rank, **c._asdict()) for rank, c in enumerate(event.shown, 1)]
    fields = asdict(event) | {"shown": shown, "created_at": _naive(event.created_at)}
    return Choice(draft_id=draft_id, undone=False, **fields)


def _exported(choice: Choice) -> dict[str, Any]:
    return {
        "type": "choice",
        "id": choice.id,
        "annotator": choice.annotator,
        "created_at": choice.created_at.replace(tzinfo=UTC).isoformat(timespec="milliseconds"),
        "text": choice.sentence,
        "start": choice.start,
        "end": choice.end,
        "original": choice.sentence[choice.start : choice.end],
        "kind": choice.kind,
        "action": choice.action,
        "candidate": choice.replacement,
        "rank": choice.rank,
        "undone": choice.undone,
        "candidates": [
            {"rank": c.rank, "text": c.text, "level": c.level, "source": c.source}
            for c in choice.shown
        ],
        "draft": choice.draft_id,
        "signature": choice.signature,
    }
