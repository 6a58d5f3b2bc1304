"""Plain data that goes into and comes out of the store."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple

Action = Literal["accept", "type", "keep", "explain"]


class Shown(NamedTuple):
    text: str
    level: str
    source: str


@dataclass(frozen=True)
class ChoiceMade:
    id: str
    annotator: str
    sentence: str
    start: int
    end: int
    kind: str
    action: Action
    replacement: str
    rank: int | None
    signature: str
    created_at: datetime
    shown: Sequence[Shown]


@dataclass(frozen=True)
class ChoiceUndone:
    """`undone` is False for a redo."""

    id: str
    undone: bool


@dataclass(frozen=True)
class Save:
    """One editor's text at one revision, with the events not yet acknowledged.

    `base` is the version of the draft that the editor opened.
    """

    draft: str
    editor: str
    revision: int
    base: str
    text: str
    marks: Sequence[Any] = ()
    events: Sequence[ChoiceMade | ChoiceUndone] = ()


class StoredDraft(NamedTuple):
    text: str
    marks: list[Any]
    version: str
    level_before: str | None


class DraftSummary(NamedTuple):
    id: str
    opening: str
    length: int
    updated_at: datetime


class StoredPassage(NamedTuple):
    id: int
    title: str
    text: str


class RankCount(NamedTuple):
    rank: int
    shown: int
    accepted: int
