"""Which draft is open, and the controls that start, list, open and delete drafts."""

import re
import uuid

import streamlit as st

from core.assets import ASSETS
from core.engine import Engine
from core.files.reading import DOCUMENT_TYPES, read_document
from core.ja.furigana import with_brackets
from core.text import InputError
from db.records import DraftSummary

from .resources import engines, store
from .strings import cause, refuse, say

_DRAFT_ID = re.compile("[0-9a-f]{32}")
_LISTED = 50


def current() -> str:
    """The draft of this visit, else the one in the address, else the newest."""
    if "draft" not in st.session_state:
        linked = st.query_params.get("draft", "")
        newest = [draft.id for draft in store().drafts()[:1]]
        st.session_state.draft = linked if _DRAFT_ID.fullmatch(linked) else [*newest, _new_id()][0]
    if st.query_params.get("draft") != st.session_state.draft:
        st.query_params["draft"] = st.session_state.draft
    return str(st.session_state.draft)


def switch_to(draft_id: str) -> None:
    st.session_state.draft = draft_id


def start_from(text: str) -> None:
    """Open a copy of a text, whose grade the editor then shows beside the current one."""
    engine = engines().for_text(text)
    level = None if engine.refusal(text) else engine.grade(text).level.name
    switch_to(store().add_draft(text, level))


def close() -> None:
    """The Write page will open on the newest draft again."""
    st.session_state.pop("draft", None)


def start_empty() -> None:
    switch_to(_new_id())


def controls() -> None:
    st.button(say("new_draft"), icon=":material/add:", on_click=start_empty)
    st.button(say("open_file"), icon=":material/upload_file:", on_click=_set_opening, args=(True,))
    # In callbacks and state, since a message from the editor can cut a run short.
    st.button(say("drafts"), icon=":material/folder_open:", on_click=_set_listing, args=(True,))
    st.menu_button(
        say("samples"),
        [path.stem for path in sorted((ASSETS / "samples").glob("*.txt"))],
        format_func=lambda name: say(f"sample_{name}"),
        icon=":material/article:",
        key="sample",
        on_click=_open_sample,
    )
    if st.session_state.get("listing"):
        st.dialog(say("drafts"), width="medium", on_dismiss=lambda: _set_listing(False))(_list)()
    elif st.session_state.get("opening"):
        st.dialog(say("open_file"), on_dismiss=lambda: _set_opening(False))(_open_file)()


def _set_opening(is_open: bool) -> None:
    st.session_state.opening = is_open


def _open_file() -> None:
    file = st.file_uploader(say("open_file_help"), DOCUMENT_TYPES)
    if file is None:
        return
    try:
        document = read_document(file.getvalue(), file.name)
        if not document.text.strip():
            raise InputError("the file has no text")
        Engine.refuse_long(text := with_brackets(document.text, document.readings))
    except InputError as error:
        refuse("cannot_read", error)
        return
    for omission in document.omissions:
        st.warning(cause(omission))
    if not document.omissions or st.button(say("open_the_rest"), type="primary"):
        start_from(text)
        _set_opening(False)
        st.rerun()


def _set_listing(is_open: bool) -> None:
    st.session_state.update(listing=is_open, deleting=None)


def _open_sample() -> None:
    path = ASSETS / "samples" / f"{st.session_state.sample}.txt"
    start_from(path.read_text(encoding="utf-8").rstrip())


def _list() -> None:
    drafts = store().drafts()
    if not drafts:
        st.write(say("no_drafts"))
    pages = -(-len(drafts) // _LISTED)
    page = st.selectbox(say("page"), range(1, pages + 1)) if pages > 1 else 1
    for draft in drafts[(page - 1) * _LISTED : page * _LISTED]:
        with st.container(border=True, gap="xsmall"):
            _row(draft)


def _row(draft: DraftSummary) -> None:
    st.text(" ".join(draft.opening.split()) + "…" * (draft.length > len(draft.opening)))
    confirming = st.session_state.get("deleting") == draft.id
    if confirming:
        st.warning(say("delete_warning"))
    with st.container(horizontal=True, vertical_alignment="center"):
        when = draft.updated_at.astimezone().strftime("%Y-%m-%d %H:%M")
        st.caption(say("draft_facts", when=when, length=draft.length))
        if confirming:
            st.button(say("cancel"), on_click=st.session_state.pop, args=("deleting", None))
            if st.button(say("delete_for_good"), type="primary"):
                store().delete_draft(draft.id)
                if draft.id == current():
                    start_empty()
                _set_listing(False)
                st.rerun()
            return
        st.button(
            say("delete"),
            key=f"delete-{draft.id}",
            on_click=st.session_state.update,
            kwargs={"deleting": draft.id},
        )
        if st.button(say("open"), key=f"open-{draft.id}", type="primary"):
            switch_to(draft.id)
            _set_listing(False)
            st.rerun()


def _new_id() -> str:
    return uuid.uuid4().hex
