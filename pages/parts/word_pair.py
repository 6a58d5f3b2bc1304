"""Which of two words is easier, and why."""

import streamlit as st

from core.en.norms import load_ages
from core.ja.kanji import kanji_facts
from core.ja.profile import WordReport, report_word
from core.text import InputError

from .strings import say


def show() -> None:
    with st.form("pair", border=False, enter_to_submit=False):
        left, right, _ = st.columns(3)
        words = (
            left.text_input(say("first_word"), max_chars=30),
            right.text_input(say("second_word"), max_chars=30),
        )
        if not st.form_submit_button(say("compare"), type="primary"):
            return
    if all(word.strip().isascii() and word.strip().isalpha() for word in words):
        _in_english([word.strip().lower() for word in words])
        return
    try:
        easier, harder = sorted(map(report_word, words), key=lambda r: (r.band, r.difficulty))
    except InputError:
        st.error(say("two_words_please"))
        return
    with st.container(key="pair_verdict"):
        verdict = "same_band" if easier.band == harder.band else "is_easier"
        st.text(say(verdict, easier=easier.word, harder=harder.word))
    st.dataframe([_row(easier), _row(harder)], hide_index=True)
    st.caption(say("pair_help"))


def _in_english(words: list[str]) -> None:
    ratings = sorted((load_ages().rate(word), word) for word in words)
    (easier, first), (harder, second) = ratings
    with st.container(key="pair_verdict"):
        st.text(
            say(
                "same_band" if harder.age - easier.age < 0.5 else "is_easier",
                easier=first,
                harder=second,
            )
        )
    rows = [
        {say("column_word"): w, say("column_age"): r.age, say("column_level"): r.level.name}
        for r, w in ratings
    ]
    st.dataframe(rows, hide_index=True)


def _row(report: WordReport) -> dict[str, object]:
    kanji = report.hardest_kanji
    return {
        say("column_word"): report.word,
        say("column_band"): say(f"band_{report.band}"),
        say("column_level"): report.level.name,
        say("column_frequency"): report.per_million or None,
        say("column_hardest_kanji"): kanji
        and f"{kanji} ({say(f'year_{kanji_facts(kanji).year}')})",
        say("column_list"): report.list_level or say("not_listed"),
    }
