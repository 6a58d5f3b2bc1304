"""The tables. A change here needs a migration in db/migrations/versions."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, String, Text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship


class Base(DeclarativeBase):
    pass


class Draft(Base):
    """A deleted draft keeps an empty row, so that a late save cannot bring its text back."""

    __tablename__ = "drafts"

    id: Mapped[str] = mapped_column(String(64), primary_key=True)
    text: Mapped[str] = mapped_column(Text)
    # The editor's record of where choices were made, for undo and for kept words.
    marks: Mapped[list[Any]] = mapped_column(JSON)
    # The last revision saved from each editor, and which save the text came from.
    revisions: Mapped[dict[str, int]] = mapped_column(JSON)
    version: Mapped[str] = mapped_column(String(100))
    # The grade of the text that the draft began as, if it began as a copy.
    level_before: Mapped[str | None] = mapped_column(String(20))
    deleted: Mapped[bool]
    updated_at: Mapped[datetime]


class Choice(Base):
    """What a person did about one finding. Times are UTC; offsets count code points."""

    __tablename__ = "choices"

    id: Mapped[str] = mapped_column(String(64), primary_key=True)
    draft_id: Mapped[str | None] = mapped_column(ForeignKey("drafts.id"), index=True)
    annotator: Mapped[str] = mapped_column(Text)
    sentence: Mapped[str] = mapped_column(Text)
    start: Mapped[int]
    end: Mapped[int]
    kind: Mapped[str] = mapped_column(String(20))
    action: Mapped[str] = mapped_column(String(20))
    replacement: Mapped[str] = mapped_column(Text)
    rank: Mapped[int | None]
    signature: Mapped[str] = mapped_column(Text)
    undone: Mapped[bool]
    created_at: Mapped[datetime]
    shown: Mapped[list["ShownCandidate"]] = relationship(
        order_by="ShownCandidate.rank", cascade="all, delete-orphan"
    )


class ShownCandidate(Base):
    __tablename__ = "shown_candidates"

    choice_id: Mapped[str] = mapped_column(
        ForeignKey("choices.id", ondelete="CASCADE"), primary_key=True
    )
    rank: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str] = mapped_column(Text)
    level: Mapped[str] = mapped_column(String(20))
    source: Mapped[str] = mapped_column(String(40))


class Passage(Base):
    """A text on the Grade page."""

    __tablename__ = "passages"

    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str] = mapped_column(Text)
    text: Mapped[str] = mapped_column(Text)


class Preference(Base):
    __tablename__ = "preferences"

    name: Mapped[str] = mapped_column(String(40), primary_key=True)
    value: Mapped[str] = mapped_column(Text)
