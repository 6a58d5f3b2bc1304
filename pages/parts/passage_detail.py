"""Why one text is hard, and its word list."""

from functools import partial

import streamlit as st

from core.en.levels import is_age
from core.files.printing import table_page
from core.files.writing import to_xlsx

from . import charts, drafts, english_tools, frame, marking
from .passages import Graded
from .resources import engines, store
from .strings import say

_HARDEST_SENTENCES = 3


def show(item: Graded) -> None:
    passage, grade, profile, language, _ = item
    with st.container(horizontal=True, vertical_alignment="center", key="passage_title"):
        st.text(passage.title, width="stretch")
        if st.button(say("send_to_write"), type="primary", icon=":material/edit:"):
            drafts.start_from(passage.text)
            frame.go_to("write")
        with st.popover(say("delete"), key=f"delete-passage-{passage.id}"):
            st.button(say("delete_for_good"), on_click=store().delete_passage, args=(passage.id,))
    if not grade.reliable:
        st.warning(say("too_short_help"))
    if store().words().known:
        st.caption(say("known_share", share=profile.known_share()))

    if language == "ja":
        others = charts.kanji_by_level(profile), charts.kanji_by_year(profile)
    else:
        others = (
            charts.by_school_year("sentences_by_year", [s.year for s in grade.sentences]),
            charts.by_school_year("grammar_by_year", [g.year for g in grade.grammar]),
        )
    figures = charts.words_by_level(profile), *others
    for column, figure in zip(st.columns([4, 3, 4]), figures, strict=True):
        column.plotly_chart(figure, config=charts.QUIET)
    left, right = st.columns([6, 5])
    left.plotly_chart(
        charts.level_along_text(passage.text, grade, profile.levels), config=charts.QUIET
    )
    right.markdown(f"**{say('hardest_sentences')}**")
    for sentence in sorted(grade.sentences, key=lambda s: -s.difficulty)[:_HARDEST_SENTENCES]:
        right.text(f"［{sentence.level.name}］{sentence.span.of(passage.text)[:300]}")
    if language == "en":
        english_tools.grammar_of(passage.text, grade)
    _word_list(item)


def _word_list(item: Graded) -> None:
    note = "reading" if item.language == "ja" else "age"
    header = [say(f"column_{name}") for name in ("word", note, "level", "times", "meaning")]
    rows = [
        (w.word, w.note, w.level.name + ("" if w.is_listed else "＊"), w.times, w.meaning)
        for w in sorted(item.profile.hard_words(), key=lambda word: -word.times)
    ]
    records = [dict(zip(header, row, strict=True)) for row in rows]
    with st.container(horizontal=True, vertical_alignment="center"):
        reader = item.profile.reader
        by_age = item.language == "en" and is_age(reader)
        level = say("age", age=f"{reader.limit:g}") if by_age else reader.name
        st.markdown(f"**{say('word_list', level=level, count=len(rows))}**")
        if rows:
            note = say(f"word_list_note_{item.language}")
            page = partial(table_page, item.passage.title, header, rows, note, "words")
            frame.download(say("print_list"), page, "word-list.html", icon=":material/print:")
            frame.download("Excel", partial(to_xlsx, records), "word-list.xlsx")
    if rows:
        key = f"words-{item.passage.id}-{len(rows)}"
        shown = st.dataframe(
            records, hide_index=True, on_select="rerun", selection_mode="single-row", key=key
        )
        if st.button(say("examples_of_chosen"), disabled=not shown.selection.rows):
            _ask_about(item.passage.text, rows[shown.selection.rows[0]][0])
        st.caption(say(f"word_list_note_{item.language}"))


def _ask_about(text: str, word: str) -> None:
    """At the word's first use."""
    language = engines().for_text(text).language
    for sentence in (span.of(text) for span in language.sentences(text)):
        for span in language.words(sentence):
            finding = language.select(sentence, span)
            if finding and word in language.spellings(finding):
                marking.ask_about(sentence, span)
