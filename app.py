"""Navigation. The launch settings are in .streamlit/config.toml."""

import streamlit as st

from pages import grade, results, write
from pages.parts import frame
from pages.parts.strings import say


def main() -> None:
    with frame.shown():
        pages = [
            st.Page(write.show, title=say("write"), icon=":material/edit:", default=True),
            st.Page(grade.show, title=say("grade"), icon=":material/school:", url_path="grade"),
            st.Page(
                results.show, title=say("results"), icon=":material/bar_chart:", url_path="results"
            ),
        ]
        st.session_state.write_page = pages[0]
        st.navigation(pages, position="top").run()


app = st.App(main)
