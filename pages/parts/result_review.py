"""The lead's work: deciding disagreements, and tagging the items where nothing was acceptable."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TypeVar

import streamlit as st

from core.engine import MOST_CANDIDATES
from core.evaluation.study import ERROR_CLASSES, Decision, Item, Judgement
from core.evaluation.verdicts import Judged

from . import filters
from .resources import preference, store, widget_key
from .strings import say

T = TypeVar("T")
_LISTED = 10


def show() -> None:
    judged, wanted = filters.judged()
    if not judged:
        return
    disputes = [(one, candidate) for one in judged for candidate in one.disputed()]
    st.markdown(f"**{say('disagreements', count=len(disputes))}**")
    for one, candidate in _page(disputes, "disputes"):
        _dispute(one, candidate)
    failed = [
        one
        for one in judged
        if {one.hit(method, MOST_CANDIDATES) for method in wanted.methods or one.methods} == {False}
        or any(answer.flag == "wrong-span" for answer in one.answers)
    ]
    st.markdown(f"**{say('failures', count=len(failed))}**")
    for one in _page(failed, "failures"):
        with st.container(border=True):
            st.text(_marked(one.item))
            key = widget_key(f"tags-{one.item.id}")
            st.pills(
                say("error_classes"),
                ERROR_CLASSES,
                selection_mode="multi",
                default=one.tags,
                format_func=lambda tag: say(f"error_{tag}"),
                key=key,
                on_change=_decide,
                args=(one.item, "", key),
                label_visibility="collapsed",
            )


def _dispute(one: Judged, candidate: str) -> None:
    with st.container(border=True):
        st.text(f"{_marked(one.item)}\n{_marked(one.item, candidate)}")
        ratings = sorted(one.ratings[candidate], key=lambda judgement: judgement.annotator)
        *columns, last = st.columns(len(ratings) + 1, vertical_alignment="center")
        for column, judgement in zip(columns, ratings, strict=True):
            column.text(f"{judgement.annotator}: {_said(judgement)}")
        key = widget_key(f"decision-{one.item.id}-{candidate}")
        last.segmented_control(
            say("decision"),
            (True, False),
            default=one.decided.get(candidate),
            format_func=lambda accepts: say("judge_accept" if accepts else "judge_reject"),
            key=key,
            on_change=_decide,
            args=(one.item, candidate, key),
        )


def _decide(item: Item, candidate: str, key: str) -> None:
    value = st.session_state[key]
    said = (value, ()) if candidate else (None, value)
    store().decide(Decision(item.id, candidate, preference("name"), datetime.now(UTC), *said))


def _marked(item: Item, wording: str = "") -> str:
    return f"{item.text[: item.start]}【{wording or item.text[item.start : item.end]}】{item.text[item.end :]}"


def _said(judgement: Judgement) -> str:
    if judgement.fluency is None:
        return say("judge_accept" if judgement.accepted else "judge_reject")
    return (
        f"{say('judge_fluency')} {judgement.fluency}　{say('judge_adequacy')} {judgement.adequacy}"
    )


def _page(entries: Sequence[T], key: str) -> Sequence[T]:
    pages = -(-len(entries) // _LISTED)
    page = st.selectbox(say("page"), range(1, pages + 1), key=key, width=160) if pages > 1 else 1
    return entries[(page - 1) * _LISTED : page * _LISTED]
