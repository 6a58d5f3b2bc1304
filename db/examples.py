"""Example sentences that people keep or discard, stored as choices; and the texts they are sought in."""

import uuid
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import select, update

from core.text import Span

from .choices import EXAMPLE, record
from .database import Database
from .records import ChoiceMade, ExampleChoice
from .tables import Catalogue, CatalogueRow, Choice, Draft, Passage


class Examples(Database):
    def choose_example(self, choice: ExampleChoice, annotator: str, keeps: bool | None) -> None:
        """An earlier answer becomes history; None only withdraws it."""
        (text, (start, end), *_, draft), word, sense, language, signature = choice
        place: dict[str, Any] = {
            "annotator": annotator,
            "sentence": text,
            "start": start,
            "end": end,
            "kind": EXAMPLE,
        }
        made = ChoiceMade(
            id=uuid.uuid4().hex,
            action="keep" if keeps else "discard",
            replacement=text[start:end],
            rank=None,
            signature=signature,
            created_at=datetime.now(UTC),
            shown=(),
            language=language,
            word=word,
            entry=sense,
            **place,
        )
        with self._session(write=True) as session:
            session.execute(update(Choice).filter_by(**place, owner=self.owner).values(undone=True))
            if keeps is not None:
                record(session, made, draft, self.owner)

    def example_choices(self, annotator: str) -> dict[tuple[str, Span], bool]:
        """Whether each is kept, the oldest first."""
        query = (
            select(Choice)
            .filter_by(owner=self.owner, annotator=annotator, undone=False)
            .where(Choice.action.in_(("keep", "discard")))
        )
        with self._session() as session:
            rows = session.scalars(query.filter_by(kind=EXAMPLE).order_by(Choice.created_at))
            return {(row.sentence, Span(row.start, row.end)): row.action == "keep" for row in rows}

    def own_texts(self) -> dict[str | None, list[str]]:
        """By draft; under None, passages and catalogues."""
        drafts = select(Draft.id, Draft.text).filter_by(owner=self.owner, deleted=False)
        rows = select(CatalogueRow.original).join(Catalogue).where(Catalogue.owner == self.owner)
        with self._session() as session:
            others = [
                *session.scalars(select(Passage.text).filter_by(owner=self.owner)),
                *session.scalars(rows),
            ]
            texts: dict[str | None, list[str]] = {
                id_: [text] for id_, text in session.execute(drafts)
            }
            return texts | {None: others}
