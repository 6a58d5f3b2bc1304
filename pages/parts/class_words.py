"""The class's known words, pasted or loaded from a file."""

from collections.abc import Sequence

import streamlit as st

from core.en import profile as english
from core.files.reading import read_document
from core.files.tables import is_table, read_columns
from core.ja import profile as japanese
from core.ja.characters import kanji_of
from core.text import InputError

from .resources import store
from .strings import refuse, say


def show() -> None:
    st.caption(say("known_help"))
    typed, loaded = st.columns(2, gap="large")
    with loaded:
        _from_file()
    known = store().words().known
    with typed.form("known", border=False, enter_to_submit=False):
        text = st.text_area(
            say("known_words", count=len(known)), "\n".join(sorted(known)), height=260
        )
        if st.form_submit_button(say("save_known"), type="primary"):
            store().set_known(taught_words(text.splitlines()))
            st.rerun()


def taught_words(entries: Sequence[str]) -> frozenset[str]:
    return japanese.taught_words(entries) | english.taught_words(entries)


def _from_file() -> None:
    file = st.file_uploader(say("known_file"), ["xlsx", "csv", "tsv", "txt"])
    if file is None:
        return
    try:
        content, name = file.getvalue(), file.name
        columns = (
            read_columns(content, name)
            if is_table(name)
            else [read_document(content, name).text.splitlines()]
        )
    except InputError as error:
        refuse("cannot_read", error)
        return
    lists = [(column, words) for column in columns if (words := taught_words(column))]
    if not lists:
        st.error(say("no_words_in_file"))
        return
    # Lists often give the reading first; the words are the first column that has much kanji, or English.
    kanji = [sum(bool(kanji_of(word)) or word.isascii() for word in words) for _, words in lists]
    index = st.selectbox(
        say("known_column"),
        range(len(lists)),
        index=next(index for index, count in enumerate(kanji) if 2 * count >= max(kanji)),
        format_func=lambda index: (
            f"{index + 1}: " + "、".join([c for c in lists[index][0] if c][:5])[:40] + "…"
        ),
    )
    words = lists[index][1]
    if st.button(say("add_known", count=len(words))):
        store().set_known(store().words().known | words)
