"""A catalogue's rows: taking them in, listing them hardest first, and opening one to edit."""

import re
from collections.abc import Sequence

import streamlit as st

from core.engines import Engines
from core.files.tables import TABLES, column_names, read_table
from core.text import InputError
from db.records import NewRow, RowPlace, StoredRow

from . import drafts, frame
from .resources import engines, store
from .strings import refuse, say

# More rows than this are listed a page at a time.
_LISTED = 1000


def opener() -> None:
    turn = st.session_state.setdefault("catalogue_turn", 0)
    file = st.file_uploader(say("catalogue_file"), TABLES, key=f"catalogue-{turn}")
    if file is None:
        return
    try:
        content = file.getvalue()
        if st.session_state.get("columns_of") != file.file_id:
            st.session_state.update(
                columns=column_names(content, file.name), columns_of=file.file_id
            )
        column = st.selectbox(say("text_column"), st.session_state.columns, accept_new_options=True)
        if st.button(say("open"), type="primary"):
            used = engines()
            with st.spinner(say("grading")):
                rows = [
                    _graded(used, *row[:2]) for row in read_table(content, file.name, column).rows()
                ]
            if not any(row.level for row in rows):
                raise InputError(
                    "the column {column} has no Japanese or English text", column=column
                )
            st.session_state.catalogue = store().add_catalogue(file.name, column, content, rows)
            st.session_state.catalogue_turn += 1
            st.rerun()
    except InputError as error:
        refuse("cannot_read", error)


def hardest_first(rows: Sequence[StoredRow]) -> list[StoredRow]:
    return sorted(rows, key=lambda row: (row.level_before is None, -row.difficulty))


def level_after(row: StoredRow, used: Engines) -> str:
    if row.level_after:
        return row.level_after
    return _graded(used, row.text, "").level or ""


def table(catalogue: int, rows: Sequence[StoredRow]) -> None:
    used, rows = engines(), hardest_first(rows)
    if len(rows) > _LISTED:
        page = st.selectbox(say("page"), range(1, -(-len(rows) // _LISTED) + 1), width=160)
        rows = rows[(page - 1) * _LISTED : page * _LISTED]
    states = {
        state: say(f"state_{state}") for state in ("untouched", "simplified", "edited", "done")
    }
    columns = {
        say("column_row"): [row.position + 1 for row in rows],
        say("column_name"): [row.label for row in rows],
        say("column_state"): [
            states[r.state] if r.level_before else say("state_empty") for r in rows
        ],
        say("column_level_before"): [row.level_before or "" for row in rows],
        say("column_level_after"): [
            "" if r.state == "untouched" else level_after(r, used) for r in rows
        ],
        say("column_length"): [len(row.text.replace("\n", "")) for row in rows],
        say("text_label"): [row.text.strip()[:80] for row in rows],
    }
    key = f"rows-{catalogue}-{st.session_state.get('visits', 0)}"
    shown = st.dataframe(
        columns,
        hide_index=True,
        height=min(35 * len(rows) + 38, 353),
        on_select="rerun",
        selection_mode="single-cell",
        key=key,
        column_config={
            say("column_name"): st.column_config.Column(width="medium"),
            say("column_state"): st.column_config.Column(width=130),
        },
    )
    for index, _ in shown.selection.cells:
        st.session_state.visits = st.session_state.get("visits", 0) + 1
        edit(catalogue, rows[index])


def edit(catalogue: int, row: StoredRow) -> None:
    drafts.switch_to(store().open_row(catalogue, row.position))
    frame.go_to("write")


def next_to_edit(rows: Sequence[StoredRow]) -> StoredRow | None:
    return next((r for r in hardest_first(rows) if r.level_before and r.state != "done"), None)


def bar(place: RowPlace) -> None:
    """On the Write page, in place of the drafts' controls."""
    st.button(say("to_list"), icon=":material/arrow_back:", on_click=_leave, args=(place,))
    with st.container(key="row_label", width=200):
        st.text(f"{place.position + 1}　{place.label}")
    st.button(say("done_next"), type="primary", on_click=_finish, args=(place,))
    if st.session_state.pop("leaving", False):
        drafts.close()
        frame.go_to("catalogue")


def _finish(place: RowPlace) -> None:
    store().finish_row(place.catalogue, place.position)
    if row := next_to_edit(store().rows(place.catalogue)):
        drafts.switch_to(store().open_row(place.catalogue, row.position))
    else:
        _leave(place)


def _leave(place: RowPlace) -> None:
    st.session_state.update(catalogue=place.catalogue, leaving=True)


def _graded(used: Engines, text: str, label: str) -> NewRow:
    # As the browser will hold it.
    text = re.sub("\r\n?", "\n", text)
    engine = used.for_text(text)
    if engine.refusal(text):
        return NewRow(label, text, None, 0.0)
    grade = engine.grade(text)
    return NewRow(label, text, grade.level.name, grade.difficulty)
