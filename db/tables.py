"""The tables. A change here needs a migration in db/migrations/versions.

Times are UTC, and offsets count code points. An `owner` is empty where nobody signs in.
"""

from datetime import datetime
from typing import Any, ClassVar

from sqlalchemy import JSON, Dialect, ForeignKey, Index, LargeBinary, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class AnyText(TypeDecorator[str]):
    """PostgreSQL has no NUL, which would keep a pasted text from ever being saved."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value.replace("\0", "\ufffd") if value and dialect.name == "postgresql" else value


class Base(DeclarativeBase):
    type_annotation_map: ClassVar = {str: AnyText, list[Any]: JSON, dict[str, Any]: JSON}


class Draft(Base):
    """A deleted draft keeps an empty row, so that a late save cannot bring its text back."""

    __tablename__ = "drafts"

    id: Mapped[str] = mapped_column(primary_key=True)
    owner: Mapped[str]
    text: Mapped[str]
    # The editor's record of where changes were made, for undo and for kept words.
    marks: Mapped[list[Any]]
    # The last revision saved from each editor, and which save the text came from.
    revisions: Mapped[dict[str, Any]]
    version: Mapped[str]
    # What the meaning check compares the text with.
    original: Mapped[str] = mapped_column(default="")
    is_copy: Mapped[bool] = mapped_column(default=False)
    level_before: Mapped[str | None]
    source: Mapped[str] = mapped_column(default="")
    deleted: Mapped[bool] = mapped_column(default=False)
    updated_at: Mapped[datetime]


class Choice(Base):
    """What a person did about one finding."""

    __tablename__ = "choices"
    # Each holds all that one of the Results page's counts reads, in its order.
    __table_args__ = (
        Index("choices_by_rank", "action", "rank", "sources", "undone", "kind"),
        Index("choices_by_word", "word", "action", "undone", "kind"),
    )

    id: Mapped[str] = mapped_column(primary_key=True)
    draft_id: Mapped[str | None] = mapped_column(ForeignKey("drafts.id"), index=True)
    owner: Mapped[str]
    annotator: Mapped[str] = mapped_column(index=True)
    language: Mapped[str]
    kind: Mapped[str]
    action: Mapped[str]
    rank: Mapped[int | None]
    undone: Mapped[bool]
    created_at: Mapped[datetime]
    # Those of `shown`, between spaces, so that the database can count by them.
    sources: Mapped[str]
    word: Mapped[str]
    entry: Mapped[str]
    sentence: Mapped[str]
    start: Mapped[int]
    end: Mapped[int]
    replacement: Mapped[str]
    signature: Mapped[str]
    shown: Mapped[list[Any]]


class WordingTally(Base):
    """How often a wording was chosen for a word, and how often it was passed over."""

    __tablename__ = "tallies"

    word: Mapped[str] = mapped_column(primary_key=True)
    entry: Mapped[str] = mapped_column(primary_key=True)
    chosen: Mapped[int]
    passed: Mapped[int]
    # Rises with each change.
    serial: Mapped[int] = mapped_column(index=True)


class Study(Base):
    __tablename__ = "studies"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    methods: Mapped[list[Any]]
    judges: Mapped[int]
    created_at: Mapped[datetime]


class StudyItem(Base):
    __tablename__ = "items"

    id: Mapped[str] = mapped_column(primary_key=True)
    study: Mapped[str] = mapped_column(ForeignKey("studies.id", ondelete="CASCADE"), index=True)
    position: Mapped[int]
    text: Mapped[str]
    start: Mapped[int]
    end: Mapped[int]
    language: Mapped[str]
    domain: Mapped[str]
    offers: Mapped[list[Any]]
    references: Mapped[list[Any]]
    signatures: Mapped[dict[str, Any]]


class Judgement(Base):
    __tablename__ = "judgements"

    id: Mapped[int] = mapped_column(primary_key=True)
    item: Mapped[str] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"), index=True)
    annotator: Mapped[str]
    created_at: Mapped[datetime]
    candidate: Mapped[str]
    fluency: Mapped[int | None]
    adequacy: Mapped[int | None]
    accepted: Mapped[bool | None]
    flag: Mapped[str]
    wording: Mapped[str]
    is_current: Mapped[bool]


class Decision(Base):
    __tablename__ = "decisions"

    item: Mapped[str] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"), primary_key=True)
    candidate: Mapped[str] = mapped_column(primary_key=True)
    lead: Mapped[str]
    created_at: Mapped[datetime]
    acceptable: Mapped[bool | None]
    tags: Mapped[list[Any]]


class Claim(Base):
    """An item that has been handed to someone."""

    __tablename__ = "claims"

    item: Mapped[str] = mapped_column(ForeignKey("items.id", ondelete="CASCADE"), primary_key=True)
    annotator: Mapped[str] = mapped_column(primary_key=True)
    until: Mapped[datetime]


class Catalogue(Base):
    __tablename__ = "catalogues"

    id: Mapped[int] = mapped_column(primary_key=True)
    owner: Mapped[str]
    name: Mapped[str]
    column: Mapped[str]
    # The file as it came, which the export adds its columns to.
    content: Mapped[bytes] = mapped_column(LargeBinary, deferred=True)


class CatalogueRow(Base):
    """Its text is its draft's; without one, the simplified text; without that, the original."""

    __tablename__ = "catalogue_rows"

    catalogue_id: Mapped[int] = mapped_column(
        ForeignKey("catalogues.id", ondelete="CASCADE"), primary_key=True
    )
    position: Mapped[int] = mapped_column(primary_key=True)
    label: Mapped[str]
    original: Mapped[str]
    level: Mapped[str | None]
    difficulty: Mapped[float]
    simplified: Mapped[str | None]
    simplified_level: Mapped[str | None]
    simplified_marks: Mapped[list[Any] | None]
    draft_id: Mapped[str | None] = mapped_column(ForeignKey("drafts.id"), index=True)
    is_done: Mapped[bool] = mapped_column(default=False)


class GlossaryTerm(Base):
    __tablename__ = "glossary"

    word: Mapped[str] = mapped_column(primary_key=True)
    wording: Mapped[str]
    explanation: Mapped[str]
    reading: Mapped[str]
    protected: Mapped[bool]


class ListedWord(Base):
    """A member of one of a person's lists: known words, or the keys of dismissed advice."""

    __tablename__ = "listed_words"

    owner: Mapped[str] = mapped_column(primary_key=True)
    list_name: Mapped[str] = mapped_column(primary_key=True)
    word: Mapped[str] = mapped_column(primary_key=True)


class Passage(Base):
    """A text on the Grade page."""

    __tablename__ = "passages"

    id: Mapped[int] = mapped_column(primary_key=True)
    owner: Mapped[str]
    title: Mapped[str]
    text: Mapped[str]


class Preference(Base):
    __tablename__ = "preferences"

    owner: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Stamp(Base):
    """Changes whenever its subject does, so that a reader knows when its copy is stale."""

    __tablename__ = "stamps"

    subject: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
