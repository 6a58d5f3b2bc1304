"""The files that a catalogue goes out as."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import streamlit as st

from core.engines import Engines
from core.files.approval import Revision, approval_sheet
from core.files.columns import with_columns
from core.files.publishing import PUBLISHERS, Section, bracketed
from core.files.tables import read_table
from core.ja.furigana import SCOPES, Furigana
from db.records import StoredCatalogue, StoredRow
from db.store import Store

from . import frame
from .catalogue_rows import level_after
from .resources import engines, prefer, preference, remember, store, widget_key
from .strings import say, words


@dataclass(frozen=True)
class _Files:
    """Each is made from the rows as they are stored when its button is clicked."""

    store: Store
    catalogue: StoredCatalogue
    engines: Engines
    furigana: Furigana
    words: Mapping[str, str]

    def table(self, suffix: str) -> bytes:
        rows = self.store.rows(self.catalogue.id)
        easy = ["" if row.state == "untouched" else row.text for row in rows]
        columns = {
            "easy_text": easy,
            "level_before": [row.level_before or "" for row in rows],
            "level_after": [
                text and level_after(r, self.engines) for r, text in zip(rows, easy, strict=True)
            ],
        }
        if self.furigana.scope not in ("own", "none"):
            columns["with_readings"] = [bracketed(self.furigana.annotated(text)) for text in easy]
        content = self.store.catalogue_file(self.catalogue.id)
        table = read_table(content, self.catalogue.name, self.catalogue.column)
        return with_columns(
            table, {self.words[f"column_{n}"]: c for n, c in columns.items()}, suffix
        )

    def document(self, suffix: str) -> bytes:
        mark = self.furigana.annotated
        return PUBLISHERS[suffix](
            [Section(mark(row.label), mark(row.text)) for row in self._worked()]
        )

    def changes(self, suffix: str) -> bytes:
        revisions = (
            Revision(
                f"{row.position + 1} {row.label}",
                *(row.original, row.text, row.edits, self.engines.for_text(row.original).language),
            )
            for row in self._worked()
        )
        return approval_sheet(revisions, suffix, self.words)

    def _worked(self) -> list[StoredRow]:
        rows = self.store.rows(self.catalogue.id)
        return [row for row in rows if row.state != "untouched"] or rows


def show(catalogue: StoredCatalogue) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        scope = st.selectbox(
            say("furigana"),
            SCOPES,
            SCOPES.index(preference("furigana")),
            format_func=lambda scope: say(f"scope_{scope}"),
            key=widget_key("furigana"),
            on_change=remember("furigana"),
            width=260,
        )
        spaces = st.checkbox(say("spaces"), bool(preference("spaces")), key="spaces")
    prefer("spaces", "on" if spaces else "")
    furigana = Furigana(scope, spaces, store().words().glossary.readings)
    files, stem = (
        _Files(store(), catalogue, engines(), furigana, words()),
        Path(catalogue.name).stem,
    )
    with st.container(horizontal=True):
        frame.download(
            "Excel", partial(files.table, ".xlsx"), f"{stem}-hiraku.xlsx", type="primary"
        )
        frame.download("CSV", partial(files.table, ".csv"), f"{stem}-hiraku.csv")
        for suffix in PUBLISHERS:
            frame.download(
                say(f"file_text{suffix}"), partial(files.document, suffix), stem + suffix
            )
        for suffix in (".xlsx", ".html"):
            name = f"{stem}-changes{suffix}"
            frame.download(say(f"file_changes{suffix}"), partial(files.changes, suffix), name)
    st.caption(say("catalogue_files_help"))
