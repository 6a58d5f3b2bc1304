"""Navigation. The launch settings are in .streamlit/config.toml."""

import streamlit as st

from pages import annotate, catalogue, examples, glossary, grade, results, settings, write
from pages.parts import frame, launch
from pages.parts.strings import say

_PAGES = {
    "write": (write.show, "edit"),
    "catalogue": (catalogue.show, "table"),
    "glossary": (glossary.show, "menu_book"),
    "grade": (grade.show, "school"),
    "examples": (examples.show, "format_quote"),
    "annotate": (annotate.show, "checklist"),
    "results": (results.show, "bar_chart"),
    "settings": (settings.show, "settings"),
}


def main() -> None:
    frame.dress()
    st.session_state.pages = pages = {
        name: st.Page(
            show, title=say(name), icon=f":material/{icon}:", url_path=name, default=name == "write"
        )
        for name, (show, icon) in _PAGES.items()
    }
    st.navigation(list(pages.values()), position="top").run()


app = st.App(main, lifespan=launch.lifespan, on_script_error=frame.explain)
