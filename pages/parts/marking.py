"""Users' sentences with words marked in them, and picking a word of a sentence."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from core.engine import language_of
from core.text import Span

from . import frame
from .strings import say


def marked(text: str, marks: Sequence[tuple[Span, str]], language: str) -> None:
    """Each mark may have a label. Of two that overlap, the later adds only its label."""
    parts, position = [], 0
    for span, label in sorted(marks):
        start, end = max(span.start, position), max(span.end, position)
        parts += [
            escape(text[position:start]),
            f"<mark>{escape(text[start:end])}</mark>" * (start < end),
        ]
        parts.append(f"<sup>{escape(label)}</sup>" * bool(label))
        position = end
    st.html(
        f'<div class="marked" lang="{language}">{"".join(parts)}{escape(text[position:])}</div>'
    )


def word_in_sentence(name: str, label: str, placeholder: str = "") -> tuple[str, Span] | None:
    """Another page can fill both in, through `ask_about`."""
    if sent := st.session_state.pop(f"{name}_sent", None):
        st.session_state[f"{name}_text"], st.session_state[f"{name}_span"] = sent
    text = st.text_area(
        label, key=f"{name}_text", placeholder=placeholder, max_chars=1000, height=100
    )
    words = language_of(text).words(text)
    if not words:
        return None
    wanted = st.session_state.pop(f"{name}_span", None)
    key = f"{name}-{hash(text)}"
    if wanted:
        st.session_state[key] = next((word for word in words if word.overlaps(wanted)), None)
    chosen = st.selectbox(
        say("which_word"),
        words,
        index=None,
        format_func=lambda span: f"{span.of(text)}　({words.index(span) + 1})",
        placeholder=say("pick_word"),
        key=key,
    )
    return chosen and (text, chosen)


def ask_about(sentence: str, span: Span) -> None:
    """Open the Examples page on this word."""
    start = max(span.start - 400, 0)
    st.session_state.example_sent = sentence[start : start + 1000], span.shifted(-start)
    frame.go_to("examples")
