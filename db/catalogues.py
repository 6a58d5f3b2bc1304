"""Catalogues: tables whose rows are rewritten one by one."""

from collections.abc import Sequence

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from core.text import Edit

from .drafts import Drafts
from .marks import to_edits, to_marks
from .records import NewRow, RowPlace, RowState, StorageError, StoredCatalogue, StoredRow
from .tables import Catalogue, CatalogueRow, Draft


class Catalogues(Drafts):
    def add_catalogue(self, name: str, column: str, content: bytes, rows: Sequence[NewRow]) -> int:
        with self._session(write=True) as session:
            catalogue = Catalogue(owner=self.owner, name=name, column=column, content=content)
            session.add(catalogue)
            session.flush()
            places = ({"catalogue_id": catalogue.id, "position": n} for n in range(len(rows)))
            values = [row._asdict() | place for row, place in zip(rows, places, strict=True)]
            session.execute(insert(CatalogueRow), values)
            return catalogue.id

    def catalogues(self) -> list[StoredCatalogue]:
        """The newest first."""
        query = select(Catalogue.id, Catalogue.name, Catalogue.column).filter_by(owner=self.owner)
        with self._session() as session:
            return [
                StoredCatalogue(*r) for r in session.execute(query.order_by(Catalogue.id.desc()))
            ]

    def catalogue_file(self, catalogue_id: int) -> bytes:
        with self._session() as session:
            return self._catalogue(session, catalogue_id).content

    def rows(self, catalogue_id: int) -> list[StoredRow]:
        query = (
            select(CatalogueRow, Draft)
            .outerjoin(Draft)
            .where(CatalogueRow.catalogue_id == catalogue_id)
            .order_by(CatalogueRow.position)
        )
        with self._session() as session:
            self._catalogue(session, catalogue_id)
            return [_stored(row, draft) for row, draft in session.execute(query)]

    def open_row(self, catalogue_id: int, position: int) -> str:
        """The id of the row's draft."""
        with self._session(write=True) as session:
            row = self._row(session, catalogue_id, position)
            if row.draft_id is None:
                text, marks = row.simplified or row.original, row.simplified_marks or []
                row.draft_id = self._add_copy(session, row.original, row.level, text, marks).id
            return row.draft_id

    def row_of(self, draft_id: str) -> RowPlace | None:
        query = select(CatalogueRow.catalogue_id, CatalogueRow.position, CatalogueRow.label)
        query = query.join(Catalogue).where(
            CatalogueRow.draft_id == draft_id, Catalogue.owner == self.owner
        )
        with self._session() as session:
            return next((RowPlace(*row) for row in session.execute(query)), None)

    def finish_row(self, catalogue_id: int, position: int) -> None:
        with self._session(write=True) as session:
            self._row(session, catalogue_id, position).is_done = True

    def set_simplified(
        self, catalogue_id: int, position: int, text: str, level: str, edits: Sequence[Edit]
    ) -> None:
        """Unless the writer has got there first. `edits` have their spans in `text`."""
        with self._session(write=True) as session:
            row = self._row(session, catalogue_id, position)
            draft = session.get(Draft, row.draft_id) if row.draft_id else None
            if _stored(row, draft).state == "untouched":
                row.simplified, row.simplified_level = text, level
                row.simplified_marks = to_marks(text, edits)
                if draft:
                    # An editor that has it open will save a draft of its own, which then wins.
                    draft.text, draft.marks, draft.version = text, row.simplified_marks, "engine"

    def delete_catalogue(self, catalogue_id: int) -> None:
        drafts = select(CatalogueRow.draft_id).filter_by(catalogue_id=catalogue_id)
        with self._erasing() as session:
            for draft_id in filter(None, session.scalars(drafts).all()):
                self._empty_draft(session, draft_id)
            session.delete(self._catalogue(session, catalogue_id))

    def _catalogue(self, session: Session, catalogue_id: int) -> Catalogue:
        catalogue = session.get(Catalogue, catalogue_id)
        if catalogue is None or catalogue.owner != self.owner:
            raise StorageError("the catalogue has been deleted")
        return catalogue

    def _row(self, session: Session, catalogue_id: int, position: int) -> CatalogueRow:
        return session.get_one(CatalogueRow, (self._catalogue(session, catalogue_id).id, position))


def _stored(row: CatalogueRow, draft: Draft | None) -> StoredRow:
    made = row.original if row.simplified is None else row.simplified
    text, marks = (draft.text, draft.marks) if draft else (made, row.simplified_marks or [])
    state: RowState = "untouched" if row.simplified is None else "simplified"
    # The browser turns every line break into \n, and keeping a word is work too.
    is_changed = text.splitlines() != made.splitlines()
    if is_changed or len(marks) > len(row.simplified_marks or []):
        state = "edited"
    level = None if is_changed else row.simplified_level or row.level
    return StoredRow(
        *(row.position, row.label, row.original, row.level, row.difficulty),
        *(text, level, "done" if row.is_done else state, to_edits(text, marks)),
    )
