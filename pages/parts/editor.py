"""The editor component, and the Streamlit side of its conversation."""

from functools import cache
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from core.assets import ASSETS
from core.ja.advice import rule_texts
from core.ja.furigana import SCOPES
from core.text import Span

from . import drafts, marking
from .conversation import Conversation
from .events import Visitor
from .resources import chat_server, engines, prefer, preference, store, worker
from .strings import words

# In order of dependence: they are joined into one module, with no build step.
_SCRIPTS = (
    *("dom", "ranges", "link", "backdrop", "choices", "popover", "review", "notes", "finish"),
    *("panel", "editor", "courier"),
)


@cache
def component(name: str, *scripts: str) -> ComponentRenderer:
    def read(file: str) -> str:
        return (ASSETS / "editor" / file).read_text(encoding="utf-8")

    script = "\n".join(read(f"{file}.js") for file in scripts)
    return st.components.v2.component(
        f"hiraku_{name}", html=read(f"{name}.html"), css=read("editor.css"), js=script
    )


@st.fragment
def show() -> None:
    reply = None
    if message := message_from("editor"):
        reply = _conversation().reply(message, Visitor(engines, preference, prefer))
        if message["draft"] == drafts.current() != reply["draft"]:
            drafts.switch_to(reply["draft"])
        request = message.get("request") or {}
        if "examples" in request and st.session_state.get("last_request") != request["id"]:
            st.session_state.last_request = request["id"]
            marking.ask_about(request["examples"], Span(*request["span"]))
    language, server = preference("language"), chat_server()
    data = {
        "draft": drafts.current(),
        "settings": (reply or {}).get("settings") or engines().key + language,
        "language": language,
        "strings": None if message and message["language"] == language else _strings(language),
        "scopes": SCOPES,
        "server": server and server.host,
        "owner": store().owner,
        "reply": reply,
    }
    component("editor", *_SCRIPTS)(key="editor", data=data, on_message_change=lambda: None)


@st.fragment
def courier() -> None:
    """Delivers what an editor had not yet saved when its page was left."""
    message = message_from("courier")
    reply = message and _conversation().saved(message, Visitor(engines, preference, prefer))
    data = {"isCourier": True, "owner": store().owner, "reply": reply}
    with st.container(key="hidden"):
        component("editor", *_SCRIPTS)(key="courier", data=data, on_message_change=lambda: None)


def message_from(key: str) -> Any:
    return (st.session_state.get(key) or {}).get("message")


def _conversation() -> Conversation:
    if "conversation" not in st.session_state:
        st.session_state.conversation = Conversation(store(), worker)
    conversation: Conversation = st.session_state.conversation
    return conversation


def _strings(language: str) -> dict[str, str]:
    rules = rule_texts().items()
    return (
        words()
        | {f"rule_{name}": rule.title[language] for name, rule in rules}
        | {f"advice_{name}": rule.advice[language] for name, rule in rules}
    )
