"""The Grade page: compare texts, see why one is hard, and check words."""

import streamlit as st

from .parts import class_words, frame, passage_detail, passages, word_pair
from .parts.strings import say


def show() -> None:
    with frame.heading("grade_title", with_reader=True):
        pass
    texts, known, pair = st.tabs([say("tab_texts"), say("tab_known"), say("tab_pair")])
    # First, so that the texts are shown with the words just saved.
    with known:
        class_words.show()
    with pair:
        word_pair.show()
    with texts:
        if chosen := passages.show():
            passage_detail.show(chosen)
