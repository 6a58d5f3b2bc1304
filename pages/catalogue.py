"""The Catalogue page: a table of texts, worked through row by row or all at once."""

from collections.abc import Sequence

import streamlit as st

from db.records import StoredCatalogue, StoredRow

from .parts import catalogue_files, catalogue_rows, editor, frame
from .parts.bulk import BulkRun
from .parts.resources import engines, store, worker
from .parts.strings import say


def show() -> None:
    catalogues = {catalogue.id: catalogue for catalogue in store().catalogues()}
    with frame.heading("catalogue", with_reader=True):
        catalogue = _chosen(catalogues)
    editor.courier()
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
        label_visibility="collapsed",
        width=260,
    )
    return catalogues[st.session_state.catalogue]


@st.cache_resource(show_spinner=False)
def _runs() -> dict[int, BulkRun]:
    """They outlive the page that started them."""
    return {}


def _controls(catalogue: StoredCatalogue, rows: Sequence[StoredRow]) -> None:
    with_text = [row for row in rows if row.level_before]
    waiting = [row for row in catalogue_rows.hardest_first(with_text) if row.state == "untouched"]
    run = _runs().get(catalogue.id)
    if run and run.failure:
        st.error(say("storage_failed"))
        st.text(run.failure)
    with st.container(horizontal=True, vertical_alignment="center"):
        row = catalogue_rows.next_to_edit(rows)
        if st.button(say("edit_hardest"), type="primary", disabled=not row) and row:
            catalogue_rows.edit(catalogue.id, row)
        if run and run.is_alive():
            _running(run)
        else:
            starts = st.button(say("simplify_rest", count=len(waiting)), disabled=not waiting)
            with_advice = st.checkbox(say("with_advice"))
            if starts:
                run = BulkRun(store(), worker, engines(), catalogue.id, waiting, with_advice)
                _runs()[catalogue.id] = run
                run.start()
                st.rerun()
            st.space("stretch")
        with st.popover(say("delete"), key=f"delete-catalogue-{catalogue.id}"):
            st.caption(say("delete_catalogue_warning"))
            st.button(say("delete_for_good"), on_click=_delete, args=(catalogue.id,))
    done, worked = sum(row.state == "done" for row in with_text), len(with_text) - len(waiting)
    facts = say("catalogue_progress", total=len(with_text), worked=worked, done=done)
    st.progress(worked / max(len(with_text), 1), facts)


@st.fragment(run_every=1)
def _running(run: BulkRun) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button(say("stop"), on_click=run.stopping.set):
            run.join(timeout=10)
        st.progress(run.done / run.total, say("bulk_progress", done=run.done, total=run.total))
    if not run.is_alive():
        st.rerun()


def _delete(catalogue_id: int) -> None:
    if run := _runs().pop(catalogue_id, None):
        run.stopping.set()
        run.join()
    store().delete_catalogue(catalogue_id)
