"""The Settings page: who rewrites English, a chat server, and measured ages."""

from urllib.parse import urlsplit

import streamlit as st

from core import settings
from core.en.norms import load_ages, read_norms, save_norms
from core.files.tables import TABLES
from core.rewriters import VARIANTS
from core.text import InputError

from .parts import frame
from .parts.resources import chat_server, prefer, preference, widget_key
from .parts.sign_in import signed_in
from .parts.strings import refuse, say


def show() -> None:
    with frame.heading("settings"):
        pass
    # On a team's server, the models, addresses and ages are its keeper's to set.
    is_own_computer = not signed_in()
    left, right = st.columns(2, gap="large")
    with left:
        _server(is_own_computer)
    with right:
        _rewriter(is_own_computer)
        _ages(is_own_computer)


def _server(is_own_computer: bool) -> None:
    st.markdown(f"**{say('chat_server')}**")
    st.caption(say("chat_server_help"))
    frame.destination()
    if settings.chat_server() or not is_own_computer:
        return
    with st.form("server", enter_to_submit=False):
        url = st.text_input(
            say("chat_url"), preference("chat_url"), placeholder="http://localhost:11434/v1"
        )
        model = st.text_input(say("chat_model"), preference("chat_model"))
        key = st.text_input(say("chat_key"), type="password", autocomplete="off")
        if not st.form_submit_button(say("save_known"), type="primary"):
            return
    if url.strip() and not (_is_address(url.strip()) and model.strip()):
        st.error(say("bad_server"))
        return
    prefer("chat_url", url.strip())
    prefer("chat_model", model.strip())
    st.session_state.chat_key = key.strip()
    st.rerun()


def _is_address(url: str) -> bool:
    """A key in the address would be stored with it."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return (
        parts.scheme in ("http", "https")
        and bool(parts.hostname)
        and not (parts.query or "@" in parts.netloc)
    )


def _rewriter(is_own_computer: bool) -> None:
    st.markdown(f"**{say('rewriter')}**")
    kinds = ["words", *["local"] * is_own_computer, *["server"] * bool(chat_server())]
    kind = st.radio(
        say("rewriter"),
        kinds,
        kinds.index(preference("rewriter")) if preference("rewriter") in kinds else 0,
        format_func=lambda kind: say(f"rewriter_{kind}"),
        key=widget_key("rewriter"),
        label_visibility="collapsed",
    )
    prefer("rewriter", kind)
    if kind == "local":
        frame.remembered_text("local_model")
    if kind != "words":
        variants = VARIANTS if kind == "local" else VARIANTS[:2]
        if preference("variant") not in variants:
            prefer("variant", variants[0])
        frame.remembered_choice(
            "variant", say("rewriter"), {name: say(f"variant_{name}") for name in variants}
        )
    if is_own_computer:
        frame.remembered_text("examples_model")


def _ages(is_own_computer: bool) -> None:
    st.markdown(f"**{say('ages')}**")
    count = len(load_ages().norms)
    st.caption(say("ages_measured", count=count) if count else say("ages_estimated"))
    if not is_own_computer:
        return
    file = st.file_uploader(say("ages_file"), TABLES)
    try:
        if file and st.button(say("use_ages"), type="primary"):
            save_norms(read_norms(file.getvalue(), file.name))
            st.rerun()
    except InputError as error:
        refuse("cannot_read", error)
    if settings.ages_file().exists():
        st.button(say("drop_ages"), on_click=settings.ages_file().unlink)
