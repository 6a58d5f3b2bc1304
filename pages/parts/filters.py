"""The row of filters above the results."""

from collections.abc import Iterable, Mapping
from typing import Any

import streamlit as st

from core.evaluation.verdicts import Filter, Judged, gathered

from .resources import store
from .strings import say


def chosen(**options: Mapping[str, str] | Iterable[str]) -> Filter:
    """Each keyword is a field of the filter, with its values or their labels."""
    parts: dict[str, Any] = {}
    with st.container(horizontal=True, gap="xsmall"):
        for name, values in options.items():
            labels = (
                values if isinstance(values, Mapping) else {value: value or "–" for value in values}
            )
            parts[name] = st.multiselect(
                say(f"filter_{name}"),
                sorted(labels),
                format_func=labels.__getitem__,
                placeholder=say("all"),
            )
        for name in ("since", "until"):
            parts[name] = st.date_input(say(f"filter_{name}"), None, format="YYYY-MM-DD")
    return Filter(**parts)


def judged(offers_decisions: bool = False) -> tuple[list[Judged], Filter]:
    items, judgements, decisions = store().judged()
    if not judgements:
        st.info(say("no_judgements"))
        return [], Filter()
    wanted = chosen(
        studies={study.id: f"{n}. {study.name}" for n, study in enumerate(store().studies(), 1)},
        methods={offer.method for item in items for offer in item.offers},
        domains={item.domain for item in items},
        languages={item.language for item in items},
        people={judgement.annotator for judgement in judgements},
    )
    uses = offers_decisions and bool(decisions) and st.toggle(say("use_decisions"))
    return gathered(items, judgements, decisions, wanted, uses), wanted
