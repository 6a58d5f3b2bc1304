"""The Glossary page: the organisation's own wordings, explanations, readings and kept words."""

from functools import partial

import streamlit as st

from core.files.glossary_file import read_glossary, write_glossary
from core.files.tables import TABLES
from core.glossary import Term
from core.text import InputError

from .parts import frame
from .parts.resources import store
from .parts.strings import refuse, say, words


def show() -> None:
    with frame.heading("glossary"):
        pass
    st.caption(say("glossary_help"))
    _add()
    terms = sorted(store().words().glossary.terms)
    if terms:
        _table(terms)
    left, right = st.columns(2, gap="large", vertical_alignment="bottom")
    with left:
        _from_file()
    with right.container(horizontal=True):
        for label, suffix in (("Excel", ".xlsx"), ("CSV", ".csv")):
            frame.download(
                label, partial(write_glossary, terms, suffix, words()), f"glossary{suffix}"
            )


def _add() -> None:
    turn = st.session_state.setdefault("term_turn", 0)
    form = st.form(f"term-{turn}", enter_to_submit=False)
    with form.container(horizontal=True, vertical_alignment="bottom"):
        word, wording, explanation, reading = (
            st.text_input(say(f"glossary_{name}")) for name in Term._fields[:4]
        )
        protected = st.checkbox(say("glossary_protected"))
        is_sent = st.form_submit_button(say("add"), type="primary")
    if is_sent:
        try:
            term = Term(word, wording, explanation, reading, protected).cleaned()
            given = {name: getattr(term, name) for name in Term._fields[1:4] if getattr(term, name)}
            # A reading or an explanation leaves a kept word kept.
            if protected or term.wording or not given:
                given["protected"] = protected or not given
            store().amend_term(term.word, **given)
        except InputError as error:
            refuse("not_added", error)
        else:
            st.session_state.term_turn += 1
            st.rerun()


def _table(terms: list[Term]) -> None:
    """Each change is stored as it is made."""
    names = {name: say(f"glossary_{name}") for name in Term._fields}
    edited = st.data_editor(
        [term._asdict() for term in terms],
        column_config=names,
        num_rows="delete",
        key=f"terms-{store().words().glossary.digest}",
    )
    try:
        now = {
            Term(**{n: row[n] or Term("")._asdict()[n] for n in names}).cleaned() for row in edited
        }
        if len({term.word for term in now}) < len(edited):
            raise InputError("a word can be listed only once")
    except InputError as error:
        refuse("not_added", error)
        return
    if now != set(terms):
        store().change_glossary(now - set(terms), [term.word for term in set(terms) - now])
        st.rerun()


def _from_file() -> None:
    turn = st.session_state.setdefault("glossary_turn", 0)
    file = st.file_uploader(say("glossary_file"), TABLES, key=f"glossary-{turn}")
    if file is None:
        return
    try:
        terms = read_glossary(file.getvalue(), file.name)
    except InputError as error:
        refuse("cannot_read", error)
        return
    known = {term.word: term for term in store().words().glossary.terms}
    replaced = sum(known.get(term.word, term) != term for term in terms)
    if st.button(say("add_terms", count=len(terms), replaced=replaced), type="primary"):
        store().change_glossary(terms)
        st.session_state.glossary_turn += 1
        st.rerun()
