"""What writers did with the candidates in their everyday work."""

import streamlit as st

from core.engine import LANGUAGES

from . import filters
from .resources import store
from .strings import say, words

_ACTIONS = ("accept", "type", "explain", "keep")


def show() -> None:
    people = store().choosers()
    if not people:
        st.info(say("no_choices"))
        return
    # Here and in result_study, since statsmodels would otherwise slow the app's start.
    from core.evaluation.figures import ChoiceCount, choice_figures

    from .result_charts import bars

    wanted = filters.chosen(languages=list(LANGUAGES), people=people)
    counts = [ChoiceCount(*row) for row in store().choice_counts(wanted)]
    figures = choice_figures(counts, store().most_typed(wanted))
    for column, action in zip(st.columns(len(_ACTIONS)), _ACTIONS, strict=True):
        column.metric(say(f"action_{action}"), f"{figures['actions'][action]:,}", border=True)
    left, right = st.columns(2)
    with left:
        bars("by_rank", {"": {say("rank", rank=r): e for r, e in figures["by_rank"].items()}})
    with right:
        bars(
            "by_source",
            {"": {words().get(f"source_{s}", s): e for s, e in figures["by_source"].items()}},
        )
    st.caption(say("by_rank_help"))
    if typed := figures["typed"]:
        st.markdown(f"**{say('most_typed')}**")
        columns = {
            say("column_word"): list(typed),
            say("action_type"): list(map(str, typed.values())),
        }
        st.dataframe(columns, hide_index=True)
