"""Drafts, and the saves that the editor sends."""

import re
import uuid
from collections.abc import Sequence
from datetime import UTC
from typing import Any

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from .choices import forget_choices, record
from .database import Database, naive
from .records import DraftSummary, Save, StoredDraft
from .tables import CatalogueRow, Choice, Draft

_EDITORS_REMEMBERED = 50


class Drafts(Database):
    def save(self, save: Save) -> str:
        """Store text and events together, however often they are sent; returns the draft's id.

        If the draft was changed or deleted elsewhere meanwhile, this becomes a draft of its own.
        """
        with self._session(write=True) as session:
            draft_id, parent = save.draft, None
            while draft := session.get(Draft, draft_id):
                if draft.owner == self.owner:
                    if draft.revisions.get(save.editor, -1) >= save.revision:
                        return draft_id
                    ours = draft.version == save.base or draft.version.startswith(f"{save.editor}:")
                    if ours and not draft.deleted:
                        break
                    parent = None if draft.deleted else draft
                draft_id = uuid.uuid5(uuid.NAMESPACE_OID, draft_id + save.editor).hex
            else:
                draft = self._add_draft(session, draft_id, save.text)
                if parent:
                    _inherit(session, parent, draft)
            recent = list(draft.revisions.items())[-_EDITORS_REMEMBERED:]
            draft.revisions = dict(recent) | {save.editor: save.revision}
            draft.text, draft.marks, draft.source = save.text, list(save.marks), save.source
            draft.original = draft.original if save.original is None else save.original
            draft.version, draft.updated_at = f"{save.editor}:{save.revision}", naive()
            for event in save.events:
                record(session, event, draft_id, self.owner)
            return draft_id

    def draft(self, draft_id: str) -> StoredDraft | None:
        with self._session() as session:
            draft = session.get(Draft, draft_id)
            if draft is None or draft.owner != self.owner:
                return None
            return StoredDraft(*(getattr(draft, name) for name in StoredDraft._fields))

    def add_draft(self, text: str, level_before: str | None) -> str:
        """A draft that begins as a copy of `text`."""
        with self._session(write=True) as session:
            # The original is compared with the browser's text, which has only one kind of break.
            return self._add_copy(session, re.sub("\r\n?", "\n", text), level_before, text).id

    def drafts(self) -> list[DraftSummary]:
        """The newest first; a catalogue's rows are not among them."""
        opening, length = func.substr(Draft.text, 1, 80), func.length(Draft.text)
        has_choices = select(Choice.id).where(Choice.draft_id == Draft.id).exists()
        is_row = select(CatalogueRow.position).where(CatalogueRow.draft_id == Draft.id).exists()
        query = select(Draft.id, opening, length, Draft.updated_at).where(
            Draft.owner == self.owner, (Draft.text != "") | has_choices, ~is_row
        )
        with self._session() as session:
            rows = session.execute(query.order_by(Draft.updated_at.desc()))
            return [DraftSummary(i, o, n, at.replace(tzinfo=UTC)) for i, o, n, at in rows]

    def delete_draft(self, draft_id: str) -> None:
        with self._erasing() as session:
            self._empty_draft(session, draft_id)

    def _empty_draft(self, session: Session, draft_id: str) -> None:
        """Remove the text, and the choices too, since they quote its sentences."""
        draft = session.get(Draft, draft_id)
        if draft and draft.owner == self.owner:
            forget_choices(session, draft_id)
            draft.text = draft.original = draft.source = ""
            draft.marks, draft.deleted = [], True

    def _add_copy(
        self,
        session: Session,
        original: str,
        level: str | None,
        text: str,
        marks: Sequence[Any] = (),
    ) -> Draft:
        draft = self._add_draft(session, uuid.uuid4().hex, text)
        draft.original, draft.is_copy, draft.level_before = original, True, level
        draft.marks = list(marks)
        return draft

    def _add_draft(self, session: Session, draft_id: str, text: str) -> Draft:
        draft = Draft(id=draft_id, owner=self.owner, text=text, marks=[], revisions={}, version="")
        draft.updated_at = naive()
        session.add(draft)
        session.flush()
        return draft


def _inherit(session: Session, parent: Draft, draft: Draft) -> None:
    """The later work takes the earlier one's place in its catalogue."""
    for name in ("original", "is_copy", "level_before"):
        setattr(draft, name, getattr(parent, name))
    session.execute(update(CatalogueRow).filter_by(draft_id=parent.id).values(draft_id=draft.id))
