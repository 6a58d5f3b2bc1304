"""The Write page."""

import streamlit as st

from .parts import drafts, editor, frame


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        drafts.controls()
        st.space("stretch")
        frame.reader_level()
        st.space("stretch")
        frame.settings()
    editor.show()
