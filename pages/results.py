"""The Results page: what people did with the candidates."""

from functools import partial

import streamlit as st

from core.files.writing import WRITERS

from .parts import charts, frame
from .parts.resources import store
from .parts.strings import say

_ACTIONS = ("accept", "type", "explain", "keep")
_FORMATS = {".xlsx": "Excel", ".csv": "CSV", ".jsonl": "JSON Lines"}


def show() -> None:
    with frame.heading("results_title"):
        pass
    actions = store().actions()
    if not actions:
        st.info(say("no_choices"))
        return
    for column, action in zip(st.columns(len(_ACTIONS)), _ACTIONS, strict=True):
        column.metric(say(f"action_{action}"), actions.get(action, 0), border=True)
    st.markdown(f"**{say('by_rank')}**")
    st.caption(say("by_rank_help"))
    chart = charts.acceptance_by_rank(store().acceptance_by_rank())
    st.plotly_chart(chart, config=charts.QUIET)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{say('export')}**", width="content")
        for suffix, label in _FORMATS.items():
            file = partial(lambda source, write: write(source.export()), store(), WRITERS[suffix])
            st.download_button(
                label,
                file,
                f"hiraku-choices{suffix}",
                icon=":material/download:",
                on_click="ignore",
            )
