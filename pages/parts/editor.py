"""The editor component, and the Streamlit side of its conversation."""

from functools import cache

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from core.assets import ASSETS
from core.ja.levels import LEVELS

from . import drafts
from .conversation import Conversation
from .resources import current_engine, preference, store, worker
from .strings import strings

# In order of dependence: they are joined into one module, with no build step.
_SCRIPTS = ("dom", "ranges", "link", "backdrop", "choices", "popover", "review", "panel", "editor")


@cache
def _component() -> ComponentRenderer:
    def read(name: str) -> str:
        return (ASSETS / "editor" / name).read_text(encoding="utf-8")

    script = "\n".join(read(f"{name}.js") for name in _SCRIPTS)
    return st.components.v2.component(
        "hiraku_editor", html=read("editor.html"), css=read("editor.css"), js=script
    )


@st.fragment
def show() -> None:
    if "conversation" not in st.session_state:
        st.session_state.conversation = Conversation(store(), worker())
    engine = current_engine()
    reply = None
    if message := (st.session_state.get("editor") or {}).get("message"):
        reply = st.session_state.conversation.reply(message, engine, preference("name"))
        if message["draft"] == drafts.current() != reply["draft"]:
            drafts.switch_to(reply["draft"])
    language = preference("language")
    data = {
        "draft": drafts.current(),
        "reader": engine.reader.name,
        "before": drafts.level_before(),
        "signature": engine.signature,
        "levels": [level.name for level in LEVELS],
        "language": language,
        "strings": None if message and message["language"] == language else strings(language),
        "reply": reply,
    }
    _component()(key="editor", data=data, on_message_change=lambda: None)
