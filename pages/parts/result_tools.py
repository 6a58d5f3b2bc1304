"""What the engine has learned; and export and import."""

from functools import partial

import streamlit as st

from core.files.tables import TABLES
from core.files.writing import WRITERS
from core.text import InputError
from db.store import Store

from . import frame
from .resources import store
from .strings import refuse, say

_FORMATS = {".xlsx": "Excel", ".csv": "CSV", ".jsonl": "JSON Lines"}


def learning() -> None:
    st.caption(say("learning_help"))
    learned = store().learned()
    tallies = sorted(
        ((w, entry, t) for w, own in learned.tallies.items() for entry, t in own.items() if any(t)),
        key=lambda row: -row[2].chosen,
    )
    if not tallies:
        st.info(say("nothing_learned"))
        return
    columns = {
        say("column_word"): [word for word, _, _ in tallies],
        say("glossary_wording"): [entry for _, entry, _ in tallies],
        say("column_chosen"): [tally.chosen for *_, tally in tallies],
        say("column_passed"): [tally.passed for *_, tally in tallies],
        say("source_team"): [tally.is_teams for *_, tally in tallies],
    }
    key = f"learned-{learned.serial}-{len(tallies)}"
    shown = st.dataframe(columns, hide_index=True, on_select="rerun", key=key)
    chosen = {tallies[row][0] for row in shown.selection.rows}
    with st.container(horizontal=True):
        st.button(
            say("forget_chosen"), disabled=not chosen, on_click=store().forget, args=(chosen,)
        )
        with st.popover(say("forget_all")):
            st.button(say("delete_for_good"), on_click=store().forget)


def exchange() -> None:
    st.markdown(f"**{say('export')}**")
    with st.container(horizontal=True):
        for suffix, label in _FORMATS.items():
            frame.download(label, partial(_exported, store(), suffix), f"hiraku-results{suffix}")
    st.markdown(f"**{say('import')}**")
    file = st.file_uploader(say("import_help"), [*TABLES, ".jsonl"])
    if file and st.button(say("import_it"), type="primary"):
        from db.lines import read_lines

        try:
            lines = read_lines(file.getvalue(), file.name)
            st.success(say("imported", new=store().merge(lines), total=len(lines)))
        except InputError as error:
            refuse("cannot_read", error)


def _exported(stored: Store, suffix: str) -> bytes:
    return WRITERS[suffix](stored.export())
