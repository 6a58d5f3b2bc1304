"""The Grade page's tools for English: grammar by year, uses of a word, and a textbook's own grader."""

import json
from functools import lru_cache, partial
from pathlib import Path

import streamlit as st

from core import settings
from core.en import grammar, textbook
from core.en.grading_model import ENCODER
from core.en.usage import BANDS, Use, similar_uses
from core.engine import language_of
from core.files.reading import read_input
from core.files.tables import TABLES, column_names
from core.models.interface import ModelError
from core.models.loading import load_encoder
from core.text import Grade, InputError, Span

from . import charts, marking, runs
from .resources import engines, prefer, preference, store
from .strings import refuse, say

# More of a text than this is graded, but not drawn.
_SHOWN = 20_000
_MOST_USES, _MOST_SEARCHED = 30, 5000


def construction_name(name: str) -> str:
    return (
        grammar.constructions()[name].japanese
        if preference("language") == "ja"
        else name.replace("-", " ")
    )


def year_name(year: float) -> str:
    return say(f"school_{round(year)}")


def grammar_of(text: str, grade: Grade) -> None:
    st.markdown(f"**{say('grammar')}**")
    years = st.pills(
        say("grammar"),
        grammar.YEARS,
        selection_mode="multi",
        default=[2, 3, 4],
        format_func=year_name,
        label_visibility="collapsed",
    )
    shown = [g for g in grade.grammar if g.year in years and g.span.end <= _SHOWN]
    with st.container(height=260):
        marks = [(g.span, f"{year_name(g.year)} {construction_name(g.name)}") for g in shown]
        marking.marked(text[:_SHOWN] + "…" * (len(text) > _SHOWN), marks, "en")


def years_table() -> None:
    st.caption(say("grammar_years_help"))
    years, names = (
        grammar.years_with(engines().grammar_years),
        {year_name(y): y for y in grammar.YEARS},
    )
    edited = st.data_editor(
        [
            {"name": construction_name(name), "year": year_name(year)}
            for name, year in years.items()
        ],
        column_config={
            "name": st.column_config.Column(say("grammar"), disabled=True),
            "year": st.column_config.SelectboxColumn(
                say("column_school_year"), options=names, required=True
            ),
        },
        width=560,
        key=f"years-{preference('grammar_years')}",
    )
    usual = grammar.years_with({})
    moved = {
        name: names[row["year"]]
        for name, row in zip(years, edited, strict=True)
        if names[row["year"]] != usual[name]
    }
    if moved != engines().grammar_years:
        prefer("grammar_years", json.dumps(moved))
        st.rerun()


def usage() -> None:
    st.caption(say("usage_help"))
    left, right = st.columns([2, 3], gap="large")
    with left:
        asked = marking.word_in_sentence(
            "usage", say("usage_example"), "I bought a notebook that was made in America."
        )
    if not asked:
        return
    texts = [
        text
        for own in store().own_texts().values()
        for text in own
        if language_of(text).code == "en"
    ]
    sentences = list(
        dict.fromkeys(s.of(text) for text in texts for s in language_of(text).sentences(text))
    )
    with right:
        try:
            with st.spinner(say("grading")):
                uses = _uses(*asked, tuple(sentences[:_MOST_SEARCHED]))
        except (InputError, ModelError) as error:
            refuse("run_failed", InputError(str(error)))
            return
        st.caption(
            say("usage_searched", count=min(len(sentences), _MOST_SEARCHED), total=len(sentences))
        )
        for band in BANDS:
            own = [use for use in uses if use.band == band]
            st.markdown(f"**{say(f'band_from_{band}', count=len(own))}**")
            for use in own[:_MOST_USES]:
                marking.marked(use.sentence, [(use.span, f"{use.cosine:.2f}")], "en")


@lru_cache(maxsize=2)
def _uses(example: str, word: Span, sentences: tuple[str, ...]) -> list[Use]:
    return similar_uses(example, word, sentences, load_encoder(ENCODER))


def textbook_folder() -> Path:
    return settings.textbook_folder(store().owner)


def own_textbook() -> None:
    st.caption(say("textbook_help"))
    if not runs.progress("textbook"):
        try:
            _textbook_form()
        except InputError as error:
            refuse("cannot_read", error)
    if report := textbook.report_of(textbook_folder()):
        left, right = st.columns(2, gap="large")
        left.metric(say("test_accuracy", count=report.sizes[2]), f"{report.accuracy:.0%}")
        left.plotly_chart(charts.confusion(report.years, report.confusion), config=charts.QUIET)
        right.markdown(f"**{say('first_seen')}**")
        for year, new in zip(report.years, report.first_seen, strict=True):
            with right.container(height=130):
                st.text(f"{year} ({len(new)}): {', '.join(new)}")


def _textbook_form() -> None:
    file = st.file_uploader(say("textbook_file"), TABLES)
    if file is None:
        return
    names = column_names(file.getvalue(), file.name)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        column = st.selectbox(say("text_column"), names)
        likely = next(
            (
                n
                for n, name in enumerate(names)
                if any(w in name.lower() for w in ("年", "year", "grade", "level"))
            ),
            len(names) - 1,
        )
        year_column = st.selectbox(say("year_column"), names, likely)
        head = st.selectbox(
            say("head"), textbook.HEADS, format_func=lambda name: say(f"head_{name}")
        )
        trials = st.number_input(say("trials"), 0, 100, 0)
    with st.container(horizontal=True, vertical_alignment="center"):
        plan = textbook.Plan(
            head, st.checkbox(say("augments"), True), st.checkbox(say("fine_tunes")), trials
        )
        if st.button(say("train"), type="primary"):
            records = read_input(file.getvalue(), file.name, column).records
            work = partial(
                _train, *textbook.labelled(records, year_column), plan, textbook_folder()
            )
            runs.start("textbook", work, 100)


def _train(
    sentences: textbook.Labelled, years: list[str], plan: textbook.Plan, folder: Path, run: runs.Run
) -> None:
    textbook.train(sentences, years, plan, folder, lambda share: run.advance(int(100 * share)))
