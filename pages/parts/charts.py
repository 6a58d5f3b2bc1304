"""Plotly figures. Plotly renders labels as HTML, so no user's text goes in unescaped."""

from collections import Counter
from collections.abc import Sequence
from html import escape

import plotly.graph_objects as go

from core.en.grammar import YEARS
from core.ja.kanji import NOT_TAUGHT
from core.ja.levels import LEVELS
from core.profile import Profile
from core.text import Grade, Level

from .strings import say

QUIET = {"displayModeBar": False}
_INK = "#22577a"
_LEVEL_NAMES = [level.name for level in LEVELS]


def words_by_level(profile: Profile) -> go.Figure:
    counts: Counter[tuple[str, str]] = Counter()
    for word in profile.words:
        group = "known" if word.is_known else "listed" if word.is_listed else "not_listed"
        counts[group, word.level.name] += word.times
    names = [level.name for level in profile.levels]
    # Patterns tell the groups apart where colour does not.
    looks = {"listed": (_INK, ""), "not_listed": ("#9db7c8", "/"), "known": ("#8fc7a3", ".")}
    bars = [
        go.Bar(
            x=names,
            y=heights,
            name=say(group),
            marker={"color": colour, "pattern": {"shape": shape}},
        )
        for group, (colour, shape) in looks.items()
        if any(heights := [counts[group, name] for name in names])
    ]
    legend = {"orientation": "h", "y": -0.15, "traceorder": "normal"}
    return _titled("words_by_level", bars).update_layout(
        barmode="stack", showlegend=True, legend=legend
    )


def kanji_by_level(profile: Profile) -> go.Figure:
    counts = Counter(kanji.level.name for kanji in profile.kanji.elements())
    return _titled(
        "kanji_by_level",
        [go.Bar(x=_LEVEL_NAMES, y=[counts[n] for n in _LEVEL_NAMES], marker_color=_INK)],
    )


def kanji_by_year(profile: Profile) -> go.Figure:
    counts = Counter(kanji.year for kanji in profile.kanji.elements())
    years = range(1, NOT_TAUGHT + 1)
    bars = go.Bar(
        x=[say(f"year_{year}") for year in years],
        y=[counts[year] for year in years],
        marker_color=_INK,
    )
    return _titled("kanji_by_year", [bars])


def by_school_year(title: str, years: Sequence[int | None]) -> go.Figure:
    bars = go.Bar(
        x=[say(f"school_{y}") for y in YEARS], y=[years.count(y) for y in YEARS], marker_color=_INK
    )
    return _titled(title, [bars])


def confusion(years: Sequence[str], counts: Sequence[Sequence[int]]) -> go.Figure:
    names = [escape(year) for year in years]
    cells = go.Heatmap(
        x=names, y=names, z=counts, texttemplate="%{z}", colorscale="Blues", showscale=False
    )
    return _titled("confusion", [cells]).update_layout(
        xaxis={"type": "category", "title": say("predicted_year")},
        yaxis={"type": "category", "title": say("true_year"), "autorange": "reversed"},
    )


def level_along_text(text: str, grade: Grade, scale: Sequence[Level]) -> go.Figure:
    line = go.Scatter(
        x=list(range(1, len(grade.sentences) + 1)),
        y=[min(max(sentence.difficulty, 0.7), len(LEVELS) + 0.3) for sentence in grade.sentences],
        text=[escape(sentence.span.of(text)[:40], quote=False) for sentence in grade.sentences],
        hoverinfo="text",
        mode="lines+markers",
        line_color=_INK,
    )
    levels = {
        "tickvals": list(range(1, len(LEVELS) + 1)),
        "ticktext": [level.name for level in scale],
        "range": [0.5, len(LEVELS) + 0.5],
    }
    sentences = {"title": say("sentence_number"), "dtick": max(1, len(grade.sentences) // 12)}
    return _titled("level_along_text", [line]).update_layout(xaxis=sentences, yaxis=levels)


def _titled(title: str, traces: Sequence[object]) -> go.Figure:
    heading = {"text": say(title), "font": {"size": 15}}
    return go.Figure(traces).update_layout(title=heading, height=270, margin={"t": 40, "b": 10})
