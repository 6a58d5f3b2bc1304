"""The Examples page: sentences for a word in the sense that the text uses."""

import re
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.engine import Engine
from core.examples.records import Example, Examples, Wanted
from core.files.examples import worksheet
from core.models.interface import ModelError
from core.text import InputError, Span
from db.records import ExampleChoice

from .parts import example_corpus, frame, marking
from .parts.resources import engines, preference, store, widget_key
from .parts.strings import refuse, say, words


def show() -> None:
    with frame.heading("examples", with_reader=True):
        pass
    one, many = st.tabs([say("tab_one_word"), say("tab_corpus")])
    with many:
        example_corpus.show()
    with one:
        left, right = st.columns([2, 3], gap="large")
        with left:
            asked = marking.word_in_sentence("example", say("example_sentence"))
        try:
            if asked:
                _find(*asked, left, right)
        except (InputError, ModelError) as error:
            refuse("no_examples_made", error)
        with left:
            _worksheet()


def _find(text: str, span: Span, left: DeltaGenerator, right: DeltaGenerator) -> None:
    from core.examples.finding import wanted_in

    engine = engines().for_text(text)
    if reason := engine.refusal(text):
        raise InputError(say(f"reason_{reason}"))
    key = f"{hash((text, span))}"
    sense, typed = (
        st.session_state.get(f"sense-{key}", ""),
        st.session_state.get(f"keywords-{key}", ""),
    )
    keywords = tuple(word.strip() for word in re.split("[,、，]", typed) if word.strip())[:5]
    with right, st.spinner(say("finding_examples")):
        found = _found(wanted_in(engine, text, span, sense or "", keywords), engine)
    with left:
        glosses = {meaning.name: f"{meaning.gloss} ({meaning.name})" for meaning in found.senses}
        if glosses:
            st.selectbox(say("sense"), glosses, format_func=glosses.__getitem__, key=f"sense-{key}")
        st.text_input(
            say("keywords"),
            placeholder=", ".join(found.keywords),
            key=f"keywords-{key}",
            max_chars=100,
        )
        if engine.chat:
            frame.destination()
    with right:
        verdicts = store().example_choices(preference("name"))
        for example in found.sentences:
            _sentence(example, found, engine, verdicts.get((example.text, example.span)))
        if not found.sentences:
            st.info(say(f"no_examples_{engine.language.code}"))


def _found(wanted: Wanted, engine: Engine) -> Examples:
    """The last answer is kept, so that keeping a sentence does not write them all again."""
    from core.examples.finding import examples_for

    last = st.session_state.get("examples")
    if last and last.senses and wanted.sense == last.senses[0].name:
        wanted = wanted._replace(sense="")
    asked = wanted, engine.reader, preference("examples_model")
    if st.session_state.get("examples_asked") != asked:
        own = store().own_texts() if engine.language.code == "ja" else {}
        st.session_state.examples = examples_for(wanted, engine, preference("examples_model"), own)
        st.session_state.examples_asked = asked
    found: Examples = st.session_state.examples
    return found


def _sentence(example: Example, found: Examples, engine: Engine, is_kept: bool | None) -> None:
    key = widget_key(f"keep-{hash(example)}")

    def choose() -> None:
        choice = ExampleChoice(
            example, found.word, found.sense.name, engine.language.code, engine.signature
        )
        store().choose_example(choice, preference("name"), st.session_state[key])

    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            marking.marked(example.text, [(example.span, "")], engine.language.code)
            st.caption(f"{example.level}・{say(f'from_{example.source}')}")
        st.segmented_control(
            say("keep_example"),
            (True, False),
            default=is_kept,
            format_func=lambda keeps: say("keep_example" if keeps else "discard_example"),
            key=key,
            on_change=choose,
            label_visibility="collapsed",
        )


def _worksheet() -> None:
    kept = [
        place for place, is_kept in store().example_choices(preference("name")).items() if is_kept
    ]
    if kept:
        count = st.number_input(
            say("worksheet_size", count=len(kept)), 1, len(kept), min(len(kept), 20)
        )
        frame.download(
            say("worksheet"),
            partial(worksheet, kept[-count:], words()),
            "worksheet.html",
            icon=":material/print:",
        )
