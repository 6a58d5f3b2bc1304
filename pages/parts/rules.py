"""Choosing the rules that advice is given by."""

import streamlit as st

from core.ja.advice import RULE_SETS, rule_texts

from .resources import prefer, preference, store
from .strings import say


def chooser() -> None:
    with st.popover(say("rules"), icon=":material/rule:"):
        for name in RULE_SETS:
            st.checkbox(
                say(f"set_{name}"),
                name in preference("rule_sets").split(),
                key=f"set-{name}",
                on_change=_toggle,
                args=(name,),
            )
        if off := preference("rules_off").split():
            titles = (rule_texts()[rule].title[preference("language")] for rule in off)
            st.caption(say("rules_off", rules="、".join(titles)))
        st.button(say("restore_advice"), on_click=_restore)


def _toggle(name: str) -> None:
    chosen = set(preference("rule_sets").split()) - {name}
    prefer(
        "rule_sets",
        " ".join(sorted(chosen | {name} if st.session_state[f"set-{name}"] else chosen)),
    )


def _restore() -> None:
    prefer("rules_off", "")
    store().restore_advice()
