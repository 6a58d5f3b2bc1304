"""The Catalogue page: a table of texts, worked through row by row or all at once."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.edits import placed
from core.engine import Engine
from core.engines import Engines
from core.simplify import Rewritten, simplify
from db.records import StoredCatalogue, StoredRow
from db.store import Store

from .parts import catalogue_files, catalogue_rows, editor, frame, runs
from .parts.conversation import rewriting
from .parts.resources import engines, store
from .parts.strings import say


def show() -> None:
    catalogues = {catalogue.id: catalogue for catalogue in store().catalogues()}
    with frame.heading("catalogue", with_reader=True):
        catalogue = _chosen(catalogues)
    editor.courier()
    frame.destination()
    with st.expander(
        say("add_catalogue"), expanded=not catalogues, key=f"adding-{len(catalogues)}"
    ):
        catalogue_rows.opener()
    if catalogue:
        rows = store().rows(catalogue.id)
        _controls(catalogue, rows)
        catalogue_rows.table(catalogue.id, rows)
        catalogue_files.show(catalogue)


def _chosen(catalogues: dict[int, StoredCatalogue]) -> StoredCatalogue | None:
    if not catalogues:
        return None
    ids, last = list(catalogues), st.session_state.get("catalogue")
    st.session_state.catalogue = st.selectbox(
        say("catalogue"),
        ids,
        ids.index(last) if last in ids else 0,
        format_func=lambda id_: f"{catalogues[id_].name} ({id_})",
        key=f"catalogue-of-{ids}",
        label_visibility="collapsed",
        width=260,
    )
    return catalogues[st.session_state.catalogue]


def _controls(catalogue: StoredCatalogue, rows: Sequence[StoredRow]) -> None:
    with_text = [row for row in rows if row.level_before]
    waiting = [row for row in catalogue_rows.hardest_first(with_text) if row.state == "untouched"]
    name = f"catalogue {catalogue.id}"
    with st.container(horizontal=True, vertical_alignment="center"):
        row = catalogue_rows.next_to_edit(rows)
        if st.button(say("edit_hardest"), type="primary", disabled=not row) and row:
            catalogue_rows.edit(catalogue.id, row)
        if not runs.progress(name):
            starts = st.button(say("simplify_rest", count=len(waiting)), disabled=not waiting)
            with_advice = st.checkbox(say("with_advice"))
            if starts:
                work = partial(_simplify, store(), engines(), catalogue.id, waiting, with_advice)
                runs.start(name, work, len(waiting))
            st.space("stretch")
        with st.popover(say("delete"), key=f"delete-catalogue-{catalogue.id}"):
            st.caption(say("delete_catalogue_warning"))
            st.button(say("delete_for_good"), on_click=_delete, args=(catalogue.id,))
    done, worked = sum(row.state == "done" for row in with_text), len(with_text) - len(waiting)
    facts = say("catalogue_progress", total=len(with_text), worked=worked, done=done)
    st.progress(worked / max(len(with_text), 1), facts)


def _simplify(
    stored: Store,
    used: Engines,
    catalogue: int,
    rows: Sequence[StoredRow],
    with_advice: bool,
    run: runs.Run,
) -> None:
    """Each row is stored as it is finished."""

    def rewrite(engine: Engine, sentence: str) -> Rewritten:
        # One sentence a job, so that an editor waits for no more than that.
        return run.with_model(
            engine,
            (used.rewriting, sentence),
            partial(rewriting, used.rewriting, engine, sentence, ""),
        )

    for row in rows:
        engine = used.for_text(row.original)
        result = simplify(engine, row.original, partial(rewrite, engine), with_advice)
        level = engine.grade(result.text).level.name
        stored.set_simplified(catalogue, row.position, result.text, level, placed(result.edits))
        run.advance()


def _delete(catalogue_id: int) -> None:
    runs.stop(f"catalogue {catalogue_id}")
    store().delete_catalogue(catalogue_id)
