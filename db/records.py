"""Plain data that goes into and comes out of the store."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple

from core.examples.records import Example
from core.glossary import Glossary
from core.text import Edit, PlainError

Action = Literal["accept", "type", "keep", "explain", "discard"]
RowState = Literal["untouched", "simplified", "edited", "done"]


class StorageError(PlainError):
    """The database cannot be read or written."""


class Shown(NamedTuple):
    text: str
    level: str
    source: str
    # Its dictionary form.
    entry: str = ""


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
    language: str = "ja"
    # The dictionary forms of the hard word and of what replaced it.
    word: str = ""
    entry: str = ""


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
    original: str | None = None
    source: str = ""


class ExampleChoice(NamedTuple):
    example: Example
    word: str
    sense: str
    language: str
    signature: str


class StoredDraft(NamedTuple):
    text: str = ""
    marks: Sequence[Any] = ()
    version: str = ""
    level_before: str | None = None
    original: str = ""
    # Whether `original` is a text that was opened, and so never grows.
    is_copy: bool = False
    # The Japanese that the text translates.
    source: str = ""


class DraftSummary(NamedTuple):
    id: str
    opening: str
    length: int
    updated_at: datetime


class StoredPassage(NamedTuple):
    id: int
    title: str
    text: str


class Words(NamedTuple):
    """What people have told the engine."""

    glossary: Glossary = Glossary()
    known: frozenset[str] = frozenset()
    dismissed: frozenset[str] = frozenset()


class StoredCatalogue(NamedTuple):
    id: int
    name: str
    column: str


class NewRow(NamedTuple):
    label: str
    original: str
    # None for a cell that cannot be graded.
    level: str | None
    difficulty: float


class StoredRow(NamedTuple):
    position: int
    label: str
    original: str
    level_before: str | None
    difficulty: float
    text: str
    # Known only while the text is as the engine left it.
    level_after: str | None
    state: RowState
    # With their spans in `text`.
    edits: Sequence[Edit]


class RowPlace(NamedTuple):
    catalogue: int
    position: int
    label: str


class Progress(NamedTuple):
    """One person's items in a study, by id."""

    answered: Sequence[str]
    upcoming: Sequence[str]
    left: int
