"""What every visitor shares, and each one's preferences."""

import getpass
import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from core import settings
from core.background import ModelWorker
from core.en import levels as english
from core.engine import Engine
from core.engines import Engines, Rewriting
from core.ja.advice import DEFAULT_SETS, rules_of
from core.ja.levels import BY_NAME, DEFAULT_READER
from core.models.server import ChatServer
from db.records import StorageError
from db.store import Store

from .sign_in import signed_in

_DEFAULTS = {
    "language": "ja",
    "level": DEFAULT_READER.name,
    "rule_sets": " ".join(DEFAULT_SETS),
    "rules_off": "",
    "furigana": "all",
    "spaces": "",
    "mode": "full",
    "english_reader": str(english.DEFAULT_AGE),
    "grammar_years": "{}",
    "rewriter": "words",
    "variant": "one",
    "local_model": "google/flan-t5-base",
    "examples_model": settings.model_name("examples"),
    "chat_url": "",
    "chat_model": "",
}


@st.cache_resource(show_spinner=False)
def _shared_store() -> Store:
    return Store.open()


def store() -> Store:
    person = signed_in()
    return _shared_store().owned_by(person.key) if person else _shared_store()


@st.cache_resource(show_spinner=False)
def worker(language: str) -> ModelWorker:
    return ModelWorker(settings.model_name(language), language)


def preference(name: str) -> str:
    if name == "name" and (person := signed_in()):
        return person.name
    if "preferences" not in st.session_state:
        defaults = _DEFAULTS | {"name": _account()}
        st.session_state.preferences = defaults | store().preferences()
    return str(st.session_state.preferences[name])


def _account() -> str:
    try:
        return getpass.getuser()
    # A container's user may have no name.
    except (KeyError, OSError):
        return "writer"


def interface_language() -> str:
    """Needs no database, so that its failure can be told."""
    try:
        return preference("language")
    except StorageError:
        return _DEFAULTS["language"]


def engines() -> Engines:
    """Without models: the worker adds those."""
    words = store().words()
    engine = Engine(
        BY_NAME[preference("level")],
        known=words.known,
        glossary=words.glossary,
        learned=store().learned(),
        rules=rules_of(preference("rule_sets").split()) - set(preference("rules_off").split()),
        dismissed=words.dismissed,
        chat=chat_server(),
    )
    chosen = preference("english_reader")
    reader = english.BY_NAME.get(chosen) or english.reader_of_age(float(chosen))
    kind: Any = (
        preference("rewriter") if engine.chat or preference("rewriter") != "server" else "words"
    )
    variant: Any = preference("variant")
    return replace(
        Engines.of(engine, reader),
        rewriting=Rewriting(kind, preference("local_model"), engine.chat, variant),
        grammar_years=json.loads(preference("grammar_years")),
    )


def chat_server() -> ChatServer | None:
    """A key typed on the Settings page lasts for the visit, and is stored nowhere."""
    if server := settings.chat_server():
        return server
    url = "" if signed_in() else preference("chat_url")
    return (
        ChatServer(url, preference("chat_model"), st.session_state.get("chat_key", ""))
        if url
        else None
    )


def prefer(name: str, value: str) -> None:
    if preference(name) != value:
        store().prefer(name, value)
        st.session_state.preferences[name] = value


def widget_key(name: str) -> str:
    """A browser answers with an option's label, so each language needs a widget of its own."""
    return f"{name}-{preference('language')}"


def remember(name: str) -> Callable[[], None]:
    """The callback of the widget with `widget_key(name)`."""
    key = widget_key(name)

    def changed() -> None:
        if value := (st.session_state[key] or "").strip():
            prefer(name, value)

    return changed
