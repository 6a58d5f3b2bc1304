"""What every visitor shares, and each one's preferences."""

import getpass
from collections.abc import Callable

import streamlit as st

from core import settings
from core.background import ModelWorker
from core.engine import Engine
from core.ja.levels import BY_NAME, DEFAULT_READER
from db import known_words
from db.store import Store


@st.cache_resource(show_spinner=False)
def store() -> Store:
    return Store.open()


@st.cache_resource(show_spinner=False)
def worker() -> ModelWorker:
    return ModelWorker(settings.model_name())


def preference(name: str) -> str:
    if "preferences" not in st.session_state:
        defaults = {"language": "ja", "name": getpass.getuser(), "level": DEFAULT_READER.name}
        # Kept first, so that a database error can still be told in words.
        st.session_state.preferences = defaults
        defaults.update(store().preferences())
    return str(st.session_state.preferences[name])


def current_engine() -> Engine:
    """Without a model: the worker adds that."""
    return Engine(BY_NAME[preference("level")], known=known_words.load())


def remember(name: str) -> Callable[[], None]:
    """The callback of the widget whose key is `name`."""

    def changed() -> None:
        if value := (st.session_state[name] or "").strip():
            st.session_state.preferences[name] = value
            store().prefer(name, value)

    return changed
