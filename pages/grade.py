"""The Grade page: compare texts, see why one is hard, and check words."""

from .parts import class_words, english_tools, frame, passage_detail, passages, word_pair


def _texts() -> None:
    if chosen := passages.show():
        passage_detail.show(chosen)


_TABS = {
    "texts": _texts,
    "known": class_words.show,
    "pair": word_pair.show,
    "grammar_years": english_tools.years_table,
    "usage": english_tools.usage,
    "textbook": english_tools.own_textbook,
}


def show() -> None:
    with frame.heading("grade_title", with_reader=True):
        pass
    frame.tabs("grade", _TABS)
