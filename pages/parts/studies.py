"""Making and deleting studies."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import streamlit as st

from core.engine import DEFAULT_METHOD, METHODS
from core.evaluation.study import Item, Place, Study, frozen, places
from core.files.reading import DOCUMENT_TYPES, Record, read_input
from core.files.tables import TABLES, column_names, is_table
from core.models.interface import LanguageModel, ModelError
from core.text import InputError
from db.store import Store

from . import runs
from .resources import engines, store
from .strings import refuse, say


def show(existing: Sequence[Study]) -> None:
    if not runs.progress("study"):
        try:
            _form()
        except InputError as error:
            refuse("study_not_made", error)
    for study in existing:
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            st.text(f"{study.name}　{', '.join(study.methods)}", width="stretch")
            with st.popover(say("delete"), key=f"delete-study-{study.id}"):
                st.caption(say("delete_study_warning"))
                st.button(
                    say("delete_for_good"),
                    key=study.id,
                    on_click=store().delete_study,
                    args=(study.id,),
                )


def _form() -> None:
    left, right = st.columns(2, gap="large")
    with left:
        name = st.text_input(say("study_name"), max_chars=80).strip()
        methods = st.multiselect(
            say("methods"),
            list(METHODS),
            [DEFAULT_METHOD.name, "kato-average-dropout"],
            placeholder=say("pick"),
        )
        with st.container(horizontal=True):
            judges = st.number_input(say("judges"), 1, 20, 2)
            most = st.number_input(say("most_items"), 1, 5000, 150)
        only_predicates = st.checkbox(say("only_predicates"), True)
    with right:
        records = _from_drafts()
        domain, from_file = _from_file()
    st.caption(say("study_help"))
    if st.button(say("make_study"), type="primary"):
        if not (name and methods and (records or from_file)):
            raise InputError("a study needs a name, a method and a text")
        found = places([*records, *from_file], engines(), domain, only_predicates, most)
        study = Study(uuid.uuid4().hex, name, methods, judges)
        runs.start("study", partial(_freeze, store(), study, found), len(found))


def _from_drafts() -> list[Record]:
    titles = {draft.id: " ".join(draft.opening.split())[:30] for draft in store().drafts()}
    numbered = {id_: f"{number}. {title}" for number, (id_, title) in enumerate(titles.items(), 1)}
    records = []
    for id_ in st.multiselect(
        say("drafts"), titles, format_func=numbered.__getitem__, placeholder=say("pick")
    ):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(numbered[id_], width="stretch")
            domain = st.text_input(
                say("domain"), key=id_, placeholder=say("domain"), label_visibility="collapsed"
            )
        if draft := store().draft(id_):
            records.append(Record(id_, draft.text, fields={"domain": domain.strip()}))
    return records


def _from_file() -> tuple[str, list[Record]]:
    file = st.file_uploader(say("study_file"), [*DOCUMENT_TYPES, *TABLES, ".jsonl"])
    if file is None:
        return "", []
    content, column = file.getvalue(), None
    if is_table(file.name):
        column = st.selectbox(say("text_column"), column_names(content, file.name))
    domain = st.text_input(say("file_domain")).strip()
    return domain, read_input(content, file.name, column).records


def _freeze(stored: Store, study: Study, found: Sequence[Place], run: runs.Run) -> None:
    def item(place: Place, model: LanguageModel | None) -> list[Item]:
        return (
            [frozen(study, place._replace(engine=replace(place.engine, model=model)))]
            if model
            else []
        )

    items = []
    for number, place in enumerate(found):
        made = run.with_model(place.engine, (study.id, number), partial(item, place))
        # Without it, the paper's methods would be frozen as offering nothing.
        if not made:
            raise ModelError("a study needs the language model, which could not be run")
        items += made
        run.advance()
    stored.add_study(study, items)
