"""Estimates as bars with their intervals."""

from collections.abc import Mapping
from html import escape

import plotly.graph_objects as go
import streamlit as st

from core.evaluation.statistics import Estimate

from .charts import QUIET
from .strings import say

_LOOKS = [
    {"color": colour, "pattern": {"shape": shape}}
    for colour, shape in zip(
        ("#22577a", "#e0a458", "#8fc7a3", "#9db7c8", "#b32746", "#8273b8", "#999999"),
        ("", "/", ".", "x", "\\", "-", "+"),
        strict=True,
    )
]


def bars(title: str, series: Mapping[str, Mapping[str, Estimate]], is_share: bool = True) -> None:
    """A group of bars for each inner key, a bar in each for each outer one."""
    figure = go.Figure()
    for number, (name, estimates) in enumerate(series.items()):
        known = {key: (e.value, e) for key, e in estimates.items() if e.value is not None}
        figure.add_bar(
            name=escape(name),
            x=[escape(key) for key in known],
            y=[value for value, _ in known.values()],
            error_y={
                "array": [(v if e.high is None else e.high) - v for v, e in known.values()],
                "arrayminus": [v - (v if e.low is None else e.low) for v, e in known.values()],
                "color": "#23272b",
                "thickness": 1,
            },
            text=[f"n={e.n:,}" for _, e in known.values()],
            insidetextanchor="start",
            hovertext=[str(e) for _, e in known.values()],
            hoverinfo="text+name",
            marker=_LOOKS[number % len(_LOOKS)],
        )
    figure.update_layout(
        title={"text": say(title), "font": {"size": 15}},
        height=320,
        margin={"t": 40, "b": 10},
        showlegend=len(series) > 1,
        legend={"orientation": "h", "y": -0.15},
        xaxis={"type": "category"},
        yaxis={"range": [0, 1.02], "tickformat": ".0%"} if is_share else {"range": [None, 1.02]},
    )
    st.plotly_chart(figure, config=QUIET, key=title)
