"""Interface strings, from assets/strings.tsv."""

import streamlit as st

from core.assets import explained, strings
from core.text import InputError

from .resources import preference

LANGUAGES = {"ja": "日本語", "en": "English"}


def words() -> dict[str, str]:
    return strings(preference("language"))


def say(key: str, **values: object) -> str:
    """Streamlit renders these as Markdown, so `values` must never be a user's text."""
    return words()[key].format(**values)


def refuse(key: str, error: InputError) -> None:
    """The cause goes in plain text, since it may quote a file."""
    st.error(say(key))
    st.text(cause(error))


def cause(error: InputError) -> str:
    return explained(error, preference("language"))
