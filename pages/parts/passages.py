"""The Grade page's texts: adding them, and the table that compares them."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from core.engine import Engine
from core.files.reading import DOCUMENT_TYPES, read_document
from core.ja.profile import Profile, profile
from core.text import Grade, InputError
from db.records import StoredPassage

from .resources import engines, store
from .strings import cause, say


class Graded(NamedTuple):
    passage: StoredPassage
    grade: Grade
    profile: Profile


def show() -> Graded | None:
    """Returns the text to look at more closely."""
    engine_for = engines().for_text
    graded = [Graded(p, *_graded(p.text, engine_for(p.text))) for p in store().passages()]
    with st.expander(say("add_text"), expanded=not graded or "add_problems" in st.session_state):
        _form()
    if not graded:
        return None
    table = st.dataframe(
        [_row(item) for item in graded],
        hide_index=True,
        on_select="rerun",
        selection_mode="single-row-required",
        selection_default={"selection": {"rows": [len(graded) - 1]}},
        # A new key for a new set of rows, so that the selection never points at another text.
        key=f"passages-{[item.passage.id for item in graded]}",
        column_config={
            say("column_difficulty"): st.column_config.NumberColumn(format="%.1f"),
            say("column_jreadability"): st.column_config.NumberColumn(format="%.2f"),
            say("column_coverage"): st.column_config.NumberColumn(format="%.0f%%"),
        },
    )
    st.caption(say("scales"))
    return graded[[*table.selection.rows, -1][0]]


@lru_cache(maxsize=256)
def _graded(text: str, engine: Engine) -> tuple[Grade, Profile]:
    return engine.grade(text), profile(text, engine.reader, engine.known)


def _row(item: Graded) -> dict[str, object]:
    grade = item.grade
    return {
        say("column_title"): item.passage.title,
        say("column_level"): grade.level.name + ("" if grade.reliable else say("short_suffix")),
        say("column_difficulty"): grade.difficulty,
        say("column_jreadability"): grade.scores["jreadability"],
        say("column_kanji_year"): say(f"year_{grade.scores['kanji_year']}"),
        say("column_coverage"): 100 * item.profile.coverage(),
        say("column_hard_words"): len(item.profile.hard_words()),
        say("column_length"): len("".join(item.passage.text.split())),
    }


def _form() -> None:
    # Cleared by a new key, and only on success: a text that is refused stays to be corrected.
    turn = st.session_state.setdefault("add_turn", 0)
    with st.form(f"add-{turn}", border=False, enter_to_submit=False):
        left, right = st.columns([3, 2])
        text = left.text_area(say("paste_text"), height=150)
        title = right.text_input(say("text_title"), max_chars=80)
        files = right.file_uploader(say("text_files"), DOCUMENT_TYPES, accept_multiple_files=True)
        if st.form_submit_button(say("grade_it"), type="primary"):
            if problems := _add(title, text, {file.name: file.getvalue() for file in files}):
                st.session_state.add_problems = problems
            else:
                st.session_state.pop("add_problems", None)
                st.session_state.add_turn += 1
                st.rerun()
    if problems := st.session_state.get("add_problems", []):
        st.error(say("cannot_grade"))
        st.text("\n".join(problems))


def _add(title: str, pasted: str, files: dict[str, bytes]) -> list[str]:
    """Adds every text, or none and says what is wrong with each."""
    texts, problems = [], []
    sources = {
        **files,
        **({"": pasted.encode(errors="replace")} if pasted.strip() or not files else {}),
    }
    for name, content in sources.items():
        try:
            text = read_document(content, name).text
            engine = engines().for_text(text)
            if reason := engine.refusal(text):
                raise InputError(say(f"reason_{reason}"))
            engine.grade(text)
            texts.append((Path(name).stem or title.strip() or " ".join(text.split())[:20], text))
        except InputError as error:
            problems.append(f"{name}: {cause(error)}" if name else cause(error))
    for passage in texts if not problems else ():
        store().add_passage(*passage)
    return problems
