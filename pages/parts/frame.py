"""What surrounds every page: title, style, settings, and a plain word when something fails."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st

from core.assets import ASSETS
from core.en import levels as english
from core.ja.levels import READER_LEVELS
from core.text import PlainError
from db.records import StorageError

from . import upkeep
from .resources import chat_server, preference, remember, widget_key
from .sign_in import require_sign_in, signed_in
from .strings import LANGUAGES, refuse, say


def dress() -> None:
    logo = str(ASSETS / "logo.svg")
    st.set_page_config(page_title="Hiraku", page_icon=str(ASSETS / "icon.svg"), layout="wide")
    st.logo(logo, size="large")
    st.html(ASSETS / "page.css")
    require_sign_in()
    upkeep.start()
    if preference("language") == "ja":
        st.html(ASSETS / "page-ja.css")


def explain(error: Exception) -> bool:
    """Shows any error that a page or a callback lets through, in place of Streamlit's own."""
    if isinstance(error, PlainError):
        refuse("storage_failed" if isinstance(error, StorageError) else "run_failed", error)
    else:
        refuse("page_failed", PlainError(type(error).__name__))
    st.button(say("try_again"))
    return True


@contextmanager
def heading(title: str, with_reader: bool = False) -> Iterator[None]:
    """The row at the top of a page; what is made inside it stands after the title."""
    with st.container(horizontal=True, vertical_alignment="center"):
        if title:
            st.subheader(say(title), anchor=False, width="content")
        yield
        st.space("stretch")
        if with_reader:
            reader_level()
            st.space("stretch")
        settings()


def tabs(page: str, contents: Mapping[str, Callable[[], None]]) -> None:
    """Only the open one is filled."""
    labels, key = {name: say(f"tab_{name}") for name in contents}, widget_key(f"{page}_tab")
    # A new language makes new tabs, which open where the old ones were.
    if key not in st.session_state and (last := st.session_state.get(f"{page}_open")):
        st.session_state[key] = labels[last]
    made = st.tabs(list(labels.values()), on_change="rerun", key=key)
    for tab, (name, fill) in zip(made, contents.items(), strict=True):
        if tab.open:
            st.session_state[f"{page}_open"] = name
            with tab:
                fill()


def go_to(page: str) -> None:
    st.switch_page(st.session_state.pages[page])


def download(label: str, make: Callable[[], bytes], name: str, **options: Any) -> None:
    """`make` runs on the click, outside the page's run, so it may not use the session."""
    options.setdefault("icon", ":material/download:")
    st.download_button(label, make, name, on_click="ignore", key=f"download-{name}", **options)


def reader_level() -> None:
    st.markdown(say("reader"), width="content")
    remembered_choice("level", say("reader"), {level.name: level.name for level in READER_LEVELS})
    readers = {str(age): say("english_age", age=age) for age in range(6, 19)}
    readers |= {level.name: say("english_level", level=level.name) for level in english.LEVELS}
    st.selectbox(
        say("english_reader"),
        readers,
        list(readers).index(preference("english_reader")),
        format_func=readers.__getitem__,
        key=widget_key("english_reader"),
        on_change=remember("english_reader"),
        label_visibility="collapsed",
        width=165,
    )


def destination() -> None:
    """Names where text goes, if it goes anywhere."""
    if server := chat_server():
        st.text(say("text_goes_to", host=server.host))


def remembered_text(name: str) -> None:
    st.text_input(say(name), preference(name), key=widget_key(name), on_change=remember(name))


def remembered_choice(name: str, label: str, options: dict[str, str]) -> None:
    st.segmented_control(
        label,
        list(options),
        format_func=options.__getitem__,
        default=preference(name),
        required=True,
        key=widget_key(name),
        on_change=remember(name),
        label_visibility="collapsed",
    )


def settings() -> None:
    """The interface language, and the name that choices are stored under."""
    with st.container(key="corner", horizontal=True, width="content", vertical_alignment="center"):
        remembered_choice("language", "言語 / Language", LANGUAGES)
        with st.popover(say("your_name"), icon=":material/person:"):
            if person := signed_in():
                st.text(person.name)
                st.button(say("sign_out"), on_click=st.logout)
                return
            st.text_input(
                say("your_name_help"),
                preference("name"),
                key=widget_key("name"),
                on_change=remember("name"),
                max_chars=80,
            )
