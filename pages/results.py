"""The Results page: writers' choices, the studies' figures, and what the engine has learned."""

import streamlit as st

from .parts import frame, result_choices, result_review, result_study, result_tools
from .parts.strings import say

_TABS = {
    "choices": result_choices.show,
    "judgements": result_study.show,
    "review": result_review.show,
    "learning": result_tools.learning,
    "exchange": result_tools.exchange,
}


def show() -> None:
    with frame.heading("results_title"):
        pass
    tabs = st.tabs([say(f"tab_{name}") for name in _TABS], on_change="rerun", key="results_tab")
    for tab, fill in zip(tabs, _TABS.values(), strict=True):
        if tab.open:
            with tab:
                fill()
