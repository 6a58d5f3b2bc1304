"""The Annotate page: blind judging by keyboard, and the studies to judge."""

from collections.abc import Sequence

import streamlit as st

from core.evaluation.study import Study

from .parts import frame, judging, studies
from .parts.editor import component, message_from
from .parts.resources import preference, store, widget_key
from .parts.sign_in import signed_in
from .parts.strings import say, words


def show() -> None:
    with frame.heading("annotate", with_reader=True):
        pass
    existing = store().studies()
    labels = [say("tab_judge"), say("tab_studies")]
    judge, manage = st.tabs(
        labels, default=labels[not existing], key=widget_key(f"annotate-{len(existing)}")
    )
    with manage:
        studies.show(existing)
    with judge:
        if existing:
            _choose(existing)
        else:
            st.info(say("no_studies"))


def _choose(existing: Sequence[Study]) -> None:
    """Both choices are in the address, so that a reload resumes; neither is assumed for anyone."""
    names, linked = {study.id: study.name for study in existing}, st.query_params
    with st.container(horizontal=True, vertical_alignment="bottom"):
        ids = list(names)
        first = ids.index(linked["study"]) if linked.get("study") in ids else 0
        study = st.selectbox(
            say("study"),
            ids,
            first,
            format_func=lambda i: f"{ids.index(i) + 1}. {names[i]}",
            key=f"study-of-{ids}",
            width=280,
        )
        person = signed_in()
        annotator = person.name if person else _name()
        frame.remembered_choice(
            "mode", say("mode"), {mode: say(f"mode_{mode}") for mode in ("full", "quick")}
        )
    if annotator:
        if (linked.get("study"), linked.get("name")) != (study, annotator):
            linked.update(study=study, name=annotator)
        _judging(study, annotator)


def _name() -> str:
    # The list is kept for the visit, since new options would reset the choice.
    if "annotators" not in st.session_state or "annotator" not in st.session_state:
        linked = st.query_params.get("name")
        st.session_state.annotators = list(
            dict.fromkeys(filter(None, [linked, *store().annotators()]))
        )
        st.session_state.annotator = linked
    name = st.selectbox(
        say("annotator"),
        st.session_state.annotators,
        index=None,
        key="annotator",
        accept_new_options=True,
        placeholder=say("annotator_help"),
        width=280,
    )
    return " ".join((name or "").split())[:80]


@st.fragment
def _judging(study: str, annotator: str) -> None:
    message, person = message_from("judging"), signed_in()
    data = {
        "study": study,
        "annotator": annotator,
        "owner": store().owner,
        "mode": preference("mode"),
        "strings": {
            key: text
            for key, text in words().items()
            if key.startswith(("judge_", "sav", "not_saved", "offline"))
        },
        "reply": message and judging.reply_to(message, store(), person and person.name),
    }
    component("judging", "dom", "link", "judging")(
        key="judging", data=data, on_message_change=lambda: None
    )
