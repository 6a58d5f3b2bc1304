"""The figures of the blind judgements."""

from typing import Any

import streamlit as st

from . import filters
from .strings import say

_HITS = ("acceptable_at_1", "acceptable_at_5", "good_at_5")
_OTHERS = ("acceptable", "good", "reference_exact", "reference_content")


def show() -> None:
    judged, wanted = filters.judged(offers_decisions=True)
    if not judged:
        return
    from core.evaluation.figures import SCALES, study_figures
    from core.evaluation.statistics import share

    from .result_charts import bars

    figures = study_figures(judged, wanted.methods)
    methods = figures["methods"]
    st.caption(say("study_facts", judgements=figures["judgements"], items=figures["items"]))
    left, right = st.columns(2)
    with left:
        bars("hits", {m: {say(f"measure_{n}"): f[n] for n in _HITS} for m, f in methods.items()})
    with right:
        bars(
            "by_domain",
            {m: {d or "–": f[m] for d, f in figures["domains"].items()} for m in methods},
        )
    rows = [
        {say("measure"): say(f"measure_{name}")}
        | {m: f"{round((f[name].value or 0) * f[name].n)}: {f[name]}" for m, f in methods.items()}
        for name in (*_HITS, *_OTHERS)
    ]
    st.dataframe(rows, hide_index=True)
    st.caption(say("measures_help"))

    agreement = {
        f"κ {' × '.join(p['people'])}": {s: p[s] for s in SCALES} for p in figures["kappa_by_pair"]
    }
    agreement["Krippendorff α"] = figures["alpha"]
    left, right = st.columns(2)
    with left:
        named = {
            who: {say(f"scale_{s}"): e for s, e in own.items()} for who, own in agreement.items()
        }
        bars("agreement", named, is_share=False)
    with right:
        levels = sorted({level for f in methods.values() for level in f["levels"]}, reverse=True)
        counts = {m: f["levels"] for m, f in methods.items()}
        bars(
            "candidate_levels",
            {m: {n: share(c[n], c.total()) for n in levels} for m, c in counts.items()},
        )
    with st.container(key="agreement_table"):
        rows = [
            {say("agreement"): who} | {s: str(e) for s, e in own.items()}
            for who, own in named.items()
        ]
        st.dataframe(rows, hide_index=True)
    _tests(figures["mcnemar"])
    for title, prefix in (("flags", "judge"), ("error_classes", "error")):
        if figures[title]:
            listed = "　".join(f"{say(f'{prefix}_{key}')} {n}" for key, n in figures[title].items())
            st.markdown(f"**{say(title)}**　{listed}")


def _tests(tests: list[dict[str, Any]]) -> None:
    rows = [
        {
            "A": test["methods"][0],
            "B": test["methods"][1],
            "n": test["n"],
            say("only", method="A"): test["only_first"],
            say("only", method="B"): test["only_second"],
            "p": "< 0.001" if test["p"] < 0.001 else f"{test['p']:.3f}",
        }
        for test in tests
    ]
    if rows:
        st.markdown(f"**{say('mcnemar')}**")
        st.dataframe(rows, hide_index=True)
