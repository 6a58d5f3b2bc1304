"""The Grade page's texts: adding them, and the table that compares them."""

from pathlib import Path
from statistics import median_low
from typing import NamedTuple

import streamlit as st

from core.en.grading_model import ENCODER
from core.en.textbook import report_of, years_of
from core.engines import Engines
from core.files.reading import DOCUMENT_TYPES, read_document
from core.models.interface import Encoder, ModelError
from core.models.loading import load_encoder
from core.profile import Profile
from core.text import Grade, InputError
from db.records import StoredPassage

from .english_tools import textbook_folder, year_name
from .resources import engines, store
from .strings import cause, say

_FORMULAS = {"ofyl": "OFYL", "fkgl": "FKGL", "flesch": "Flesch", "ari": "ARI", "fog": "Fog"}


class Graded(NamedTuple):
    passage: StoredPassage
    grade: Grade
    profile: Profile
    language: str
    textbook_year: str | None


def show() -> Graded | None:
    """Returns the text to look at more closely."""
    used = engines()
    graded = [_graded(passage, used) for passage in store().passages()]
    with st.expander(say("add_text"), expanded=not graded or "add_problems" in st.session_state):
        _form()
    if not graded:
        return None
    table = st.dataframe(
        _table(graded),
        hide_index=True,
        placeholder="",
        on_select="rerun",
        selection_mode="single-row-required",
        selection_default={"selection": {"rows": [len(graded) - 1]}},
        # A new key for a new set of rows, so that the selection never points at another text.
        key=f"passages-{[item.passage.id for item in graded]}",
        column_config={
            say("column_difficulty"): st.column_config.NumberColumn(format="%.1f"),
            say("column_jreadability"): st.column_config.NumberColumn(format="%.2f"),
            **{name: st.column_config.NumberColumn(format="%.1f") for name in _FORMULAS.values()},
            say("column_coverage"): st.column_config.NumberColumn(format="%.0f%%"),
        },
    )
    for language in sorted({item.language for item in graded}, reverse=True):
        st.caption(say(f"scales_{language}"))
    return graded[[*table.selection.rows, -1][0]]


def _graded(passage: StoredPassage, used: Engines) -> Graded:
    engine, own = used.for_text(passage.text), report_of(textbook_folder())
    key, kept = (
        (used.key, str(used.grammar_years), own, passage),
        st.session_state.setdefault("graded", {}),
    )
    if passage.id not in kept or kept[passage.id][0] != key:
        is_english = engine.language.code == "en"
        with st.spinner(say("grading")):
            encoder = _encoder() if is_english else None
            grade, year = used.full_grade(passage.text, encoder), None
            if own and encoder:
                years = years_of(
                    [s.span.of(passage.text) for s in grade.sentences], textbook_folder()
                )
                year = own.years[median_low(map(own.years.index, years))]
        profile = engine.language.profile(passage.text, engine.reader, engine.known)
        kept[passage.id] = key, Graded(passage, grade, profile, engine.language.code, year)
    graded: Graded = kept[passage.id][1]
    return graded


def _encoder() -> Encoder | None:
    try:
        return load_encoder(ENCODER)
    except ModelError:
        st.warning(say("no_encoder"))
        return None


def _table(graded: list[Graded]) -> dict[str, list[object]]:
    """Without the columns that belong to a language which is not there."""
    rows = [_row(item) for item in graded]
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    return {name: cells for name, cells in columns.items() if any(c is not None for c in cells)}


def _row(item: Graded) -> dict[str, object]:
    grade, scores, text = item.grade, item.grade.scores, item.passage.text
    return {
        say("column_title"): item.passage.title,
        say("column_level"): grade.level.name + ("" if grade.reliable else say("short_suffix")),
        say("column_difficulty"): grade.difficulty,
        say("column_jreadability"): scores.get("jreadability"),
        say("column_kanji_year"): say(f"year_{scores['kanji_year']}")
        if "kanji_year" in scores
        else None,
        say("column_school_year"): year_name(scores["school_year"])
        if "school_year" in scores
        else None,
        say("column_textbook_year"): item.textbook_year,
        **{label: scores.get(name) for name, label in _FORMULAS.items()},
        say("column_coverage"): 100 * item.profile.coverage(),
        say("column_hard_words"): len(item.profile.hard_words()),
        say("column_length"): len("".join(text.split())) if item.language == "ja" else None,
        say("column_words"): len(text.split()) if item.language == "en" else None,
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


def _opening(text: str) -> str:
    words = " ".join(text[:200].split())
    opening = words[:40].rpartition(" ")[0] if words[:20].isascii() else ""
    return words if len(words) <= 20 else (opening or words[:20]) + "…"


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
            texts.append((Path(name).stem or title.strip() or _opening(text), text))
        except InputError as error:
            problems.append(f"{name}: {cause(error)}" if name else cause(error))
    for passage in texts if not problems else ():
        store().add_passage(*passage)
    return problems
