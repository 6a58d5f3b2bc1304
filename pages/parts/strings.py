"""Interface strings, from assets/strings.tsv."""

import streamlit as st

from core.assets import explained, strings
from core.text import PlainError

from .resources import interface_language

LANGUAGES = {"ja": "日本語", "en": "English"}


def words() -> dict[str, str]:
    return strings(interface_language())


def say(key: str, **values: object) -> str:
    """Streamlit renders these as Markdown, so `values` must never be a user's text."""
    return words()[key].format(**values)


def refuse(key: str, error: PlainError) -> None:
    """The cause goes in plain text, since it may quote a file."""
    st.error(say(key))
    st.text(cause(error))


def cause(error: PlainError) -> str:
    return explained(error, interface_language())
